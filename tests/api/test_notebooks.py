import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from codex.database.project import Project, all_projects

CHECKOUT = Path(__file__).parents[2]
NOTEBOOKS = sorted((CHECKOUT / "notebooks").glob("*.ipynb"))
ANSWERS = {
    "1-plan-health": "Fetch the catalogue → Index by position → Cone search → Catalogue match",
    "2-code-impact": "codex/database/writer.py",
    "3-facility-coverage": "No known user: langmuir\n",
}


def subjects():
    folders = (CHECKOUT / "notebooks", CHECKOUT / "examples/observatory")
    return {
        path: path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and ".codex-graph" not in path.parts
    }


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_finds_its_answer_and_leaves_nothing_behind(path, tmp_path, connection):
    notebook, before = nbformat.read(path, 4), subjects()
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    (temporary := tmp_path / "temporary").mkdir()
    client = NotebookClient(notebook, timeout=300, startup_timeout=120)
    try:
        client.execute(cwd=path.parent, env={**os.environ, "TMPDIR": str(temporary)})
    finally:
        mine = str(temporary.resolve())
        left = [each.name for each in all_projects(connection) if each.owner_path.startswith(mine)]
        for name in left:
            Project(connection, name).drop()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.get("data", {}) for output in outputs]
    assert ANSWERS[path.stem] in "".join(output.get("text", "") for output in outputs)
    assert sum("image/png" in data for data in shown) >= 2
    assert any("<iframe" in data.get("text/html", "") for data in shown)
    assert not any("is incomplete" in data.get("text/plain", "") for data in shown)
    assert left == []
    assert list(temporary.glob("notebook-*")) == []
    assert subjects() == before
