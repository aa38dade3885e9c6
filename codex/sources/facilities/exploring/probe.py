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
from codex.sources.facilities.exploring.tools import COMPILERS, USUAL_TOOLS, VERSIONED_TOOLS
from codex.sources.facilities.facts import Fact, Step
from codex.sources.facilities.knowledge import Knowledge
from codex.sources.facilities.values import package_key
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress

_TOOL_NAME = re.compile(r"\w[\w.+-]{0,99}")
_VERSION = re.compile(r"\d+(?:\.\d+)+")
_DISTRIBUTION = re.compile(r"(\w[\w.]*?)(?:-(\d[^-]*?)(?:-.*)?)?\.(?:dist-info|egg-info|egg)")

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
        f"{_setup(known.config)}tools={shlex.quote(' '.join(names))}\n"
        f"versioned='{' '.join(VERSIONED_TOOLS)}'\n"
        + Path(__file__).with_name("probe.sh").read_text()
    )
    with progress.task("Probing the environment"):
        result = work.execute("probe: environment and tools", script)
    lines = _lines(result.stdout)
    if result.ending == "dropped" or not lines["os"]:
        cause = DROPPED if result.ending == "dropped" else "check `setup_commands` and --timeout"
        raise RemoteError(f"the probe did not end, and nothing was recorded: {cause}")
    warnings = [] if lines["end"] else ["the probe ran out of time: raise --timeout"]
    steps = [Step(now(), [*_environment(lines), *_tools(lines), *_packages(lines)])]
    work.keep(steps[0])
    if lines["end"]:
        with progress.task("Probing MDSplus trees"):
            steps.append(Step(now(), list(_trees(work, known, lines, warnings))))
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
    return Answer(probed, tuple(warnings), complete=bool(lines["end"]))


def _setup(config: Config) -> str:
    commands = (
        f"eval {shlex.quote(command)} >/dev/null 2>&1\n" for command in config.setup_commands
    )
    return "command -v source >/dev/null || alias source=.\n" + "".join(commands)


def _lines(output: str) -> Lines:
    lines: Lines = defaultdict(list)
    for line in output.split("\n")[:-1]:
        kind, *fields = line.split("\t")
        if len(fields) == 3:
            lines[kind].append(fields)
    return lines


def _environment(lines: Lines) -> Iterator[Fact]:
    name, version, kernel = lines["os"][0]
    fields: dict[str, Any] = {"os_name": name, "os_version": version or None, "kernel": kernel}
    tools = {tool: (path, _version(said)) for tool, path, said in lines["tool"]}
    python = tools.get("python3") or tools.get("python")
    if python or lines["end"]:
        fields["python_path"], fields["python_version"] = python or (None, None)
    if lines["end"]:
        kind, loaded, _ = lines["modules"][0] if lines["modules"] else (None, "", "")
        modules = list(filter(None, loaded.split(":")))
        fields["module_system"] = {"available": bool(kind), "loaded_modules": modules}
        fields["module_system"] |= {"type": kind} if kind else {}
    yield Fact("environment", "", fields)


def _tools(lines: Lines) -> Iterator[Fact]:
    for name, path, said in lines["tool"]:
        fields = {"available": True, "path": path if path.startswith("/") else None}
        fields |= {"version": _version(said)} if name in VERSIONED_TOOLS else {}
        yield Fact("tool", name, fields | ({"category": "compiler"} if name in COMPILERS else {}))
    for name, _, _ in lines["absent"]:
        # `module` is a function of the login shell, which a script does not inherit.
        available = name == "module" and bool(lines["modules"])
        yield Fact("tool", name, {"available": available, "path": None, "version": None})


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
    work: RemoteCommands, known: Knowledge, lines: Lines, warnings: list[str]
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
    declared = (
        set(filter(mdsplus.TREE_NAME.fullmatch, known.things["tree"])) if can_count else set()
    )
    stalled = False
    for tree in sorted(found | declared):
        before = known.fields("tree", tree).get("state")
        if before == "skipped":
            continue
        fields: dict[str, Any] = {"server": servers[tree]} if tree in servers else {}
        count = mdsplus.Count(None, "mdstcl stopped answering" if stalled else None)
        if can_count and not stalled:
            script = _setup(known.config) + mdsplus.counting_script(tree)
            result = work.execute(f"probe: signals of {tree}", script, log_output=False)
            stalled = result.ending != "exited"  # Or each further tree would take as long.
            count = mdsplus.signal_count("" if stalled else result.stdout, result.stderr)
        if count.failure is None:
            fields |= {"state": "explored", "reason": None}
            fields |= {} if count.signals is None else {"signal_count": count.signals}
        else:
            warnings.append(f"the signals of `{tree}` are not counted: {count.failure}")
            if before == "explored":
                continue
            fields |= {"state": "partial" if tree in found else "unknown", "reason": count.failure}
        yield Fact("tree", tree, fields)
