"""Typed artifacts: the newest facts by subject, in the shapes that `finish` takes."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from codex.errors import NotFoundError
from codex.settings import Settings
from codex.sources.facilities.exploring.directories import summary
from codex.sources.facilities.exploring.records import FacilityRecords, to_the_second, write_json
from codex.sources.facilities.facts import FORMAT_VERSION, Fact, Visit
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.layout import LISTINGS
from codex.sources.signals.names import written
from codex.support.answer import Answer

MAX_DIRECTORIES = 1000

Content = dict[str, Any]

_OTHER_NAMES = {"filesystem": "directories", "data": "mdsplus_trees", "cli_tools": "tools"}
_DATA_KEYS = ("hdf5", "netcdf", "data_formats", "shot_ranges")
_ARTIFACT_OF_KEY = {"statistics": "directories"} | dict.fromkeys(_DATA_KEYS, "mdsplus_trees")
_ARTIFACT_OF_KIND = {
    "environment": "environment",
    "package": "environment",
    "tool": "tools",
    "path": "directories",
    "tree": "mdsplus_trees",
    "mdsplus": "mdsplus_trees",
    "signal": "signals",
}


@dataclass(frozen=True)
class ArtifactSummary:
    name: str
    explored_at: str | None
    """None when it comes only from the `knowledge:` section."""
    explorations: tuple[str, ...]


@dataclass(frozen=True)
class Artifacts:
    facility: str
    artifacts: tuple[ArtifactSummary, ...]


def artifacts(settings: Settings, facility_id: str) -> Answer[Artifacts]:
    """The artifacts that something has been observed for."""
    knowledge = FacilityRecords.of(settings, facility_id).knowledge()
    return Answer(Artifacts(knowledge.config.id, index(knowledge)), knowledge.warnings)


def artifact(settings: Settings, facility_id: str, name: str) -> Answer[Content]:
    store = FacilityRecords.of(settings, facility_id)
    knowledge = store.knowledge()
    wanted, present = name.lower().removesuffix(".json"), index(knowledge)
    for found in present:
        if found.name == _OTHER_NAMES.get(wanted, wanted):
            return Answer(_content(knowledge, found), knowledge.warnings)
    names = ", ".join(found.name for found in present) or "none yet"
    raise NotFoundError(f"`{store.config.id}` has no artifact `{name}`; it has: {names}")


def write_artifacts(knowledge: Knowledge) -> None:
    for found in index(knowledge):
        path = knowledge.site.folder / "artifacts" / f"{found.name}.json"
        write_json(path, _content(knowledge, found))


def artifact_of(fact: Fact) -> str:
    if fact.kind == "extra":
        return _ARTIFACT_OF_KEY.get(fact.key, "notes")
    return _ARTIFACT_OF_KIND.get(fact.kind, "notes")


def artifacts_of(visit: Visit) -> tuple[str, ...]:
    names = {artifact_of(fact) for step in visit.steps for fact in step.facts}
    names |= {"directories" for step in visit.steps if step.listing}
    return tuple(name for name in _BUILDERS if name in names)


def index(knowledge: Knowledge) -> tuple[ArtifactSummary, ...]:
    makers: dict[str, list[Visit]] = {artifact_of(fact): [] for fact in knowledge.config.observed}
    for visit in knowledge.visits:
        for name in artifacts_of(visit):
            makers.setdefault(name, []).append(visit)
    return tuple(
        ArtifactSummary(
            name,
            to_the_second(makers[name][-1].finished_at) if makers[name] else None,
            tuple(visit.id for visit in makers[name]),
        )
        for name in _BUILDERS
        if name in makers
    )


def environment_artifact(knowledge: Knowledge) -> Content:
    fields = knowledge.fields("environment")
    more = fields.get("more", {})
    packages = [
        package_text(known.fields)
        for _, known in sorted(knowledge.things["package"].items())
        if known.fields.get("available")
    ]
    python = {"version": fields.get("python_version"), "path": fields.get("python_path")}
    system = {"name": fields.get("os_name"), "version": fields.get("os_version")}
    tools = _rows(knowledge, "tool")
    return {
        "python": python | {"packages": packages} | more.get("python", {}),
        "os": system | {"kernel": fields.get("kernel")} | more.get("os", {}),
        "compilers": [tool for tool in tools if tool.get("category") == "compiler"],
        "module_system": fields.get("module_system"),
        "notes": fields.get("notes", []),
    }


def tools_artifact(knowledge: Knowledge) -> Content:
    return {"tools": _rows(knowledge, "tool", available=None)}


def trees_artifact(knowledge: Knowledge) -> Content:
    trees = _rows(knowledge, "tree", state="unknown", signal_count=None)
    return {"mdsplus": _flat(knowledge.fields("mdsplus")) | {"trees": trees}}


def _signals_artifact(knowledge: Knowledge) -> Content:
    """Those that findings describe. The nodes of trees stay in their listings."""
    described = sorted(knowledge.things["signal"].items())
    return {"signals": [{"path": written(key)} | _flat(known.fields) for key, known in described]}


def package_text(fields: Content) -> str:
    version = f"=={fields['version']}" if fields.get("version") else ""
    notes = f" ({'; '.join(fields['notes'])})" if fields.get("notes") else ""
    return f"{fields['name']}{version}{notes}"


def _directories_artifact(knowledge: Knowledge) -> Content:
    survey = knowledge.survey
    directories = summary(survey)
    shown = ("purpose", "path_type", "entry_type", "size_bytes", "symlink_target", "notes")
    important = [
        {"path": path} | {key: place.fields[key] for key in shown if key in place.fields}
        for path, place in sorted(survey.places.items())
        if place.fields.get("reported")
    ]
    steps = (step for visit in knowledge.visits for step in visit.steps if step.listing)
    return {
        "important_paths": important[:MAX_DIRECTORIES],
        "survey": {
            "directories": [asdict(directory) for directory in directories[:MAX_DIRECTORIES]],
            "left_out": sum(
                max(0, len(each) - MAX_DIRECTORIES) for each in (important, directories)
            ),
            "missing": sorted(survey.missing),
            "listings": [{"path": s.root, "file": f"{LISTINGS}/{s.listing}"} for s in steps],
        },
    }


def _rows(knowledge: Knowledge, kind: Any, **defaults: Any) -> list[Content]:
    things = sorted(knowledge.things[kind].items())
    return [{"name": name} | defaults | _flat(known.fields) for name, known in things]


def _flat(fields: Content) -> Content:
    more: Content = fields.get("more", {})
    return more | {key: value for key, value in fields.items() if key != "more"}


def _content(knowledge: Knowledge, found: ArtifactSummary) -> Content:
    content = _BUILDERS[found.name](knowledge)
    for key, known in knowledge.things["extra"].items():
        if _ARTIFACT_OF_KEY.get(key, "notes") == found.name:
            content[key] = known.fields.get("value")
    content["notes"] = content.get("notes", []) + [
        note
        for note, known in knowledge.things["note"].items()
        if found.name in ("notes", *known.fields.get("artifacts", ()))
    ]
    stamp = {"format_version": FORMAT_VERSION, "facility": knowledge.config.id}
    return stamp | {"explored_at": found.explored_at, "explorations": found.explorations} | content


_BUILDERS: dict[str, Callable[[Knowledge], Content]] = {
    "environment": environment_artifact,
    "tools": tools_artifact,
    "directories": _directories_artifact,
    "mdsplus_trees": trees_artifact,
    "signals": _signals_artifact,
    "notes": lambda knowledge: {},
}
