import json

import jsonschema
import pyoxigraph
import pyshacl
import pytest
import rdflib
from pyld import jsonld

from codex.database import connection
from codex.model.ids import id_from_iri
from codex.support.disk import shipped
from tests.helpers.plans import agent_path, snapshot, write_agent, write_feed, write_plan

GENERATED = shipped("ontology") / "generated"
FACILITY = """
    facility: lab
    ssh_host: gate.example
    description: A test site
    paths: {data: ["/data/odd [name] 100%"], code: [/opt/codes]}
    known_systems: {mdsplus: {server: mds.example, trees: [Demo]}}
    knowledge:
      tools: {rg: unavailable, gcc: 11.5.0}
      python: {version: 3.10, path: /usr/bin/python3, packages: [numpy==1.26.4]}
      os: {name: Rocky Linux, version: 9.10}
"""


@pytest.fixture
def no_database(monkeypatch):
    monkeypatch.setattr(connection, "find_endpoint", lambda _: pytest.fail("opened the database"))


@pytest.fixture
def workspace(sandbox):
    sandbox.write("facilities/lab.yaml", FACILITY)
    write_plan(sandbox, 1, "Login", updated="2026-01-02")
    write_agent(sandbox, 1, 0, files=["a b/[x]%.ts"], depends_on=[5], odd={"k": [1]})
    write_feed(sandbox, [("a", "depends_on", "b", 0.75)], metadata={"any": [1.5, None]})
    return sandbox


def statements(text, syntax):
    # Through a store, which gives each number one spelling.
    store = pyoxigraph.Store()
    store.load(text, syntax)
    return {str(quad) for quad in store}


def as_quads(document):
    return jsonld.to_rdf(document, {"format": "application/n-quads"})


def conforms(document):
    data = rdflib.Graph().parse(data=as_quads(document), format="nt")
    passed, _, report = pyshacl.validate(data, shacl_graph=str(GENERATED / "shapes.ttl"))
    return passed or report


def entities(document):
    return {node["id"]: node for node in document["@graph"] if "id" in node}


@pytest.mark.parametrize("arguments", [("lab",), ("lab", "--public"), ()])
def test_an_export_is_conforming_linked_data(workspace, arguments):
    outcome = workspace.cli("export-graph", *arguments)
    by_pyld = statements(as_quads(outcome.json), pyoxigraph.RdfFormat.N_QUADS)
    assert by_pyld == statements(outcome.out, pyoxigraph.RdfFormat.JSON_LD)
    subjects = {statement.split()[0] for statement in by_pyld}
    assert subjects == {f"<{node['iri']}>" for node in outcome.json["@graph"]}
    assert conforms(outcome.json) is True


@pytest.mark.parametrize(
    ("kind", "bad"),
    [
        ("Relationship", {"confidence": 7}),
        ("Relationship", {"relation": "LIKES"}),
        ("ToolAvailability", {"available": "maybe"}),
        ("MDSplusTree", {"signal_count": -1}),
        ("Facility", {"colour": "red"}),
    ],
)
def test_a_bad_value_fails_the_shapes_and_the_json_schema(workspace, kind, bad):
    document = workspace.cli("export-graph", "lab").json
    node = next(node for node in document["@graph"] if node["type"] == kind)
    definitions = json.loads((GENERATED / "schema.json").read_text())["$defs"]
    validator = jsonschema.Draft201909Validator({"$defs": definitions, "$ref": f"#/$defs/{kind}"})
    assert validator.is_valid(node)
    node.update(bad)
    assert not validator.is_valid(node)
    assert conforms(document) is not True


def test_a_facility_export_loads_back(workspace, new_sandbox):
    copy, file = new_sandbox(), workspace.root / "lab.jsonld"
    assert workspace.cli("lab", "--export-graph", "-o", file).out == ""
    assert copy.cli("load", file).code == 0
    stored = copy.graph()[0]
    assert stored.keys() == entities(json.loads(file.read_text())).keys()
    assert stored["environment:lab"]["python_version"] == "3.10"


@pytest.mark.parametrize("arguments", [("lab",), ()])
def test_a_public_export_has_no_host_path_or_version(workspace, arguments):
    text = json.dumps(workspace.cli("export-graph", *arguments, "--public").json["@graph"])
    assert "tool:lab#gcc" in text
    secrets = (".example", "/data", "/opt", "/usr", "11.5", "3.10", "9.10", "1.26")
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.usefixtures("no_database")
class TestWithoutTheDatabase:
    def test_a_facility_is_exported(self, workspace):
        assert (
            entities(workspace.cli("export-graph", "lab").json)["tool:lab#rg"]["available"] is False
        )

    def test_a_failed_export_leaves_the_old_file(self, workspace):
        file = workspace.write("out.jsonld", "before")
        assert workspace.cli("export-graph", "absent", "-o", file).code == 2
        assert file.read_text() == "before"

    @pytest.mark.parametrize(
        ("path", "expected"),
        [
            ("plans", "feature:0001#1"),
            ("plans/0001-work", "agent:0001#000"),
            (agent_path(1, 0), "agent:0001#000"),
            ("facilities/lab.yaml", "tree:lab#demo"),
            ("data/knowledge-feeds/feed.json", "file:b"),
            (".", "facility:lab"),
        ],
    )
    def test_convert_reads_from_inside_or_outside(self, workspace, new_sandbox, path, expected):
        for asker in (workspace, new_sandbox()):
            document = asker.cli("convert", workspace.root / path).json
            assert expected in entities(document)
            ends = {
                node[end]
                for node in document["@graph"]
                for end in node.keys() & {"source", "target"}
            }
            assert set(map(id_from_iri, ends)) <= entities(document).keys()

    def test_convert_gives_only_what_was_asked_for(self, workspace):
        assert entities(workspace.cli("convert", "data").json).keys() == {"file:a", "file:b"}

    def test_convert_of_a_bad_file_prints_only_the_cause(self, sandbox):
        cut = sandbox.write("feed.txt", json.dumps(snapshot([("a", "depends_on", "b")]))[:-9])
        outcome = sandbox.cli("convert", cut)
        assert (outcome.code, outcome.out) == (2, "")
        assert "feed.txt" in outcome.err
