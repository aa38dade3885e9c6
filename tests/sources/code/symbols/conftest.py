from dataclasses import dataclass

import pytest


@dataclass
class Symbols:
    records: list

    def node(self, name):
        return next(each for each in self.records if each.get("id") == f"symbol:{name}")

    def links(self, source, relation):
        """By their target. A source is a path, or a path and a dotted name."""
        return {
            each["target"].partition(":")[2]: each
            for each in self.records
            if each.get("relation") == relation and each["source"].partition(":")[2] == source
        }

    def targets(self, source, relation="CALLS"):
        links = self.links(source, relation)
        return sorted(target for target, each in links.items() if each["confidence"] >= 0.5)


@pytest.fixture
def symbols(infer):
    """Writes files, and reads their symbols with no database."""
    return lambda files: Symbols(infer(files).records)
