"""Everything that is made from `ontology/`."""

import json
import subprocess
import sys
from pathlib import Path

from linkml.generators.jsonschemagen import JsonSchemaGenerator
from linkml.generators.pydanticgen import PydanticGenerator
from linkml_runtime import SchemaView

from tools.generate.rdf import context, shapes
from tools.generate.schema_page import schema_page
from tools.generate.vocabulary import vocabulary

ROOT = Path(__file__).parents[2]
SCHEMA = str(ROOT / "ontology" / "codex.yaml")
NOTICE = "Generated from ontology/ by `make generate`. Do not edit."


def generate() -> dict[Path, str]:
    """Each generated file with the content that it should have."""
    view = SchemaView(SCHEMA, merge_imports=True)
    code, published = ROOT / "codex/model/generated", ROOT / "ontology/generated"
    classes = PydanticGenerator(SCHEMA, metadata_mode=None).serialize()
    json_schema = json.loads(JsonSchemaGenerator(SCHEMA, not_closed=False).serialize())
    return {
        code / "classes.py": _tidy(classes, code / "classes.py"),
        code / "vocabulary.py": _tidy(vocabulary(view), code / "vocabulary.py"),
        published / "context.jsonld": _json({"@context": context(SCHEMA, view)}),
        published / "schema.json": _json(json_schema),
        published / "shapes.ttl": f"# {NOTICE}\n{shapes(SCHEMA)}",
        ROOT / "docs/schema.md": f"<!-- {NOTICE} -->\n{schema_page(view)}",
    }


def _json(value: object) -> str:
    return json.dumps(value, indent=1, sort_keys=True) + "\n"


def _tidy(code: str, path: Path) -> str:
    code = f'"""{NOTICE}"""\n\n{code}'
    for step in (["check", "--fix", "--exit-zero", "--quiet"], ["format"]):
        command = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(path), "-"]
        done = subprocess.run(command, input=code, capture_output=True, text=True, check=True)
        code = done.stdout
    return code
