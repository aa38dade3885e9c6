import re
import subprocess
import sys

import pytest

from codex.model.generated.vocabulary import BOOKKEEPING_LABELS, LABELS_OF_CLASS, RELATIONS
from codex.support.disk import shipped
from tools.generate import generate

LABELS = {label for labels in LABELS_OF_CLASS.values() for label in labels} | BOOKKEEPING_LABELS
QUERIES = sorted(shipped("cypher").rglob("*.cypher"))


def unknown_names(cypher):
    code = re.sub(r"//.*|'(?:[^'\\]|\\.)*'|\"(?:[^\"\\]|\\.)*\"", "", cypher)
    patterns = " ".join(re.findall(r":\s?!?(`?[A-Z][\w`]*(?:\s?[|&]\s?!?[A-Z]\w*)*)", code))
    keywords = {"CASE", "COLLECT", "COUNT", "EXISTS", "NOT", "NULL"}
    names = set(re.findall(r"\w+", patterns)) - keywords
    # Types are also compared as text, with type(link).
    quoted = set(re.findall(r"'([A-Z]+_[A-Z_]+|[A-Z]{5,}S)'", cypher))
    return (names | quoted) - LABELS - RELATIONS


def test_generated_files_are_up_to_date():
    stale = [path.name for path, text in generate().items() if path.read_text("utf-8") != text]
    assert not stale, "run `make generate`"


@pytest.mark.parametrize("file", QUERIES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_queries_name_only_what_the_ontology_has(file):
    assert unknown_names(file.read_text("utf-8")) == set()


def test_a_name_outside_the_ontology_would_be_noticed():
    cypher = "MATCH (a:Agent:Robot)-[r:BLOCKS|WAITS]->(b) WHERE b:Task AND type(r) = 'RUNS_ON'"
    assert unknown_names(cypher) == {"Robot", "WAITS", "Task", "RUNS_ON"}


def test_help_imports_neither_the_driver_nor_the_models():
    program = (
        "import sys; from codex.cli.app import run; run(['--help']);"
        "print([name for name in ('neo4j', 'pydantic', 'rich', 'yaml') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "[]"
