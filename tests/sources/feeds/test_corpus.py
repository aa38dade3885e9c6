import json

import networkx
import pytest

from tests.sources.feeds.builders import read

pytestmark = pytest.mark.corpus

INDEXES = {
    "flask-3.0.3.scip.gz": "flask-3.0.3",
    "flask-3.0.3.camel.json.gz": "flask-3.0.3",
    "flask-3.0.3.snake.json.gz": "flask-3.0.3",
    "rxjs-7.8.1.scip.gz": "rxjs-7.8.1.scip",
    "rxjs-7.8.1.v0.4.lsif.gz": "rxjs-7.8.1.v0.4",
    "rxjs-core.v0.5.uuid-array.lsif.json.gz": "rxjs-core.v0.5",
    "django-5.1.4.scip.gz": "django-5.1.4",
}


@pytest.mark.parametrize("file", INDEXES)
def test_a_real_index_gives_exactly_the_expected_file_graph(sandbox, corpus, file):
    expected = json.loads((corpus / "code/expected.json").read_bytes())["indexes"][INDEXES[file]]
    found = read(sandbox, (corpus / "code" / file).read_bytes())

    assert (found.unreadable, found.notices) == ((), ())
    files = [each for each in found.entities.values() if each["type"] == "File"]
    assert len(files) == expected["document_count"]
    assert {each["layer"] for each in files} == {"code"}
    edges = sorted([source, target, kind.lower()] for source, kind, target in found.edges)
    assert len(edges) == expected["edge_count"]
    if "edges" in expected:
        assert edges == sorted(expected["edges"])

    graph = networkx.DiGraph(edge[:2] for edge in edges)
    sizes = [len(each) for each in networkx.strongly_connected_components(graph) if len(each) > 1]
    assert sorted(sizes, reverse=True) == expected["scc_sizes"]
    for path, closure in expected["reverse_closure"].items():
        assert len(networkx.ancestors(graph, path)) == closure["all"]
