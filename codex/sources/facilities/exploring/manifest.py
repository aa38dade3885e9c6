"""A summary of a facility for a model's prompt, cut to a budget of tokens."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import yaml

from codex.errors import UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.artifacts import index
from codex.sources.facilities.exploring.directories import KeyDirectory, summary
from codex.sources.facilities.exploring.records import (
    FacilityRecords,
    Lease,
    to_the_second,
    write_json,
)
from codex.sources.facilities.exploring.tools import USUAL_TOOLS
from codex.sources.facilities.facts import FORMAT_VERSION
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.survey import is_pattern
from codex.sources.signals.names import written
from codex.support.answer import Answer
from codex.support.tokens import estimate_tokens

MAX_NEXT = 10
MAX_STORED_ITEMS = 1000
MAX_TEXT = 240

Content = dict[str, Any]

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass(frozen=True)
class Manifest:
    facility: str
    text: str
    """YAML."""
    manifest: Content
    """The same, as data."""
    tokens: int
    budget: int
    left_out: dict[str, int]
    """For each list that was cut, the number of items that it lost."""


def manifest(
    settings: Settings, facility_id: str, *, budget: int | None = None
) -> Answer[Manifest]:
    """What is explored, partial, unavailable, unknown and held, and what to survey next."""
    store = FacilityRecords.of(settings, facility_id)
    budget = store.site.options.manifest_tokens if budget is None else budget
    leases = [lease for lease in store.leases() if not lease.expired]
    knowledge = store.knowledge()
    content = _fitted(_whole(knowledge, leases), budget)
    text = _text(content)
    left_out = content.get("left_out", {})
    found = Manifest(store.config.id, text, content, estimate_tokens(text), budget, left_out)
    return Answer(found, knowledge.warnings)


def write_manifest(knowledge: Knowledge) -> None:
    """The stored copy says nothing of leases, which expire while it lies there."""
    content = {"format_version": FORMAT_VERSION} | _cut(_whole(knowledge, []), MAX_STORED_ITEMS)
    content["artifacts"] = [asdict(artifact) for artifact in index(knowledge)]
    write_json(knowledge.site.folder / "manifest.json", content)


def _fitted(whole: Content, budget: int) -> Content:
    """Every list gets the same allowance of items, the largest that fits."""

    def cost(allowance: int) -> int:
        return estimate_tokens(_text(_cut(whole, allowance)))

    longest = max((len(items) for _, items in _lists(whole)), default=0)
    if longest <= budget and cost(longest) <= budget:
        return _cut(whole, longest)
    allowance = bisect_right(range(min(longest, budget)), budget, key=cost) - 1
    if allowance > 0:
        return _cut(whole, allowance)
    # Not even one of each fits, so the lists that matter least go altogether.
    content = _cut(whole, 1)
    for key in (
        "hints",
        "notes",
        "signals",
        "tools",
        "mdsplus",
        "environment",
        "directories",
        "next",
        "exploring",
    ):
        if estimate_tokens(_text(content)) <= budget:
            break
        if content.pop(key, None):
            lost = content.pop("left_out", {}).items()
            content["left_out"] = {name: n for name, n in lost if name.partition(".")[0] != key}
            content["left_out"][key] = sum(len(each) for _, each in _lists({key: whole[key]})) or 1
    if (least := estimate_tokens(_text(content))) > budget:
        raise UsageError(f"the shortest manifest needs a budget of {least} tokens")
    return content


def _lists(content: Content, prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in content.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{prefix}{key}.")
        elif isinstance(value, list):
            yield prefix + key, value


def _cut(whole: Content, allowance: int) -> Content:
    def room(items: list[Any]) -> int:
        """Names are short, so five of them count as one item."""
        short = all(isinstance(item, str) and len(item) < 13 for item in items[: allowance * 5])
        return allowance * 5 if short else allowance

    def shorten(value: object) -> Any:
        if isinstance(value, dict):
            return {key: shorten(item) for key, item in value.items()}
        if isinstance(value, list):
            return [shorten(item) for item in value[: room(value)]]
        if isinstance(value, str) and len(value) > MAX_TEXT:
            return f"{value[:MAX_TEXT]}... (cut)"
        return value

    lost = {name: len(items) - room(items) for name, items in _lists(whole)}
    lost = {name: number for name, number in lost.items() if number > 0}
    content: Content = shorten(whole)
    return content | ({"left_out": lost} if lost else {})


def _text(content: Content) -> str:
    options: Content = {"sort_keys": False, "allow_unicode": True, "width": 10_000}
    return str(yaml.dump(content, Dumper=_DUMPER, default_flow_style=None, **options))


def _whole(knowledge: Knowledge, leases: list[Lease]) -> Content:
    visits = [visit for visit in knowledge.visits if visit.outcome != "amended"]
    directories = summary(knowledge.survey)
    free = [each for each in directories if not any(lease.overlap(each.path) for lease in leases)]
    held = {path for lease in leases for path in lease.held}
    content = {
        "facility": knowledge.config.id,
        "last_exploration": to_the_second(visits[-1].finished_at) if visits else None,
        "explorer": visits[-1].explorer if visits else None,
        "environment": _environment(knowledge),
        "tools": _tools(knowledge),
        "directories": _directories(knowledge, [d for d in directories if d.path not in held]),
        "mdsplus": _trees(knowledge),
        **({"signals": signals} if (signals := _signals(knowledge)) else {}),
        "exploring": [
            {"path": path, "explorer": lease.explorer, "until": to_the_second(lease.expires_at)}
            for lease in leases
            for path in (*lease.held,) or (None,)
        ],
        "next": _next(knowledge, free),
    }
    remarks = {"notes": list(reversed(knowledge.things["note"])), "hints": knowledge.config.hints}
    return content | _present(remarks)


def _present(content: Content) -> Content:
    return {key: value for key, value in content.items() if value not in (None, "", [])}


def _environment(knowledge: Knowledge) -> Content:
    fields = knowledge.fields("environment")
    path = fields.get("python_path")
    python = " ".join(filter(None, (fields.get("python_version"), path and f"({path})")))
    system = " ".join(filter(None, (fields.get("os_name"), fields.get("os_version"))))
    status = "explored" if python or system else "unknown"
    return _present({"python": python, "os": system, "status": status})


def _tools(knowledge: Knowledge) -> Content:
    lists: dict[bool | None, list[str]] = {True: [], False: [], None: []}
    for name in sorted({*USUAL_TOOLS, *knowledge.things["tool"]}):
        lists[knowledge.fields("tool", name).get("available")].append(name)
    tools = sorted(knowledge.things["tool"].items())
    modules = [f"{name}: {it.fields['module']}" for name, it in tools if "module" in it.fields]
    usual = {"explored": lists[True], "unavailable": lists[False], "unknown": lists[None]}
    return usual | _present({"after_module_load": modules})


def _directories(knowledge: Knowledge, directories: list[KeyDirectory]) -> Content:
    lists: Content = {"explored": [], "partial": [], "unknown": [], "skipped": []}
    places, unreadable = knowledge.survey.places, []
    for each in directories:
        if each.state == "unknown" and places[each.path].fields.get("coverage") == "unreadable":
            unreadable.append({"path": each.path, "note": each.reason})
            continue
        item = {"path": each.path, "files": each.files, "note": each.reason}
        if each.state == "explored":
            item["last_explored"] = each.last_explored
        lists[each.state].append(each.path if each.state == "unknown" else _present(item))
    rare = {
        "unreadable": unreadable,
        "skipped": lists.pop("skipped"),
        "missing": sorted(knowledge.survey.missing),
        "excluded": knowledge.config.excluded_directories,
    }
    return lists | _present(rare)


def _trees(knowledge: Knowledge) -> Content:
    lists: Content = {"explored_trees": [], "unknown_trees": []}
    for name, known in sorted(knowledge.things["tree"].items()):
        lists.setdefault(f"{known.fields.get('state', 'unknown')}_trees", []).append(name)
    trees = sorted((name, known.fields) for name, known in knowledge.things["tree"].items())
    rare = {
        "reasons": [f"{name}: {fields['reason']}" for name, fields in trees if "reason" in fields],
        "shots": [
            "{0}: {shot_count:,} from {first_shot} to {last_shot}".format(name, **fields)
            for name, fields in trees
            if "shot_count" in fields
        ],
        "named_only_by_scripts": len(knowledge.script_trees - knowledge.things["tree"].keys())
        or None,
    }
    return lists | _present(rare)


def _signals(knowledge: Knowledge) -> Content:
    listed = [
        {"tree": tree, "signals": knowledge.fields("tree", tree).get("signal_count")}
        | {"shots": shots if len(shots) < 6 else f"{len(shots)} from {shots[0]} to {shots[-1]}"}
        for tree in sorted({listing.tree for listing in knowledge.tree_listings})
        if (shots := knowledge.listed_shots(tree))
    ]
    described = [
        _present(
            {"path": known.fields.get("path", written(key))}
            | {name: known.fields.get(name) for name in ("units", "description")}
        )
        for key, known in sorted(knowledge.things["signal"].items())
    ]
    return _present({"listed": listed, "described": described})


def _next(knowledge: Knowledge, free: list[KeyDirectory]) -> list[str]:
    """A first probe, then what was named and never seen, what was left over, and trees."""
    places = knowledge.survey.places
    open_ones = [
        each
        for each in free
        if each.state in ("unknown", "partial")
        and places[each.path].fields.get("coverage") != "unreadable"
        and (each.state == "unknown" or places[each.path].fields.get("coverage") != "whole")
    ]
    open_ones.sort(key=lambda each: (not places[each.path].named, each.state != "unknown"))
    steps = [] if knowledge.fields("environment") else ["probe"]
    trees = _unlisted_trees(knowledge)
    for each in open_ones[: MAX_NEXT - len(steps) - min(len(trees), MAX_NEXT // 3)]:
        is_glob = is_pattern(each.path) and not places[each.path].scanned
        steps.append(f"scan {'the matches of ' if is_glob else ''}{each.path}")
    return [*steps, *(f"signals {tree}" for tree in trees)][:MAX_NEXT]


def _unlisted_trees(knowledge: Knowledge) -> list[str]:
    """Those that failed to open come last, and before them the subtrees, which a parent lists."""
    listed = {listing.tree for listing in knowledge.tree_listings}
    ranked = [
        ("reason" in known.fields, "parent" in known.fields, name)
        for name, known in knowledge.things["tree"].items()
        if name not in listed and known.fields.get("state") != "skipped"
    ]
    return [name for _, _, name in sorted(ranked)]
