"""Keeps a configuration's `knowledge:` section current, for programs that read only that."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import yaml

from codex.errors import InputError
from codex.sources.facilities import values
from codex.sources.facilities.exploring.artifacts import package_text
from codex.sources.facilities.facts import Kind, Visit
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.survey import parent_of

_ENVIRONMENT = {
    "python_version": ("python", "version"),
    "python_path": ("python", "path"),
    "os_name": ("os", "name"),
    "os_version": ("os", "version"),
    "kernel": ("os", "kernel"),
}


def update_section(knowledge: Knowledge, visits: Iterable[Visit]) -> None:
    """Write the present value of whatever `visits` observed or retracted, and touch no other."""
    file = knowledge.site.config_file
    steps = [step for visit in visits for step in visit.steps]
    # A scan's facts are only the trees that scripts name.
    facts = (fact for step in steps if not step.root for fact in step.facts)
    touched = dict.fromkeys((fact.kind, fact.key) for fact in facts)
    touched |= dict.fromkeys(("path", step.root) for step in steps if step.root)
    if file is None or not touched or not knowledge.config.has_section:
        return
    from codex.sources.facilities.exploring.section_text import rewrite

    def edit(document: Any, key: str) -> None:
        section = _Section(_container(document, key, dict), knowledge)
        for kind, name in touched:
            nested = kind == "path" and ("path", parent_of(name)) in touched
            if not (nested and name in knowledge.survey.places):
                section.write(kind, name)

    rewrite(knowledge.site.settings.root / file, file, edit)


class _Section:
    def __init__(self, section: Any, knowledge: Knowledge) -> None:
        self._section = section
        self._knowledge = knowledge

    def write(self, kind: Kind, key: str) -> None:
        if kind == "path":
            return self._path(key)
        if kind == "signal":  # Older readers know none.
            return None
        known = self._knowledge.things[kind].get(key)
        getattr(self, f"_{kind}")(key, known.fields if known else None)
        return None

    def _environment(self, _: str, fields: dict[str, Any] | None) -> None:
        for slot, (part, name) in _ENVIRONMENT.items():
            _set_in(self._section, part, name, (fields or {}).get(slot))
        for part, more in (fields or {}).get("more", {}).items():
            _set(self._section, part, more)
        _set(self._section, "module_system", (fields or {}).get("module_system"))

    def _mdsplus(self, _: str, fields: dict[str, Any] | None) -> None:
        _set_in(self._section, "mdsplus", "server", (fields or {}).get("server"))
        if fields and fields.get("more"):
            _set(self._section, "mdsplus", fields["more"])

    def _tool(self, name: str, fields: dict[str, Any] | None) -> None:
        if fields is not None and "available" not in fields:
            return None
        tools = self._section.get("tools")
        full = fields and {key: fields.get(key) for key in ("available", "version", "path")}
        if isinstance(tools, list) and tools:
            return _put(tools, name, _name, full and {"name": name} | full)
        if fields is None or full is None:
            return _set_in(self._section, "tools", name, None)
        version = fields.get("version", "")
        short = version if re.search(r"^\d|\d\.\d", version) else "available"
        spelled_out = isinstance(tools, dict) and isinstance(tools.get(name), dict)
        value = full if spelled_out else short if fields["available"] else "unavailable"
        return _set_in(self._section, "tools", name, value)

    def _package(self, key: str, fields: dict[str, Any] | None) -> None:
        item = package_text(fields) if fields and fields.get("available") else None
        self._list(("python", "packages"), key, lambda old: values.package_key(_name(old)), item)

    def _tree(self, name: str, fields: dict[str, Any] | None) -> None:
        if fields is None or fields.get("state") in ("explored", "partial"):
            item = None if fields is None else name
            self._list(("mdsplus", "trees"), name, lambda old: _name(old).lower(), item, keep=True)

    def _note(self, note: str, fields: dict[str, Any] | None) -> None:
        def sentence(old: Any) -> str:
            return " ".join(values.sentences(old))

        self._list(("notes",), note, sentence, None if fields is None else note, keep=True)

    def _extra(self, key: str, fields: dict[str, Any] | None) -> None:
        _set(self._section, key, (fields or {}).get("value"))

    def _path(self, path: str) -> None:
        def spelling(old: Any) -> str:
            return values.remote_path(str(old.get("path") if isinstance(old, dict) else old))

        survey, paths = self._knowledge.survey, self._section.get("paths")
        present = path in survey.places
        if present and survey.standing(path).state not in ("explored", "partial"):
            return
        where: tuple[str, ...] = ("paths",)
        if isinstance(paths, dict):  # By purpose.
            holders = (
                key for key, old in paths.items() if path in map(spelling, values.items(old))
            )
            purpose = survey.places[path].fields.get("purpose") if present else None
            where += (next(holders, purpose or "other"),)
        self._list(where, path, spelling, path if present else None, keep=True)

    def _list(
        self,
        where: tuple[str, ...],
        key: str,
        key_of: Callable[[Any], str],
        item: str | None,
        keep: bool = False,
    ) -> None:
        """Put `item` in the list at `where`, or remove the one with `key`. `keep` spares it."""
        if item is None and not self._section.get(where[0]):
            return
        owner = _container(self._section, where[0], dict) if len(where) > 1 else self._section
        if isinstance(listed := owner.get(where[-1]), dict):
            old = next((name for name in listed if key_of(name) == key), None)
            if item is None or old is None or not keep:
                name, version, _ = values.named(item, "name") if item else (key, None, None)
                _set(listed, old or name, item and (version or "available"))
        elif item is not None or listed:
            items = _container(owner, where[-1], list)
            if item is None or not keep or key not in map(key_of, items):
                _put(items, key, key_of, item)


def _name(item: Any) -> str:
    if isinstance(item, dict):
        item = item.get("name") or item.get("tree_name") or next(iter(item), "")
    try:
        return values.named(str(item), "name")[0]
    except InputError:
        return ""


def _container(owner: Any, key: str, kind: type) -> Any:
    """The mapping or list at `key`, made if need be. A lone value there becomes its first item."""
    old = owner.get(key)
    if not old:
        owner[key] = kind()
    elif not isinstance(old, kind):
        lone = {"python": "version", "os": "name", "mdsplus": "available"}.get(key, "notes")
        owner[key] = [old] if kind is list else {lone: old}
    return owner[key]


def _put(items: list[Any], key: str, key_of: Callable[[Any], str], new: Any) -> None:
    index = next((index for index, old in enumerate(items) if key_of(old) == key), None)
    if new is None:
        if index is not None:
            del items[index]
    elif index is None:
        items.append(_quoted(new))
    elif isinstance(new, dict) and isinstance(items[index], dict) and "name" in items[index]:
        for name, value in new.items():
            _set(items[index], name, value)
    elif items[index] != new:
        items[index] = _quoted(new)


def _set_in(section: Any, part: str, key: str, value: Any) -> None:
    if value is not None or section.get(part):
        _set(_container(section, part, dict), key, value)


def _set(owner: Any, key: str, value: Any) -> None:
    old = owner.get(key)
    if value is None:
        if old is not None:
            del owner[key]
    elif isinstance(value, dict) and isinstance(old, dict):
        for name, item in value.items():
            _set(old, name, item)
    elif old != value and not (isinstance(old, float) and str(old) == value):
        owner[key if key in owner else _quoted(key)] = _quoted(value)


def _quoted(value: Any) -> Any:
    """Older readers take `3.10`, `010` and `no` for numbers and truth values, unless quoted."""
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString

    if isinstance(value, dict):
        return {_quoted(key): _quoted(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_quoted(item) for item in value]
    if not isinstance(value, str):
        return value
    patterns = yaml.SafeLoader.yaml_implicit_resolvers.get(value[:1], ())
    is_plain = value.isprintable() and not any(pattern.match(value) for _, pattern in patterns)
    return value if is_plain and not set(value) & set(":?") else DoubleQuotedScalarString(value)
