"""Lists the nodes of an MDSplus tree, from its files or through `mdstcl`. Nothing is evaluated."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from codex.errors import NotFoundError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring import mdsplus, tree_files
from codex.sources.facilities.exploring.commands import RemoteCommands
from codex.sources.facilities.exploring.errors import RemoteError
from codex.sources.facilities.exploring.records import now
from codex.sources.facilities.facts import Fact, Step, write_lines
from codex.sources.facilities.layout import LISTINGS
from codex.sources.signals import mdstcl, tree_file
from codex.sources.signals.names import node_key
from codex.sources.signals.nodes import MODEL, Node, full_path
from codex.support.answer import Answer
from codex.support.progress import SILENT, Progress

MAX_SHOTS = 1000
MAX_NODES = 5_000_000

_SURROUNDINGS = "env | grep -i '^[a-z0-9_]*_path='; command -v mdstcl >/dev/null && echo mdstcl"
_MAX_FOLDERS = 200


@dataclass(frozen=True, slots=True)
class ListedSignal:
    path: str
    """From the top of the tree that was asked for."""
    usage: str | None
    tags: tuple[str, ...]
    has_data: bool | None
    """In any of the shots. None where mdstcl made the listing, which does not tell."""


@dataclass(frozen=True)
class ListedSignals:
    signals: tuple[ListedSignal, ...]


class _Structure(NamedTuple):
    shots: list[int]
    nodes: list[Node]


def signals(
    settings: Settings,
    facility_id: str,
    tree: str,
    *,
    shots: Iterable[int] = (),
    explorer: str | None = None,
    timeout: float | None = None,
    progress: Progress = SILENT,
) -> Answer[ListedSignals]:
    """List `tree` with its subtrees, in these shots or else the configured ones."""
    name, asked = tree.removeprefix("tree:").rpartition("#")[2].lower(), sorted(set(shots))
    if not mdsplus.TREE_NAME.fullmatch(name):
        raise UsageError(f"`{tree[:100]}` is not the name of a tree")
    if len(asked) > MAX_SHOTS or not all(shot == MODEL or 0 < shot < 2**31 for shot in asked):
        raise UsageError(f"give at most {MAX_SHOTS:,} shots, each above 0, or -1 for the model")
    work = RemoteCommands(settings, facility_id, explorer, timeout)
    lister = _Lister(work)
    choices = [asked] if asked else work.store.config.shots_of(name)
    with progress.task(f"Listing {name}"):
        lister.list_first_of(name, choices)
        lister.list_subtrees()
    listed = tuple(
        ListedSignal(full_path(name, names), node.usage, node.tags, node.has_data)
        for names, node in lister.below(name)
    )
    lister.keep()
    return Answer(ListedSignals(listed), tuple(dict.fromkeys(lister.warnings)), lister.complete)


class _Lister:
    def __init__(self, work: RemoteCommands) -> None:
        self._work = work
        self._known = work.store.knowledge(work.store.visit_of(work.lease, "finished"))
        result = work.complete("signals: find MDSplus", _SURROUNDINGS, prepare=True)
        lines = result.stdout.splitlines()
        pairs = (line.partition("=") for line in lines if "=" in line)
        self._variables = {variable.lower(): value for variable, _, value in pairs}
        self._has_mdstcl = "mdstcl" in lines
        self._setup_failures = result.setup_failures
        self._structures: dict[str, list[_Structure]] = defaultdict(list)
        self._tried: set[tuple[str, int]] = set()
        self._merged: dict[str, dict[str, Node]] = {}
        self._walked = 0
        self.warnings = list(result.setup_failures)
        self.complete = not result.setup_failures

    def list_first_of(self, tree: str, choices: list[list[int]]) -> None:
        """Each choice is a set of shots, and the first with any that opens is taken."""
        missed: dict[int, str] = {}
        for shots in choices:
            failures = self._list(tree, shots, may_ask=True)
            missed |= failures
            if self._structures[tree]:
                self.complete &= not failures
                self.warnings += (f"`{tree}` is not listed {each}" for each in _causes(missed))
                return
        causes = "; ".join((*self._setup_failures, *_causes(missed)))
        raise NotFoundError(f"`{tree}` cannot be listed: {causes}")

    def list_subtrees(self) -> None:
        served = mdsplus.servers(self._variables)
        while wanted := self._unlisted_subtrees():
            for tree, shots in sorted(wanted.items()):
                may_ask = tree in served or mdsplus.has_default_server(self._variables)
                missed = self._list(tree, sorted(shots), may_ask=may_ask)
                self.warnings += (
                    f"the subtree `{tree}` is not listed {each}" for each in _causes(missed)
                )

    def below(self, tree: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Node]]:
        """Every node under the top of `tree`, in any shot, with its names from there."""
        for node in self._nodes(tree).values():
            if not node.names:
                continue
            self._walked += 1
            if self._walked > MAX_NODES:  # Subtrees that hold each other multiply.
                raise UsageError(f"`{tree}` has more than the limit of {MAX_NODES:,} nodes")
            subtree = node.subtree
            if subtree is None or subtree in (tree, *above):
                yield node.names, node
                continue
            top = self._nodes(subtree).get(node_key(subtree, ""))
            yield node.names, replace(node, tags=node.tags + top.tags) if top else node
            for names, inner in self.below(subtree, (*above, tree)):
                yield node.names + names, inner

    def keep(self) -> None:
        steps, work = [], self._work
        facts = {tree: Fact("tree", tree, {}) for tree, each in self._structures.items() if each}
        for tree, fact in list(facts.items()):
            self._walked = 0
            count = sum(node.usage == "signal" for _, node in self.below(tree))
            fact.fields |= {"state": "explored", "reason": None, "signal_count": count}
            for subtree in {node.subtree for node in self._nodes(tree).values()} - {None, tree}:
                inner = facts.setdefault(str(subtree), Fact("tree", str(subtree), {}))
                inner.fields["parent"] = tree
            for shots, nodes in sorted(self._structures[tree], key=lambda each: max(each.shots)):
                name = f"{work.lease.id}.{os.urandom(4).hex()}.jsonl.gz"
                write_lines(work.store.folder / LISTINGS / name, nodes)
                steps.append(Step(now(), nodes=name, tree=tree, shots=sorted(shots)))
        work.keep(*steps, Step(now(), list(facts.values())))

    def _nodes(self, tree: str) -> dict[str, Node]:
        """Those of all its shots. The highest shot decides how a node is spelled."""
        if tree not in self._merged:
            merged = self._merged[tree] = {}
            structures = self._structures.get(tree, [])
            for structure in sorted(structures, key=lambda each: -max(each.shots)):
                for node in structure.nodes:
                    key = node_key(tree, node.names)
                    if key in merged:
                        merged[key] = replace(merged[key])  # What is stored stays as it was.
                        merged[key].absorb(node)
                    else:
                        merged[key] = node
        return self._merged[tree]

    def _unlisted_subtrees(self) -> dict[str, set[int]]:
        wanted = defaultdict(set)
        for shots, nodes in (each for listed in self._structures.values() for each in listed):
            for subtree in filter(None, (node.subtree for node in nodes)):
                for shot in shots:
                    if (subtree, shot) not in self._tried:
                        wanted[subtree].add(shot)
        return wanted

    def _list(self, tree: str, shots: list[int], *, may_ask: bool) -> dict[int, str]:
        """Gives the cause for each shot that could not be listed."""
        shots = [shot for shot in shots if (tree, shot) not in self._tried]
        self._tried.update((tree, shot) for shot in shots)
        if not mdsplus.TREE_NAME.fullmatch(tree):
            return dict.fromkeys(shots, "that is not the name of a tree")
        folders = self._known.survey.folders_of(tree, shots)[:_MAX_FOLDERS]
        found = tree_files.locate(self._work, tree, shots, self._variables, folders)
        self._read(tree, found)
        missed = {}
        for shot in sorted(set(shots) - {files.shot for files in found}):
            cause: str | None = f"no readable file is where `{tree}_path` or the default points"
            if may_ask:
                cause = self._ask(tree, shot) if self._has_mdstcl else f"{cause}, and no mdstcl"
            if cause:
                missed[shot] = cause
        return missed

    def _read(self, tree: str, found: list[tree_files.ShotFiles]) -> None:
        alike = defaultdict(list)
        for files in found:
            alike[files.structure].append(files)
        for group in alike.values():
            file = f"{group[0].stem}.tree"
            nodes = tree_file.read_tree(tree_files.fetch(self._work, file), file)
            for checksum, stem in {each.characteristics: each.stem for each in group}.items():
                file = f"{stem}.characteristics"
                if checksum:
                    tree_file.note_data(nodes, tree_files.fetch(self._work, file), file)
                else:
                    self.warnings.append(f"{file} cannot be read, so its data is not known")
            self._add(tree, [files.shot for files in group], list(nodes.values()))

    def _ask(self, tree: str, shot: int) -> str | None:
        """Gives the cause of a failure."""
        commands = (mdstcl.ALL_NODES, mdstcl.TAGS, *mdstcl.BY_USAGE)
        scripts = {command: mdsplus.asking(tree, shot, command) for command in commands}
        title = f"signals: list {tree} with mdstcl, shot {shot}"
        outputs, stderr = tree_files.fetch_outputs(self._work, title, scripts)
        if cause := mdstcl.failure(outputs[mdstcl.ALL_NODES], stderr):
            return cause
        listed = mdstcl.read_listings(tree, outputs)
        if listed is None:
            raise RemoteError(f"mdstcl's listing of `{tree}` does not add up to its own total")
        if listed.unplaced:
            self.complete = False
            self.warnings.append(
                f"{listed.unplaced:,} nodes of `{tree}` are left out: they lie below tags, and "
                f"`{mdstcl.TAGS}` did not say where those are"
            )
        for owner, nodes in listed.trees.items():
            if owner == tree or (owner, shot) not in self._tried:
                self._tried.add((owner, shot))
                self._add(owner, [shot], nodes)
        return None

    def _add(self, tree: str, shots: list[int], nodes: list[Node]) -> None:
        for structure in self._structures[tree]:
            if structure.nodes == nodes:
                structure.shots.extend(shots)
                return
        self._structures[tree].append(_Structure(shots, nodes))


def _causes(missed: dict[int, str]) -> Iterator[str]:
    by_cause = defaultdict(list)
    for shot, cause in missed.items():
        by_cause[cause].append("the model" if shot == MODEL else f"shot {shot}")
    for cause, shots in by_cause.items():
        more = f" and {len(shots) - 5:,} more" if len(shots) > 5 else ""
        yield f"for {', '.join(shots[:5])}{more}: {cause}"
