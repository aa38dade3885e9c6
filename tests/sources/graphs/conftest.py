import pytest


@pytest.fixture
def add(sandbox):
    """Merges nodes (ids or objects) and (source, label, target) links into a named graph."""

    def add(name, nodes, links=(), **fields):
        document = {
            "nodes": [node if isinstance(node, dict) else {"id": node} for node in nodes],
            "links": [
                {"source": s, "label": label, "target": t, **fields} for s, label, t in links
            ],
        }
        path = sandbox.write("../incoming.json", document)
        return sandbox.cli("graph", "add", path, "--name", name, "--json")

    return add
