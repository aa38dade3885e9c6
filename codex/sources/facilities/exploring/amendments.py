"""Changes that need no exploration: skipping a path or tree, and retracting a fact."""

from dataclasses import replace

from codex.errors import NotFoundError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.closing import close, take_over
from codex.sources.facilities.exploring.errors import StateError
from codex.sources.facilities.exploring.exploration import NO_REASON, Closed, closed, discard
from codex.sources.facilities.exploring.names import explorer_name, given_path, storable
from codex.sources.facilities.exploring.records import FacilityRecords, new_id, now
from codex.sources.facilities.facts import Fact, Kind, Step, Visit
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.values import package_key, remote_path
from codex.sources.signals.names import resolve, tree_path
from codex.support.answer import Answer

_KINDS: dict[str, Kind] = {
    "tool": "tool",
    "package": "package",
    "tree": "tree",
    "signal": "signal",
    "path": "path",
    "note": "note",
    "key": "extra",
    "environment": "environment",
    "mdsplus": "mdsplus",
}


def skip(
    settings: Settings,
    facility_id: str,
    target: str,
    *,
    reason: str | None = None,
    explorer: str | None = None,
) -> Answer[Closed]:
    """Mark a path, or `tree:NAME`, as not worth exploring."""
    store = FacilityRecords.of(settings, facility_id)
    is_tree = target.startswith("tree:")
    path = None if is_tree else given_path(settings, store.config, target)
    leases = store.leases()
    for lease in leases:
        own = lease.explorer == explorer_name(explorer) or (explorer is None and len(leases) == 1)
        if own and path and lease.path == path:
            return discard(settings, facility_id, explorer=lease.explorer, reason=reason)
    reason, warnings = storable(reason or NO_REASON), tuple[str, ...]()
    with store.locked():
        knowledge = store.knowledge()
        if path is None:
            kind, key = _find(knowledge, target)
            state = knowledge.fields(kind, key).get("state")
        else:
            kind, key, state = "path", path, knowledge.survey.standing(path).state
        if state in ("explored", "skipped"):
            raise StateError(f"{key} is already {state}: `codex facility forget` it first")
        if path:
            explorer, own_id = _acting(store, explorer, path)
            warnings = take_over(store, path, own_id)
        fact = Fact(kind, key, {"state": "skipped", "reason": reason})
        visit = _amendment(fact, explorer, reason)
        knowledge, more = close(store, visit)
    return Answer(replace(closed(knowledge, visit), state="skipped"), warnings + more)


def forget(
    settings: Settings,
    facility_id: str,
    target: str,
    *,
    reason: str | None = None,
    explorer: str | None = None,
) -> Answer[Closed]:
    """Retract a fact, declared or observed. The history keeps it, and it can be observed again."""
    store = FacilityRecords.of(settings, facility_id)
    with store.locked():
        kind, key = _find(store.knowledge(), target)
        why = storable(f"forgot {target}" + (f": {reason}" if reason else ""))
        visit = _amendment(Fact(kind, key, retracted="forgotten"), explorer, why)
        knowledge, warnings = close(store, visit)
    return Answer(closed(knowledge, visit), warnings)


def _acting(
    store: FacilityRecords, explorer: str | None, path: str
) -> tuple[str | None, str | None]:
    """Who is skipping, and its exploration: an explorer may skip a part of its own path."""
    try:
        lease = store.lease_of(explorer)
    except StateError:
        return explorer, None
    return (lease.explorer, lease.id) if lease.overlap(path) else (explorer, None)


def _amendment(fact: Fact, explorer: str | None, reason: str) -> Visit:
    moment = now()
    return Visit(
        id=new_id(moment),
        explorer=explorer_name(explorer),
        path=fact.key if fact.kind == "path" else None,
        outcome="amended",
        reason=reason,
        started_at=moment,
        finished_at=moment,
        steps=[Step(moment, [fact])],
    )


def _find(knowledge: Knowledge, target: str) -> tuple[Kind, str]:
    """What `tool:rg`, `tool:epfl#rg`, `rg` or `/a/path` names."""
    target = storable(target)
    prefix, _, rest = target.partition(":")
    if prefix in _KINDS:
        kinds, name = [_KINDS[prefix]], rest.removeprefix(f"{knowledge.config.id}#")
    else:
        kinds, name = list(_KINDS.values()), target
    keys = {"tree": name.lower(), "package": package_key(name), "path": remote_path(name)}
    if "signal" in kinds:
        keys["signal"] = _reported_as(knowledge, name)
    if prefix in ("environment", "mdsplus"):
        keys[prefix] = ""
    found = [(kind, keys.get(kind, name)) for kind in kinds]
    found = [(kind, key) for kind, key in found if _is_known(knowledge, kind, key)]
    if len(found) > 1:
        words = [word for word, kind in _KINDS.items() if kind in dict(found)]
        raise UsageError(f"say which: {' or '.join(f'`{word}:{name}`' for word in words)}")
    if not found:
        raise NotFoundError(f"nothing is known of `{target}` at `{knowledge.config.id}`")
    return found[0]


def _reported_as(knowledge: Knowledge, name: str) -> str:
    """The key under which findings described a signal, which may have several names."""
    if tree_path(name) is None:
        return name.lower()
    wanted = resolve(name, knowledge.signals)
    same = (key for key in knowledge.things["signal"] if resolve(key, knowledge.signals) == wanted)
    return next(same, wanted)


def _is_known(knowledge: Knowledge, kind: Kind, key: str) -> bool:
    if kind != "path":
        return key in knowledge.things[kind] or (kind == "tree" and key in knowledge.script_trees)
    survey = knowledge.survey
    if key in survey.places or key in survey.missing:
        return True
    return key.startswith("/") and any(entry.path == key for entry, _ in survey.files())
