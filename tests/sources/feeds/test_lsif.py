import pytest

from tests.sources.feeds.builders import lines, read

ROOTS = {
    "0.4": {"label": "metaData", "projectRoot": "file:///c%3A/my%20app"},
    "0.5": {"label": "group", "rootUri": "file:///C:/my%20app/"},
    "0.6": {"label": "source", "workspaceRoot": "file:///c:/My App"},
}
EDGE = {("src/use.ts", "REFERENCES", "src/home.ts")}


def vertex(vertex_id, label, **more):
    return {"id": vertex_id, "type": "vertex", "label": label, **more}


def edge(tail, label, head, **more):
    heads = {"inVs" if isinstance(head, list) else "inV": head}
    return {"id": f"{tail}-{label}", "type": "edge", "label": label, "outV": tail, **heads, **more}


def dump(version="0.6", home="file:///c%3A/my%20app/src/home.ts"):
    return [
        vertex(0, "metaData", version=version),
        vertex(1, "") | ROOTS[version],
        vertex(2, "document", uri=home, languageId="typescript"),
        vertex(3, "document", uri="file:///c%3A/my%20app/src/use.ts"),
        vertex(4, "$event", kind="begin", scope="document", data=3),
        *(vertex(name, "range") for name in ("defined", "used")),
        *(vertex(name, "resultSet") for name in ("alias", "set")),
        vertex("result", "definitionResult"),
        edge("defined", "next", "set"),
        edge("used", "next", "alias"),
        edge("alias", "next", "set"),
        edge("set", "textDocument/definition", "result"),
        edge("result", "item", ["defined"], shard=3),
        edge(2, "contains", ["defined"]),
        edge(3, "contains", ["used"]),
        vertex(5, "$event", kind="end", scope="document", data=3),
    ]


@pytest.mark.parametrize("version", ROOTS)
@pytest.mark.parametrize("as_array", [False, True])
def test_a_range_leads_to_the_document_that_contains_its_definition(sandbox, version, as_array):
    found = read(sandbox, dump(version) if as_array else lines(*dump(version)))
    assert found.edges == EDGE
    assert found.entities["file:src/home.ts"]["language"] == "typescript"


def test_the_first_definition_on_the_way_is_the_one(sandbox):
    nearer = [
        vertex("near", "definitionResult"),
        edge("alias", "textDocument/definition", "near"),
        edge("near", "item", ["used", "defined"]),
    ]
    found = read(sandbox, dump() + nearer)
    assert (len(found.entities), found.edges) == (2, set())


def test_a_loop_of_next_edges_ends(sandbox):
    loop = [vertex("x", "range"), edge("x", "next", "x"), edge(3, "contains", ["x"])]
    assert read(sandbox, dump() + loop).edges == EDGE


def test_the_compilers_libraries_are_left_out(sandbox):
    found = read(sandbox, dump(home="file:///c%3A/my%20app-tools/lib.d.ts"))
    assert (set(found.entities), found.links) == ({"file:src/use.ts"}, {})


def test_a_dump_without_a_root_is_given_one_in_the_settings(sandbox):
    rootless = [dump()[0], *dump()[2:]]
    assert "--root" in read(sandbox, rootless).fault
    sandbox.write("codex.toml", "[feeds]\nroot = 'C:\\my app'")
    assert read(sandbox, rootless).edges == EDGE


@pytest.mark.parametrize(
    ("elements", "cause"),
    [
        (dump()[:-1], "feed:5: is cut off: the document that begins here never ends"),
        (dump()[:4] + dump()[5:-3], "feed:14: is cut off or inconsistent"),
        ([*dump(), edge("used", "next", 99)], "feed:19: invalid LSIF: this edge names"),
        ([*dump(), 7], "feed:19: invalid LSIF"),
        (dump()[:2], "has no documents"),
    ],
)
def test_a_bad_dump_is_refused_with_its_line(sandbox, elements, cause):
    assert cause in read(sandbox, lines(*elements)).fault
