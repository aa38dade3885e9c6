import json
from dataclasses import dataclass

import pytest


@dataclass
class Inferred:
    records: list
    notices: tuple

    def file(self, path):
        return next((each for each in self.records if each.get("id") == f"file:{path}"), None)

    def links(self, source):
        """The relationships from a file, by the path of their target."""
        return {
            each["target"].removeprefix("file:"): each
            for each in self.records
            if each.get("source") == f"file:{source}" and each["target"].startswith("file:")
        }

    def broken(self, source):
        return [json.loads(text) for text in (self.file(source) or {}).get("broken_links", ())]


@pytest.fixture
def infer(sandbox):
    """Writes files, the named ones empty, and reads the workspace with no database."""

    def run(files, *empty):
        for path, content in (dict.fromkeys(empty, "") | files).items():
            sandbox.write(path, content)
        records, _, notices = sandbox.records()
        assert not any("bug" in notice for notice in notices), notices
        return Inferred(records, notices)

    return run
