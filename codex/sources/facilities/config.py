"""`facilities/<id>.yaml`, in both generations."""

from dataclasses import dataclass, field
from typing import Any

from codex.errors import InputError
from codex.sources.base import Notice
from codex.sources.facilities import values
from codex.sources.facilities.facts import Fact
from codex.sources.facilities.findings import Findings
from codex.sources.facilities.layout import Site
from codex.sources.facilities.values import as_written, items, mapping, sentences, text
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
    config.slots["hostnames"] = sentences(given.get("hostnames")) or None
    config.hints = sentences(given.get("exploration_hints"))
    config.nice_level = {str(level): level for level in range(1, 20)}.get(
        str(given.get("nice_level"))
    )
    excludes = given.get("excludes")
    excludes = mapping(excludes if isinstance(excludes, dict) else {"directories": excludes}, "")
    config.excluded_directories = sentences(excludes.get("directories"))
    config.excluded_patterns = sentences(excludes.get("patterns"))
    interpreted = ("facility", "ssh_host", "hostnames", "knowledge", *_DESCRIPTIVE)
    config.other_keys = as_written(
        {key: value for key, value in document.items() if key.lower() not in interpreted}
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


def _declare_mdsplus(section: object, declared: Findings, config: Config) -> None:
    if not isinstance(section, dict):
        return
    given = mapping(section, "mdsplus")
    config.setup_commands += sentences(given.get("setup_commands"))
    if server := text(given.get("server"), "server"):
        line = values.line_of(given["server"])
        declared.facts.append(Fact("mdsplus", "", {"server": server}, line=line))
    lists = {
        key: items(value)
        for key, value in given.items()
        if key.endswith("trees") and isinstance(value, list)
    }
    for key in sorted(lists, key=lambda key: key.endswith("subtrees")):
        owner = key.removesuffix("_subtrees")
        if key == "all_subtrees":
            owner = str(given.get("connection_tree")).lower()
        trees = {fact.key for fact in declared.facts if fact.kind == "tree"}
        declared.trees(lists[key], parent=owner if owner in trees else None)
