"""A workspace with one facility, and a folder that stands for its disk."""

import time
from textwrap import dedent

from codex.model.validation import validated
from codex.sources.facilities import graph
from codex.sources.facilities.exploring.sites import find_site
from codex.sources.facilities.knowledge import read_knowledge
from tests.helpers.workspace import Sandbox


class Lab(Sandbox):
    def __init__(self, folder, config=""):
        super().__init__(folder / "workspace", None)
        self.disk = folder.resolve() / "disk"
        self.disk.mkdir()
        self._head = f"facility: lab\n{config}"
        self.config = self.configure("")

    def configure(self, more):
        return self.write("facilities/lab.yaml", self._head + dedent(more))

    def put(self, *paths, content="x"):
        for path in paths:
            (self.disk / path).parent.mkdir(parents=True, exist_ok=True)
            (self.disk / path).write_text(dedent(content))

    def program(self, name, script):
        self.put(f"bin/{name}", content=f"#!/bin/sh\n{script}\n")
        (self.disk / "bin" / name).chmod(0o755)

    def attempt(self, verb, *arguments, stdin=""):
        return self.cli("facility", verb, "lab", *arguments, "--json", stdin=stdin)

    def do(self, verb, *arguments, stdin=""):
        return self.attempt(verb, *arguments, stdin=stdin).data

    def refusal(self, verb, *arguments, stdin=""):
        outcome = self.attempt(verb, *arguments, stdin=stdin)
        assert outcome.code == 2, outcome.out
        return outcome.json["error"]

    def report(self, findings):
        self.do("explore")
        return self.do("finish", "-", stdin=dedent(findings))

    def survey(self, *options, path=""):
        """Scan a folder of the disk in an exploration of its own."""
        self.do("explore", self.disk / path, *{"--again"} & set(options))
        scanned = self.do("scan", *options)
        self.do("finish")
        return scanned

    def state(self, path):
        return self.do("status", path)["paths"][0]["state"]

    def exported(self, facility="lab"):
        """Entities by id, and relationships, held to what an export promises."""
        records = list(facility_records(self.settings, facility))
        entities = {record["id"]: record for record in records if "id" in record}
        links = {(r["source"], r["relation"], r["target"]) for r in records if "id" not in r}
        assert all(map(validated, records))
        assert len(records) == len(entities) + len(links)
        assert {end for source, _, target in links for end in (source, target)} <= entities.keys()
        return entities, links

    def entity(self, entity_id):
        return self.exported()[0].get(entity_id)

    def paths(self):
        """The entries below the disk, by their relative paths."""
        top = f"path:lab#{self.disk}/"
        found = self.exported()[0].items()
        return {key.removeprefix(top): record for key, record in found if key.startswith(top)}

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def facility_records(settings, facility):
    return graph.records(read_knowledge(find_site(settings, facility)))
