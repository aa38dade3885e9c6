"""Small feeds for tests, and ways to look at what they became."""

import json

FEEDS = "data/knowledge-feeds"


def snapshot(*pairs, **more):
    """A snapshot in which each pair is a dependency, and a path is also its artifact's id."""
    paths = dict.fromkeys(path for pair in pairs for path in pair)
    return {
        "artifacts": [{"id": path, "uri": path, "layer": "code"} for path in paths],
        "links": [link(*pair) for pair in pairs],
        **more,
    }


def link(source, target, **more):
    ends = {"id": f"{source}>{target}", "sourceId": source, "targetId": target}
    return {**ends, "kind": "depends_on", **more}


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def upsert(sequence, path, **more):
    artifact = {"id": path, "uri": path, **more}
    return {"kind": "artifact-upsert", "sequenceId": sequence, "artifact": artifact}


def connect(sequence, source, target):
    return {"kind": "link-upsert", "sequenceId": sequence, "link": link(source, target)}


def remove(sequence, subject, provider_id):
    return {"kind": f"{subject}-remove", "sequenceId": sequence, f"{subject}Id": provider_id}


def varint(number):
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + varint(high) if high else bytes([low])


def field(number, value):
    """One protobuf field, encoded without the definitions that are under test."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    value = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(value)) + value


class Read:
    """What a workspace folds to, without a database."""

    def __init__(self, sandbox):
        self.records, self.unreadable, self.notices = sandbox.records()
        self.entities = {record["id"]: record for record in self.records if "id" in record}
        self.links = {
            (record["source"], record["relation"], record["target"]): record
            for record in self.records
            if "relation" in record
        }

    @property
    def edges(self):
        """The links between files, by path."""
        between = (key for key in self.links if key[0][:5] == key[2][:5] == "file:")
        return {(source[5:], relation, target[5:]) for source, relation, target in between}

    @property
    def fault(self):
        (fault,) = self.unreadable
        assert "bug" not in fault
        return fault


def read(sandbox, content, name="feed"):
    sandbox.write(f"{FEEDS}/{name}", content)
    return Read(sandbox)


def stored_edges(sandbox):
    return {(link.source[5:], link.target[5:]) for link, _ in sandbox.graph()[1]}
