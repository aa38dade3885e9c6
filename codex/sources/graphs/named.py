"""Named graphs: merge into, list, read, undo and remove. None of this needs the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from codex.errors import InputError, UsageError
from codex.settings import Settings
from codex.sources.graphs.document import MAX_BYTES, as_graph, parse_json, read_json, title_of
from codex.sources.graphs.files import GraphFile, Saved, locked, names
from codex.sources.graphs.loader import private_ids
from codex.sources.graphs.merge import CONFLICTS, Graph, canonical, dangling, link_key, merge
from codex.sources.graphs.pin import pinned, unpin
from codex.support.answer import Answer
from codex.support.text import decode

_EXAMPLES = 3


@dataclass(frozen=True)
class GraphSummary:
    name: str
    title: str | None
    version: int
    nodes: int
    links: int
    evidence: int
    dangling_links: int
    conflicts: int
    """How many fields have more than one value on record."""
    pinned: bool
    note: str | None
    saved_at: str | None


@dataclass(frozen=True)
class GraphChange(GraphSummary):
    changed: bool
    added_nodes: int
    added_links: int


@dataclass(frozen=True)
class GraphList:
    graphs: list[GraphSummary]
    pinned: str | None


@dataclass(frozen=True)
class NamedGraph(GraphSummary):
    graph: Graph


@dataclass(frozen=True)
class History:
    versions: list[GraphSummary]


def add_files(
    settings: Settings,
    name: str,
    files: Sequence[Path | str | BinaryIO],
    *,
    title: str | None = None,
) -> Answer[GraphChange]:
    """Merge files into a named graph, which is made if need be. One bad file stops them all."""
    if not files:
        raise UsageError("name at least one file")
    shown, documents = zip(*(_read(settings, file) for file in files), strict=True)
    graph = merge(*map(as_graph, documents, shown))
    note = "merged " + ", ".join(Path(file).name for file in shown)
    suggested = next(filter(None, map(title_of, documents)), None)
    return _store(settings, name, graph, title, suggested, note, replace=False)


def add_graph(
    settings: Settings,
    name: str,
    document: object,
    *,
    title: str | None = None,
    note: str = "merged a graph",
    replace: bool = False,
) -> Answer[GraphChange]:
    """Merge parsed JSON into a named graph: `{nodes, links}`, an artifact or a tool's result."""
    return _store(settings, name, as_graph(document), title, title_of(document), note, replace)


def list_graphs(settings: Settings) -> Answer[GraphList]:
    pin, found, faults = None, [], []
    try:
        pin = pinned(settings)
    except InputError as error:
        faults.append(str(error))
    for name in names(settings):
        try:
            file = GraphFile(settings, name)
            found.append(GraphSummary(**_facts(file.name, file.version, file.read(), pin)))
        except InputError as error:
            faults.append(str(error))
    return Answer(GraphList(found, pin), tuple(faults), not faults)


def show_graph(settings: Settings, name: str, version: int | None = None) -> Answer[NamedGraph]:
    file = GraphFile(settings, name)
    saved = file.read(version)
    facts = _facts(file.name, version or file.version, saved, pinned(settings))
    return Answer(NamedGraph(**facts, graph=saved.graph), _warnings(file.name, saved.graph))


def history(settings: Settings, name: str) -> Answer[History]:
    """Every version, the oldest first. A removed graph keeps them."""
    file = GraphFile(settings, name)
    numbers = file.earlier()
    if file.exists or not numbers:
        file.require()
        numbers.append(file.version)
    found, faults = [], []
    for number in numbers:
        pin = pinned(settings) if number == file.version else None
        try:
            found.append(GraphSummary(**_facts(file.name, number, file.read(number), pin)))
        except InputError as error:
            faults.append(str(error))
    return Answer(History(found), tuple(faults), not faults)


def undo(settings: Settings, name: str, to: int | None = None) -> Answer[GraphChange]:
    """Take back the last change or removal, or return to version `to`. No version is lost."""
    with locked(settings):
        file = GraphFile(settings, name)
        before = file.read() if file.exists and to is None else None
        if to is None and before is None and not file.earlier():
            file.require()
        target = to if to is not None else before.follows if before else file.earlier()[-1]
        if target is None:
            raise UsageError(
                f"`{file.name}` has no change to undo; `codex graph remove` removes it"
            )
        saved = file.read(target)
        saved = file.write(saved.graph, saved.title, f"returned to version {target}", saved.follows)
        return _change(settings, file, before, saved)


def remove_graph(settings: Settings, name: str) -> Answer[GraphList]:
    """Remove a graph and unpin it. `undo` brings it back. Gives the graphs that remain."""
    with locked(settings):
        file = GraphFile(settings, name)
        file.remove()
        if pinned(settings) == file.name:
            unpin(settings)
    return list_graphs(settings)


def _read(settings: Settings, file: Path | str | BinaryIO) -> tuple[str, Any]:
    if isinstance(file, Path | str):
        path = Path(file)
        shown = settings.relative(path) if path.is_relative_to(settings.root) else str(path)
        return shown, read_json(path, shown)
    shown, data = "standard input", file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES // 2**20} MiB", shown)
    return shown, parse_json(decode(data, shown), shown)


def _store(
    settings: Settings,
    name: str,
    graph: Graph,
    title: str | None,
    suggested_title: str | None,
    note: str,
    replace: bool,
) -> Answer[GraphChange]:
    with locked(settings):
        file = GraphFile(settings, name)
        before = file.read() if file.exists else None
        if before and not replace:
            graph = merge(before.graph, graph)
        title = title or (before.title if before else None) or suggested_title
        # In Python 1 == True, so graphs are compared as JSON.
        if before and canonical([before.graph, before.title]) == canonical([graph, title]):
            return _change(settings, file, before, before)
        saved = file.write(graph, title, note, file.version if before else None)
        return _change(settings, file, before, saved)


def _change(
    settings: Settings, file: GraphFile, before: Saved | None, saved: Saved
) -> Answer[GraphChange]:
    old, new = before.graph if before else merge(), saved.graph
    change = GraphChange(
        **_facts(file.name, file.version, saved, pinned(settings)),
        changed=saved is not before,
        added_nodes=len({n["id"] for n in new["nodes"]} - {n["id"] for n in old["nodes"]}),
        added_links=len(set(map(link_key, new["links"])) - set(map(link_key, old["links"]))),
    )
    warnings = _warnings(file.name, new)
    if private := private_ids(new):
        more = f" and {len(private) - 1:,} more" if len(private) > 1 else ""
        warnings += (
            f"{settings.relative(file.path)} names private paths of a facility ({private[0]}{more})"
            ": keep it, and its copies in .versions/, out of git unless they may be shared",
        )
    return Answer(change, warnings)


def _facts(name: str, version: int, saved: Saved, pin: str | None) -> dict[str, Any]:
    graph = saved.graph
    return {
        "name": name,
        "title": saved.title,
        "version": version,
        "nodes": len(graph["nodes"]),
        "links": len(graph["links"]),
        "evidence": _total(graph["links"], "evidence"),
        "dangling_links": len(dangling(graph)),
        "conflicts": _total([graph, *graph["nodes"], *graph["links"]], CONFLICTS),
        "pinned": name == pin,
        "note": saved.note,
        "saved_at": saved.saved_at,
    }


def _total(items: Iterable[dict[str, Any]], key: str) -> int:
    return sum(len(item.get(key, ())) for item in items)


def _warnings(name: str, graph: Graph) -> tuple[str, ...]:
    if not (loose := dangling(graph)):
        return ()
    shown = ", ".join(f"{link['source']} -> {link['target']}" for link in loose[:_EXAMPLES])
    count = "1 dangling link" if len(loose) == 1 else f"{len(loose):,} dangling links"
    more = ", ..." if len(loose) > _EXAMPLES else ""
    return (f"`{name}` keeps {count}, with an end that is not among its nodes: {shown}{more}",)
