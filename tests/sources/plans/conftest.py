from dataclasses import dataclass

import pytest


@dataclass
class Read:
    entities: dict
    edges: list
    unreadable: tuple
    notices: tuple

    def targets(self, relation, source="agent:0001#000"):
        found = (e for e in self.edges if (e["source"], e["relation"]) == (source, relation))
        return {edge["target"]: edge for edge in found}

    def ids(self, kind):
        real = (e for e in self.entities.values() if not e.get("placeholder"))
        return {entity["id"] for entity in real if entity["type"] == kind}


@pytest.fixture
def read(sandbox):
    """Writes files below `plans/`, and reads the workspace without a database."""

    def run(files):
        for path, content in files.items():
            sandbox.write(f"plans/{path}", content)
        records, unreadable, notices = sandbox.records()
        entities = {record["id"]: record for record in records if "id" in record}
        return Read(entities, [r for r in records if "relation" in r], unreadable, notices)

    return run


@pytest.fixture
def read_agent(read):
    """Reads one file as `agent:0001#000`, among a few others."""

    def run(front="", body="# Task\n"):
        return read(
            {
                "0001-first/agents/000-task.md": (f"---\n{front}\n---\n" if front else "") + body,
                "0001-first/agents/010_other.agent.md": "# Other",
                "0042-Graph Store/agents/003-schema.md": "# Schema",
                "archive/0042-old/agents/003-gone.md": "# Gone",
            }
        )

    return run
