"""`facilities/<id>.yaml`, in both generations."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from codex.errors import InputError
from codex.sources.base import Notice
from codex.sources.facilities import values
from codex.sources.facilities.facts import Fact
from codex.sources.facilities.findings import Findings
from codex.sources.facilities.layout import Site
from codex.sources.facilities.survey import lineage
from codex.sources.facilities.values import (
    as_written,
    items,
    key_of,
    listed,
    mapping,
    sentences,
    text,
)
from codex.sources.signals.nodes import MODEL
from codex.support.globs import matches_whole
from codex.support.text import read_text
from codex.support.yaml import parse_yaml

_DESCRIPTIVE = ("name", "description", "machine", "location")


@dataclass
class Config:
    id: str
    ssh_host: str | None = None
    slots: dict[str, Any] = field(default_factory=dict)
    other_keys: dict[str, Any] = field(default_factory=dict)
    excluded_directories: list[str] = field(default_factory=list)
    excluded_patterns: list[str] = field(default_factory=list)
    excludes_environments: bool = True
    """Whether scans leave out conda's folders and virtual environments."""
    reference_shot: int | None = None
    setup_commands: list[str] = field(default_factory=list)
    nice_level: int | None = None
    hints: list[str] = field(default_factory=list)
    declared: list[Fact] = field(default_factory=list)
    observed: list[Fact] = field(default_factory=list)
    """The `knowledge:` section."""
    has_section: bool = False
    notices: list[Notice] = field(default_factory=list)

    def excludes(self, path: str) -> bool:
        """Whether a directory, or one above it, is excluded by its whole path."""
        return any(
            matches_whole(f"{pattern.rstrip('/')}/*", f"{path}/")
            for pattern in self.excluded_directories
            if pattern.startswith("/")
        )

    def covers(self, path: str, is_directory: bool = True) -> bool:
        """Whether a scan that met this entry would leave it out."""
        name = path.rpartition("/")[2]
        return any(
            matches_whole(glob, path if "/" in glob else name) for glob in self._globs[is_directory]
        )

    def covers_folder(self, path: str) -> bool:
        return any(map(self.covers, lineage(path)))

    def shots_of(self, tree: str) -> list[list[int]]:
        """The shots to open where none is asked for: sets of them, the best first."""
        given: dict[str, Any] = {}
        for fact in self.declared:
            if (fact.kind, fact.key) == ("tree", tree):
                given |= fact.fields.get("more", {})
        versions = [
            mapping(each, "") if isinstance(each, dict) else {"version": each}
            for each in items(given.get("versions"))
        ]
        choices = [
            [each.get("version") for each in versions],  # A static tree's shots are its versions.
            [each.get("first_shot") for each in versions],
            [given.get("reference_shot") or self.reference_shot],
        ]
        shots = (sorted({n for each in choice if (n := _shot(each))}) for choice in choices)
        return [*filter(None, shots), [MODEL]]

    @property
    def hosts(self) -> set[str]:
        return {self.ssh_host or self.id, *(self.slots.get("hostnames") or ())} - {self.id}

    @cached_property
    def _globs(self) -> dict[bool, list[str]]:
        files = list(map(find_glob, self.excluded_patterns))
        return {False: files, True: [*files, *map(find_glob, self.excluded_directories)]}


def find_glob(exclude: str) -> str:
    """One with a slash must match a whole path, and any other a name."""
    glob = exclude.rstrip("/") or "/"
    return f"*/{glob}" if "/" in glob and not glob.startswith("/") else glob


def _shot(value: object) -> int | None:
    return int(str(value)) if re.fullmatch(r"[0-9]{1,9}", str(value)) else None


def read_config(site: Site) -> Config:
    if site.config_file is None:
        return Config(site.stem)
    content = read_text(site.settings.root / site.config_file, site.config_file)
    return parse_config(content, site.config_file, site.stem)


def parse_config(content: str, file: str, stem: str) -> Config:
    document = parse_yaml(content, file)
    if not isinstance(document, dict) or not document:
        raise InputError(f"must be `key: value` lines, such as `facility: {stem}`", file, 1)
    try:
        return _config(document, stem)
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None


def _config(document: dict[str, Any], stem: str) -> Config:
    given = mapping(document, "facility")
    config = Config(text(given.get("facility"), "facility") or stem)
    if len(config.id) > values.MAX_NAME_LENGTH:
        cause = f"`facility` is longer than {values.MAX_NAME_LENGTH} characters"
        raise values.fault(cause, given.get("facility"))
    config.ssh_host = text(given.get("ssh_host"), "ssh_host")
    config.slots = {key: "; ".join(sentences(given.get(key))) or None for key in _DESCRIPTIVE}
    config.slots["hostnames"] = sentences(listed(given.get("hostnames"))) or None
    config.hints = sentences(given.get("exploration_hints"))
    config.nice_level = {str(level): level for level in range(1, 20)}.get(
        str(given.get("nice_level"))
    )
    excludes = given.get("excludes")
    excludes = mapping(excludes if isinstance(excludes, dict) else {"directories": excludes}, "")
    config.excluded_directories = sentences(listed(excludes.get("directories")))
    config.excluded_patterns = sentences(listed(excludes.get("patterns")))
    environments = values.truth(excludes.get("environments"), "excludes.environments")
    config.excludes_environments = environments is not False
    if config.ssh_host is None:
        config.notices += _mistaken_hosts(given)
    interpreted = ("facility", "ssh_host", "hostnames", "knowledge", *_DESCRIPTIVE)
    config.other_keys = as_written(
        {key: value for key, value in document.items() if key_of(key) not in interpreted}
    )

    declared, observed = Findings(), Findings()
    for key in ("paths", "discovery_roots"):
        declared.paths(given.get(key))
    for key in ("known_systems", "data_systems"):
        if isinstance(systems := given.get(key), dict):
            _declare_mdsplus(mapping(systems, key).get("mdsplus"), declared, config)
    observed.read(given.get("knowledge"))
    config.has_section = any(key.lower() == "knowledge" for key in document)
    config.declared, config.observed = declared.facts, observed.facts
    for error in declared.faults + observed.faults:
        config.notices.append(Notice(f"skipped: {error.cause}", error.line))
    return config


def _mistaken_hosts(given: dict[str, Any]) -> list[Notice]:
    """Without `ssh_host` commands run on this machine, which must not come as a surprise."""
    return [
        Notice(f"`{key}` is not `ssh_host`, so this facility is this machine", values.line_of(key))
        for key in given
        if key in ("host", "ssh", "ssh_alias") or get_close_matches(key, ["ssh_host"], cutoff=0.8)
        if key != "ssh_host"
    ]


def _declare_mdsplus(section: object, declared: Findings, config: Config) -> None:
    if not isinstance(section, dict):
        return
    given = mapping(section, "mdsplus")
    config.setup_commands += sentences(given.get("setup_commands"))
    if (shot := given.get("reference_shot")) is not None:
        config.reference_shot = _shot(shot) or config.reference_shot
        if _shot(shot) is None and str(shot) != str(MODEL):
            declared.faults.append(values.fault("`reference_shot` is not a shot's number", shot))
    if server := text(given.get("server"), "server"):
        line = values.line_of(given["server"])
        declared.facts.append(Fact("mdsplus", "", {"server": server}, line=line))
    lists = {
        key.replace("-", "_"): value
        for key, value in given.items()
        if key.endswith("trees") and not isinstance(as_written(value), int)  # Not a count or flag.
    }
    for key in sorted(lists, key=lambda key: key.endswith("subtrees")):
        owner = key.removesuffix("_subtrees")
        if key == "all_subtrees":
            owner = str(given.get("connection_tree")).lower()
        trees = {fact.key for fact in declared.facts if fact.kind == "tree"}
        declared.trees(lists[key], parent=owner if owner in trees else None)
