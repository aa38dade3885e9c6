"""Records a facility's operating system, Python, tools and MDSplus trees."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codex.errors import UsageError
from codex.settings import Settings
from codex.sources.facilities.config import Config
from codex.sources.facilities.exploring import mdsplus
from codex.sources.facilities.exploring.artifacts import (
    environment_artifact,
    tools_artifact,
    trees_artifact,
)
from codex.sources.facilities.exploring.commands import DROPPED, RemoteCommands
from codex.sources.facilities.exploring.errors import RemoteError
from codex.sources.facilities.exploring.records import now
from codex.sources.facilities.exploring.tools import (
    COMPILERS,
    MODULES_OF_TOOL,
    USUAL_TOOLS,
    VERSIONED_TOOLS,
)
from codex.sources.facilities.facts import Fact, Step
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.values import package_key
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress

_TOOL_NAME = re.compile(r"\w[\w.+-]{0,99}")
_VERSION = re.compile(r"\d+(?:\.\d+)+")
_DISTRIBUTION = re.compile(r"(\w[\w.]*?)(?:-(\d[^-]*?)(?:-.*)?)?\.(?:dist-info|egg-info|egg)")
_MODULE = re.compile(r"(\w[\w.+-]*(?:/[\w.+-]+)*)(?:\(.*\))?")
_ABSENT = {"available": False}

Lines = dict[str, list[list[str]]]


@dataclass(frozen=True)
class Probed:
    """What the probe saw, in the shapes of the artifacts."""

    exploration: str
    environment: dict[str, Any]
    tools: list[dict[str, Any]]
    trees: list[dict[str, Any]]


def probe(
    settings: Settings,
    facility_id: str,
    *,
    explorer: str | None = None,
    tools: Iterable[str] = (),
    timeout: float | None = None,
    progress: Progress = SILENT,
) -> Answer[Probed]:
    """Look for the usual tools, those already known, and `tools`. `finish` keeps the result."""
    wanted = list(tools)
    if wrong := [name for name in wanted if not _TOOL_NAME.fullmatch(name)]:
        raise UsageError(f"`{wrong[0]}` is not the name of a program")
    work = RemoteCommands(settings, facility_id, explorer, timeout)
    known = work.store.knowledge()
    names = sorted(filter(_TOOL_NAME.fullmatch, {*USUAL_TOOLS, *known.things["tool"], *wanted}))
    script = (
        f"tools={shlex.quote(' '.join(names))}\n"
        f"versioned='{' '.join(VERSIONED_TOOLS)}'\n"
        + Path(__file__).with_name("probe.sh").read_text()
    )
    with progress.task("Probing the environment"):
        result = work.execute("probe: environment and tools", script, prepare=True)
    lines = _lines(result.stdout)
    if result.ending == "dropped" or not lines["os"]:
        cause = DROPPED if result.ending == "dropped" else "check `setup_commands` and --timeout"
        cause = "; ".join(result.setup_failures) or cause
        raise RemoteError(f"the probe did not end, and nothing was recorded: {cause}")
    warnings = [] if lines["end"] else ["the probe ran out of time: raise --timeout"]
    sound = not result.setup_failures
    warnings += (f"{each}; so nothing is recorded as absent" for each in result.setup_failures)
    found = _respecting_explorers(_tools(lines, sound), known, warnings)
    steps = [Step(now(), [*_environment(lines, known, sound), *found, *_packages(lines)])]
    work.keep(steps[0])
    if lines["end"]:
        with progress.task("Probing MDSplus trees"):
            steps.append(Step(now(), list(_trees(work, known, lines, sound, warnings))))
        work.keep(steps[1])

    visit = work.store.visit_of(work.lease, "finished")
    visit.steps = steps
    seen = Knowledge(known.site, Config(known.config.id), [visit])
    probed = Probed(
        work.lease.id,
        environment_artifact(seen),
        tools_artifact(seen)["tools"],
        trees_artifact(seen)["mdsplus"]["trees"],
    )
    return Answer(probed, tuple(warnings), complete=sound and bool(lines["end"]))


def _lines(output: str) -> Lines:
    lines: Lines = defaultdict(list)
    for line in output.split("\n")[:-1]:
        kind, *fields = line.split("\t")
        if len(fields) == 3:
            lines[kind].append(fields)
    return lines


def _environment(lines: Lines, known: Knowledge, sound: bool) -> Iterator[Fact]:
    name, version, kernel = lines["os"][0]
    fields: dict[str, Any] = {"os_name": name, "os_version": version or None, "kernel": kernel}
    tools = {tool: (path, _version(said)) for tool, path, said in lines["tool"]}
    python = tools.get("python3") or tools.get("python")
    # After a failed set-up, the Python on the path may not be the one that people use.
    settled = not sound and "python_path" in known.fields("environment")
    if (python and not settled) or (sound and lines["end"]):
        fields["python_path"], fields["python_version"] = python or (None, None)
    if lines["end"] and sound:
        kind, loaded, _ = lines["modules"][0] if lines["modules"] else (None, "", "")
        modules = list(filter(None, loaded.split(":")))
        fields["module_system"] = {"available": bool(kind), "loaded_modules": modules}
        fields["module_system"] |= {"type": kind} if kind else {}
    yield Fact("environment", "", fields)


def _tools(lines: Lines, sound: bool) -> Iterator[Fact]:
    for name, path, said in lines["tool"]:
        fields: dict[str, Any] = {"available": True, "path": path if path.startswith("/") else None}
        fields["module"] = None
        fields |= {"version": _version(said)} if name in VERSIONED_TOOLS else {}
        yield Fact("tool", name, fields | ({"category": "compiler"} if name in COMPILERS else {}))
    modules = _modules(lines)
    for name, _, _ in lines["absent"]:
        names = (name.lower(), *MODULES_OF_TOOL.get(name, ()))
        if module := next((modules[each] for each in names if each in modules), None):
            yield Fact("tool", name, {"available": True, "module": module})
        elif name == "module" and lines["modules"]:
            yield Fact("tool", name, {"available": True})
        elif sound and lines["end"]:
            yield Fact("tool", name, dict.fromkeys(("path", "version", "module")) | _ABSENT)


def _modules(lines: Lines) -> dict[str, str]:
    """What `module avail` offers under each name, the default where one is marked."""
    found: dict[str, str] = {}
    for word, _, _ in sorted(lines["offered"], key=lambda fields: "(default)" in fields[0]):
        if module := _MODULE.fullmatch(word):
            parts = module[1].lower().split("/")
            for name in parts[:-1][-1:] or parts:  # Also `apps/matlab/R2023a`.
                found[name] = module[1]
    return found


def _respecting_explorers(
    tools: Iterable[Fact], known: Knowledge, warnings: list[str]
) -> Iterator[Fact]:
    """An explorer's word stands while the probe sees only what it saw before, or nothing."""
    probed: dict[str, bool] = {}
    said: dict[str, bool] = {}
    for visit in known.visits:
        for step in visit.steps:
            is_account = visit.outcome == "finished" and step.at == visit.finished_at
            for fact in step.facts:
                if fact.kind == "tool" and (fact.retracted or "available" in fact.fields):
                    said.pop(fact.key, None)
                    if not fact.retracted:
                        (said if is_account else probed)[fact.key] = fact.fields["available"]
    for fact in tools:
        seen = fact.fields["available"]
        if said.get(fact.key, seen) != seen and (not seen or probed.get(fact.key)):
            warnings.append(
                f"the probe {'found' if seen else 'did not find'} `{fact.key}`, but an explorer "
                f"said otherwise, which stands; to undo that, forget `tool:{fact.key}`"
            )
        else:
            yield fact


def _packages(lines: Lines) -> Iterator[Fact]:
    found: dict[str, dict[str, Any]] = {}
    for entry, _, _ in lines["package"]:  # In the order of Python's search path.
        if parts := _DISTRIBUTION.fullmatch(entry):
            fields = {"name": parts[1], "available": True, "version": parts[2]}
            found.setdefault(package_key(parts[1]), fields)
        elif entry == "MDSplus":
            found.setdefault("mdsplus", {"name": entry, "available": True})
    yield from (Fact("package", key, fields) for key, fields in found.items())


def _version(said: str) -> str | None:
    found = _VERSION.search(re.sub(r"\(.*?\)", "", said))
    return found[0] if found else None


def _trees(
    work: RemoteCommands, known: Knowledge, lines: Lines, sound: bool, warnings: list[str]
) -> Iterator[Fact]:
    variables = {name: value for name, value, _ in lines["variable"]}
    servers = mdsplus.servers(variables)
    found = set(servers)
    if script := mdsplus.finding_script(variables):
        result = work.execute("probe: MDSplus tree files", script)
        found |= mdsplus.found_trees(result.stdout)
        if result.ending != "exited":
            warnings.append("the search for tree files did not end, so trees may be missing")
    can_count = any(name == "mdstcl" for name, _, _ in lines["tool"])
    if found or can_count:
        yield Fact("mdsplus", "", {"available": True})
    named = {*known.things["tree"], *known.script_trees} if can_count else set()
    declared = set(filter(mdsplus.TREE_NAME.fullmatch, named))
    stalled = False
    for tree in sorted(found | declared):
        before = known.fields("tree", tree).get("state")
        if before == "skipped":
            continue
        fields: dict[str, Any] = {"server": servers[tree]} if tree in servers else {}
        count = mdsplus.Count(None, "mdstcl stopped answering" if stalled else None)
        for shots in known.config.shots_of(tree) if can_count and not stalled else ():
            script = mdsplus.counting_script(tree, shots[-1])
            title = f"probe: signals of {tree}"
            result = work.execute(title, script, log_output=False, prepare=True)
            stalled = result.ending != "exited"  # Or each further tree would take as long.
            count = mdsplus.signal_count("" if stalled else result.stdout, result.stderr)
            if stalled or count.failure is None:
                break
        if count.failure is None:
            fields |= {"state": "explored", "reason": None}
            fields |= {} if count.signals is None else {"signal_count": count.signals}
        elif tree not in found and tree not in known.things["tree"]:
            continue  # A script for another machine opens it.
        else:
            warnings.append(f"the signals of `{tree}` are not counted: {count.failure}")
            if before == "explored" or not sound:
                continue
            fields |= {"state": "partial" if tree in found else "unknown", "reason": count.failure}
        yield Fact("tree", tree, fields)
