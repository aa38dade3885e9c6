"""Facts from the `knowledge:` section, from typed artifacts, and from any mix of the two."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from codex.errors import InputError
from codex.sources.facilities import values
from codex.sources.facilities.facts import Fact, Kind
from codex.sources.facilities.values import (
    as_written,
    fault,
    items,
    key_of,
    listed,
    mapping,
    sentences,
    text,
    truth,
)
from codex.sources.signals.names import tree_path

_MAX_SIGNAL_NAME = 500
_SIGNAL_NAMES = ("name", "path", "signal")
_WRAPPERS = ("knowledge", "environment", "filesystem", "data")
_STAMPS = ("facility", "explored_at", "explorations", "artifact_type", "format_version", "survey")
_ENTRY_TYPES = {"dir": "directory", "folder": "directory", "link": "symlink"} | {
    name: name for name in ("file", "directory", "symlink")
}


class Findings:
    """Reads all that it can. The caller decides whether `faults` are errors or warnings."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.faults: list[InputError] = []
        self._readers: dict[str, Callable[[Any], None]] = {
            "python": self._python,
            "os": self._os,
            "module_system": self._module_system,
            "mdsplus": self._mdsplus,
            "notes": self._notes,
            "tree": self._node,
            "signals": self._signals,
            "compilers": partial(self._tools, category="compiler"),
            **dict.fromkeys(("tools", "cli_tools"), self._tools),
            **dict.fromkeys(("trees", "mdsplus_trees"), self.trees),
            **dict.fromkeys(("paths", "important_paths", "root_paths", "directories"), self.paths),
        }

    def read(self, document: Any) -> None:
        mapping(document, "knowledge")
        for key, value in (document or {}).items():
            name = key_of(key)
            if value is None or name in _STAMPS:
                continue
            if self._is_wrapper(name, value):
                self.read(value)
            elif name in self._readers and not (name == "signals" and _is_remark(value)):
                self._try(self._readers[name], value, key)
            else:
                self._add("extra", str(key), key, value=as_written(value))

    def trees(self, value: Any, **shared: Any) -> None:
        names = listed(value, r"[\w-]+")
        if isinstance(value, str) and re.fullmatch(r"\w+(?: +\w+)+", value):
            cause = f"`{value[:50]}` is not the name of a tree: put commas between names"
            self.faults.append(fault(cause, value))
            return
        for item in _named_items(names, "name"):
            self._try(partial(self._tree, **shared), item, item)

    def paths(self, value: Any, **shared: Any) -> None:
        if isinstance(value, dict) and "path" not in value:
            for key, inner in value.items():
                if key.startswith(("/", "~")):
                    rest = inner if isinstance(inner, dict) else {"purpose": inner}
                    self.paths({"path": key, **rest}, **shared)
                elif key == "notes":
                    self._notes(inner)
                else:
                    self.paths(inner, **shared | {"purpose": str(key)})
        elif isinstance(value, list):
            for item in items(value):
                self.paths(item, **shared)
        elif value:
            for item in listed(value, r"(?<!,)[/~][^,]*"):
                self._try(partial(self._node, **shared), item, item)

    def _is_wrapper(self, name: str, value: object) -> bool:
        if not isinstance(value, dict):
            return False
        inner = set(map(key_of, value))
        if name in ("tools", "directories", "mdsplus_trees"):
            return not inner.isdisjoint(("tools", "cli_tools", "important_paths", "mdsplus"))
        return name in _WRAPPERS and not inner.isdisjoint(self._readers.keys() - {"notes"})

    def _try(self, reader: Callable[[Any], None], value: object, near: object) -> None:
        try:
            reader(value)
        except InputError as error:
            self.faults.append(error if error.line else fault(error.cause, near))

    def _add(self, kind: Kind, key: str, near: object, /, **fields: object) -> Fact:
        given = {name: value for name, value in fields.items() if value not in (None, [], {})}
        self.facts.append(Fact(kind, key, given, line=values.line_of(near) or None))
        return self.facts[-1]

    def _notes(self, value: object) -> None:
        for note in filter(None, sentences(value)):
            self._add("note", note, value)

    def _python(self, value: object) -> None:
        if isinstance(value, str) and values.availability(value)[0] is not None:
            self._tool({"name": "python", "status": value})
            return
        given = {"version": value} if isinstance(value, str) else mapping(value, "python")
        for item in _named_items(listed(given.pop("packages", None)), "name", "version"):
            self._try(self._package, item, item)
        self._environment("python", given, version="python_version", path="python_path")

    def _os(self, value: object) -> None:
        given = {"name": value} if isinstance(value, str) else mapping(value, "os")
        self._environment("os", given, name="os_name", version="os_version", kernel="kernel")

    def _environment(self, part: str, given: dict[str, Any], **slots: str) -> None:
        near = list(given.values())
        fields = {slot: text(given.pop(key, None), f"{part}.{key}") for key, slot in slots.items()}
        if near:
            self._add("environment", "", near, **fields, **_rest(given, part))

    def _module_system(self, value: object) -> None:
        if isinstance(value, str):
            available, rest = values.availability(str(value))
            system = {"available": available is not False} | ({"type": rest} if rest else {})
        else:
            given = mapping(value, "module_system")
            system = as_written(given)
            system["available"] = truth(given.get("available"), "module_system.available")
        self._add("environment", "", value, module_system=system)

    def _package(self, given: dict[str, Any]) -> None:
        near = given.pop("name", None)
        name, version, remark = values.named(near, "package")
        fields = _status(given.pop("version", None), "version")
        fields.setdefault("version", version)
        said = truth(given.pop("available", None), "available")
        if said is None:
            said = fields.get("available", values.availability(remark or "")[0]) is not False
        fields |= {"name": name, "available": said}
        fields |= _rest(given, notes=[remark, fields.get("notes")])
        fact = self._add("package", values.package_key(name), near, **fields)
        if not said:
            fact.fields["version"] = None

    def _tools(self, value: Any, **shared: Any) -> None:
        if isinstance(value, str):
            raise fault("`tools` must be a list, or `name: version` lines", value)
        if isinstance(value, dict):
            value = dict(value)
            self._notes(value.pop("notes", None))
            for word in ("available", "unavailable"):
                if isinstance(value.get(word), list):
                    self._tools(value.pop(word), **shared, available=word == "available")
        for item in _named_items(value, "name", "status"):
            self._try(partial(self._tool, **shared), item, item)

    def _tool(self, given: dict[str, Any], **fields: object) -> None:
        near = given.pop("name", None) or given.pop("tool_name", None)
        spelled = near
        if isinstance(near, str) and near.startswith(("/", "~")):
            fields["path"], spelled = str(near), near.rpartition("/")[2]
        name, version, remark = values.named(spelled, "tool")
        fields = {"available": True, "version": version} | fields
        if remark:
            fields |= _status(remark, name)
        if "status" in given:
            fields |= {"available": None} | _status(given.pop("status"), name)
        for key in ("path", "version", "category"):
            fields[key] = text(given.pop(key, None), key) or fields.get(key)
        if "available" in given:
            fields["available"] = truth(given.pop("available"), "available")
        fact = self._add("tool", name, near, **fields | _rest(given, notes=fields.get("notes")))
        if fields["available"] is False:
            fact.fields |= {"path": None, "version": None}

    def _mdsplus(self, value: object) -> None:
        given = {"available": value} if isinstance(value, str) else mapping(value, "mdsplus")
        self.trees(given.pop("trees", None))
        if not _is_remark(given.get("signals")):
            self._signals(given.pop("signals", None))
        fields = {
            "available": truth(given.pop("available", None), "mdsplus.available"),
            "server": text(given.pop("server", None), "mdsplus.server"),
        }
        self._add("mdsplus", "", value, **fields | _rest(given))

    def _tree(self, given: dict[str, Any], **fields: object) -> None:
        spellings = [given.pop(key, None) for key in ("name", "tree_name", "source_name")]
        near = next(filter(None, spellings), None)
        name, _, remark = values.named(near, "tree")
        if not re.fullmatch(r"[\w-]+", name):
            raise fault(f"`{name}` is not the name of a tree", near)
        subtrees = given.pop("subtrees", None)
        state, reason = given.pop("state", None), given.pop("reason", None)
        own = {
            "signal_count": values.count(given.pop("signal_count", None), "signal_count"),
            "server": text(given.pop("server", None), "server"),
            "state": state if state in ("unknown", "partial", "skipped") else None,
            "reason": text(reason, "reason"),
        }
        self._add("tree", name.lower(), near, **fields | own | _rest(given, notes=remark))
        self.trees(subtrees, **fields | {"parent": name.lower()})

    def _signals(self, value: object) -> None:
        for item in listed(value):
            if not isinstance(item, dict):
                self._try(self._signal, {"name": item}, item)
            elif not {*_SIGNAL_NAMES, "units", "description"}.isdisjoint(map(key_of, item)):
                self._try(self._signal, mapping(item, "signals"), item)
            else:
                for name, rest in item.items():
                    more = mapping(rest, name) if isinstance(rest, dict) else {"description": rest}
                    self._try(self._signal, more | {"name": name}, name)

    def _signal(self, given: dict[str, Any]) -> None:
        def take(*keys: str) -> str | None:
            said = [text(given.pop(key, None), key) for key in keys]
            return next(filter(None, said), None)

        near = list(given.values())
        # In double quotes, YAML reads the start of `\results` as a carriage return.
        escaped = any(not str(given.get(key, "")).isprintable() for key in _SIGNAL_NAMES)
        name, tree = take("path", "signal") or take("name"), take("tree", "tree_name")
        if not name or len(name) > _MAX_SIGNAL_NAME or escaped:
            cause = f"a signal needs a `name` or `path` of 1 to {_MAX_SIGNAL_NAME} characters"
            raise fault(f"{cause}; in double quotes, write each backslash twice", near)
        if tree and "::" not in name:
            name = f"{tree}::{name[1:]}" if name[0] == "\\" else f"{tree}::top:{name.lstrip('.:')}"
        path = tree_path(name)
        if path is None and (tree or name.startswith("\\")):
            raise fault(f"`{name[:80]}` is not the path of a node", near)
        fields = {
            "path": None if path else name,
            "units": take("units", "unit"),
            "description": take("description"),
            "data_system": take("data_system", "system"),
            "usage": take("usage"),
        }
        self._add("signal", path.key if path else name.lower(), near, **fields | _rest(given))

    def _node(self, value: object, below: str = "", **fields: object) -> None:
        if isinstance(value, list):
            return self.paths(value)
        given = {"path": value} if isinstance(value, str) else mapping(value, "path")
        path, name = given.pop("path", None), text(given.pop("name", None), "name")
        if not text(path, "path") and not (name and below):
            raise fault("an entry has no `path`", value)
        path = values.remote_path(path or f"{below}/{name}")
        children = given.pop("children", None)
        kinds = [text(given.pop(key, None), key) for key in ("node_type", "entry_type")]
        kind = next(filter(None, kinds), "directory" if children else "").lower()
        if kind and kind not in _ENTRY_TYPES:
            raise fault(f"`{kind[:50]}` is not file, directory or symlink", value)
        role = text(given.pop("path_type", None), "path_type")
        fields |= {
            "entry_type": _ENTRY_TYPES.get(kind or role or ""),
            "size_bytes": values.count(given.pop("size", given.pop("size_bytes", None)), "size"),
            "symlink_target": text(given.pop("symlink_target", None), "symlink_target"),
            "purpose": text(given.pop("purpose", None), "purpose") or fields.get("purpose") or role,
            "path_type": role,
        }
        exists = truth(given.pop("exists", None), "exists")
        fact = self._add("path", path, value, **fields | _rest(given))
        if exists is False:
            fact.fields, fact.retracted = {}, "missing"
        for child in items(children):
            node = {"name": child} if isinstance(child, str) and child[0] != "/" else child
            self._node(node, path)
        return None


def _named_items(value: object, name: str, short: str = "notes") -> list[dict[str, Any]]:
    """The same mappings for `[a]`, `[{name: a}]`, `[{a: 1}]`, `{a: 1}` and `{a: {version: 1}}`."""
    found = []
    for item in items(value):
        if isinstance(item, list):
            found += _named_items(item, name, short)
        elif not isinstance(item, dict):
            found.append({name: item})
        elif any(key_of(key) in _FIELD_NAMES for key in item):
            found.append(mapping(item, name))
        else:
            for key, rest in item.items():
                more = mapping(rest, key) if isinstance(rest, dict) else {short: rest}
                found.append(more | {name: key})
    return found


_FIELD_NAMES = ("name", "tool_name", "tree_name", "source_name", "available", "signal_count")


def _is_remark(signals: object) -> bool:
    """`signals: 3000` or a sentence names none."""
    if not isinstance(signals, str):
        return False
    return signals.isdigit() or any(" " in name for name in listed(signals))


def _status(value: object, what: str) -> dict[str, Any]:
    """The fields in `unavailable`, `11.5.0`, `/usr/bin/rg` or `available (GNU, 3.6)`."""
    available, rest = values.availability(text(value, what) or "")
    fields: dict[str, Any] = {} if available is None else {"available": available}
    if available is not False and rest.startswith("/"):
        return {"available": True, "path": rest}
    if available is not False and re.search(r"^v?\d|\d\.\d", rest):
        return {"available": True, "version": rest}
    return fields | ({"notes": [rest]} if rest and rest.lower() != "unknown" else {})


def _rest(given: dict[str, Any], part: str | None = None, notes: object = None) -> dict[str, Any]:
    """Notes, and under `more` the keys that codex does not interpret."""
    remarks = list(dict.fromkeys(sentences([notes, given.pop("notes", None)])))
    more = as_written(given)
    return {"notes": remarks, "more": {part: more} if part and more else more}
