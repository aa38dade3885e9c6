"""Generated from codex/operations by `make generate`. Do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codex.api.base import Part
from codex.operations import branches as _branches
from codex.operations import chat as _chat
from codex.operations import checks as _checks
from codex.operations import data as _data
from codex.operations import database as _database
from codex.operations import entities as _entities
from codex.operations import facilities as _facilities
from codex.operations import graphs as _graphs
from codex.operations import impact as _impact
from codex.operations import search as _search
from codex.operations import setup as _setup
from codex.operations import tasks as _tasks
from codex.operations import teamwork as _teamwork

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Mapping
    from datetime import datetime
    from os import PathLike
    from threading import Event
    from typing import IO, Any, BinaryIO, Literal

    from codex.analysis.branches import BranchList
    from codex.analysis.callers import Callers
    from codex.analysis.checks.accepted import Recorded
    from codex.analysis.checks.run import CheckResult
    from codex.analysis.dispatch.explanation import Explanation
    from codex.analysis.dispatch.waves import Dispatch
    from codex.analysis.impact import Impact
    from codex.analysis.projects import Dropped, ProjectList, Pruned
    from codex.analysis.query import QueryResult
    from codex.analysis.resolution.results import Decision, Resolution
    from codex.analysis.search.retrieval import SearchResult
    from codex.analysis.show import Details
    from codex.analysis.status import Status
    from codex.analysis.teamwork.brief import Brief
    from codex.analysis.teamwork.claiming import Claimed, Done, Released
    from codex.analysis.teamwork.guard import Guarded
    from codex.analysis.trace import Trace
    from codex.analysis.watch.changes import WatchReport
    from codex.api.result import Result
    from codex.browser import Browser
    from codex.chat.conversations import ConversationList, Transcript
    from codex.chat.enrich.proposing import Enrichment
    from codex.chat.enrich.reviewing import Proposals
    from codex.database.doctor import Diagnosis
    from codex.database.local.manage import Environment, ServerLog, ServerStatus, Stopped
    from codex.model.document import Written
    from codex.operations._trust import Trust
    from codex.sources.facilities.exploring.artifacts import Artifacts
    from codex.sources.facilities.exploring.cache_import import Imported
    from codex.sources.facilities.exploring.commands import Ran
    from codex.sources.facilities.exploring.exploration import Closed, Opened
    from codex.sources.facilities.exploring.manifest import Manifest
    from codex.sources.facilities.exploring.probe import Probed
    from codex.sources.facilities.exploring.scan import Scanned
    from codex.sources.facilities.exploring.signals import ListedSignals
    from codex.sources.facilities.exploring.status import ExplorationHistory, FacilityStatus
    from codex.sources.graphs.named import GraphChange, GraphList, History, NamedGraph
    from codex.sources.graphs.pin import Pin
    from codex.sources.graphs.text import Context
    from codex.sync.report import SyncReport


class WorkspaceMethods(Part):
    def branches(
        self, *, branch: str | Iterable[str] = (), sync: bool = True
    ) -> Result[BranchList]:
        """List the branches at work, with their files and tasks, and an order to merge them in.

        branch: Count these refs as branches too, such as 'origin/agent/*'.
        """
        return self._result(_branches.branches(self._call(), branch=branch, sync=sync))

    def check(
        self,
        *types: str,
        archived: bool = False,
        now: datetime | str | None = None,
        branch: str | Iterable[str] = (),
        sync: bool = True,
    ) -> Result[CheckResult]:
        """Find collisions, cycles, stale work, broken links and drift.

        Each finding has its file, line and fix, and the gravest come first.

        types: Only these checks, such as file_contention. By default, all.
        archived: Check archived plans too.
        now: Measure staleness from this moment.
        branch: Count these refs as branches too, such as 'origin/agent/*'.
        """
        return self._result(
            _checks.check(
                self._call(), *types, archived=archived, now=now, branch=branch, sync=sync
            )
        )

    def ack(
        self,
        *findings: str,
        reason: str,
        by: str | None = None,
        types: str | Iterable[str] = (),
        archived: bool = False,
        sync: bool = True,
    ) -> Result[Recorded]:
        """Accept findings of `check`, with who and why. Commit the file that this writes.

        findings: The fingerprint that `check` prints in brackets, or an id or path, for all the findings that involve it.
        reason: Why it is acceptable.
        by: Who accepts it. By default, git's user.name.
        types: Only this check's findings.
        archived: Check archived plans too.
        """
        return self._result(
            _checks.ack(
                self._call(),
                *findings,
                reason=reason,
                by=by,
                types=types,
                archived=archived,
                sync=sync,
            )
        )

    def unack(self, *fingerprints: str) -> Result[Recorded]:
        """Withdraw the acks with these fingerprints."""
        return self._result(_checks.unack(self._call(), *fingerprints))

    def baseline(
        self,
        *types: str,
        prune: bool = False,
        archived: bool = False,
        now: datetime | str | None = None,
        sync: bool = True,
    ) -> Result[Recorded]:
        """Accept today's findings, so that only new ones fail `check`.

        Commit the file that this writes.

        types: Only these checks, such as file_contention. By default, all.
        prune: Only drop the findings that are fixed.
        archived: Check archived plans too.
        now: Measure staleness from this moment.
        """
        return self._result(
            _checks.baseline(
                self._call(), *types, prune=prune, archived=archived, now=now, sync=sync
            )
        )

    def watch(
        self,
        *checks: str,
        settle: float | None = None,
        file: str | PathLike[str] | None = None,
        webhook: str | None = None,
        approve: bool = False,
        stop: Event | None = None,
    ) -> Generator[Result[WatchReport], None, None]:
        """Report conflicts as they appear and clear, until it is stopped.

        checks: Only these checks, such as file_contention. By default, all.
        settle: The quiet time that ends a batch.
        file: Append each event to this file, as a line of JSON.
        webhook: Post each report to this address.
        approve: Allow the webhook in codex.toml, from now on.
        stop: Set it to end.
        """
        return self._results(
            _checks.watch(
                self._call(),
                *checks,
                settle=settle,
                file=file,
                webhook=webhook,
                approve=approve,
                stop=stop,
            )
        )

    def sync(self, *, rebuild: bool = False, take_over: bool = False) -> Result[SyncReport]:
        """Bring the graph up to date with the files. Every question does so too.

        rebuild: Read every source, and check every stored row.
        take_over: Make this checkout the project's owner.
        """
        return self._result(_data.sync(self._call(), rebuild=rebuild, take_over=take_over))

    def load(
        self,
        *files: str | PathLike[str] | IO[bytes],
        name: str | None = None,
        prefix: str | None = None,
        root: str | None = None,
        provider: str | None = None,
    ) -> Result[SyncReport]:
        """Add feeds or JSON-LD documents to the graph.

        Each is checked, and then copied to data/loaded/.

        files: A snapshot, stream events, SCIP, LSIF or JSON-LD, perhaps gzipped. - is stdin.
        name: Keep it under this name, replacing what has it.
        prefix: The sub-project that the feed's paths start at.
        root: Where the project was when the feed was made.
        provider: Whose events, or whose snapshot, these are.
        """
        return self._result(
            _data.load(self._call(), *files, name=name, prefix=prefix, root=root, provider=provider)
        )

    def unload(self, source: str | PathLike[str]) -> Result[SyncReport]:
        """Take a loaded feed out of the graph.

        source: The path that it was loaded from, its name in data/loaded/, or a stream's provider.
        """
        return self._result(_data.unload(self._call(), source))

    def export_graph(
        self, output: str | PathLike[str] | IO[bytes], *, public: bool = False, sync: bool = True
    ) -> Result[Written]:
        """Write the project as JSON-LD.

        output: Write to FILE, whole or not at all.
        public: Leave out facilities' hosts, paths and versions.
        """
        return self._result(_data.export_graph(self._call(), output, public=public, sync=sync))

    def convert(
        self, path: str | PathLike[str], output: str | PathLike[str] | IO[bytes]
    ) -> Result[Written]:
        """Write a file or folder as JSON-LD, with no database.

        output: Write to FILE, whole or not at all.
        """
        return self._result(_data.convert(self._call(), path, output))

    def status(self, *, sync: bool = True) -> Result[Status]:
        """Show what the graph holds, and what could not be read."""
        return self._result(_entities.status(self._call(), sync=sync))

    def show(
        self, target: str | PathLike[str], *, limit: int = 200, sync: bool = True
    ) -> Result[Details]:
        """Show an entity, its relationships, and the file and line where each is stated.

        target: An id such as agent:0042#003, or a workspace path.
        limit: The most relationships to list of each type and direction.
        """
        return self._result(_entities.show(self._call(), target, limit=limit, sync=sync))

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = 30.0,
        sync: bool = True,
    ) -> Result[QueryResult]:
        """Run read-only Cypher, with $project bound.

        cypher: The query.
        timeout: The time limit.
        """
        return self._result(
            _entities.query(self._call(), cypher, parameters, timeout=timeout, sync=sync)
        )

    def subgraph(self, *ids: str, neighbours: int = 0, sync: bool = True) -> Result[dict[str, Any]]:
        """The entities with these ids, up to `neighbours` beside them, and the links among them."""
        return self._result(
            _entities.subgraph(self._call(), *ids, neighbours=neighbours, sync=sync)
        )

    def pin(self, name: str) -> Result[Pin]:
        """Pin a named graph, so that every message to the model carries it."""
        return self._result(_graphs.pin(self._call(), name))

    def unpin(self) -> Result[Pin]:
        """Stop sending the pinned graph to the model."""
        return self._result(
            _graphs.unpin(
                self._call(),
            )
        )

    def context(self, *, budget: int | None = None) -> Result[Context]:
        """Give the pinned graph exactly as the model receives it.

        budget: The most that the text may take. By default, context_budget in [chat].
        """
        return self._result(_graphs.context(self._call(), budget=budget))

    def impact(
        self,
        *targets: str | PathLike[str],
        diff: str | None = None,
        since: str | None = None,
        symbols: bool = False,
        tests: bool = False,
        depth: int | None = None,
        min_confidence: float = 0.5,
        sync: bool = True,
    ) -> Result[Impact]:
        """List the code, documents and tasks that a change touches.

        The nearest come first, each with the path that explains it.

        targets: An id, the path of a file or folder, or a symbol such as src/app.py::Flask.
        diff: Start from all that differs from a git revision.
        since: Start from this branch's own edits since it parted from REF.
        symbols: Start from the definitions that changed, and follow their uses.
        tests: List the test files to run, going by symbols.
        depth: Stop after this many steps.
        min_confidence: Follow only links at least this sure.
        """
        return self._result(
            _impact.impact(
                self._call(),
                *targets,
                diff=diff,
                since=since,
                symbols=symbols,
                tests=tests,
                depth=depth,
                min_confidence=min_confidence,
                sync=sync,
            )
        )

    def callers(self, symbol: str | PathLike[str], *, sync: bool = True) -> Result[Callers]:
        """List the places that call or use a function, type or constant.

        symbol: Such as src/app.py::Flask.run, or an unambiguous name.
        """
        return self._result(_impact.callers(self._call(), symbol, sync=sync))

    def trace(
        self,
        target: str | PathLike[str],
        *,
        depth: int | None = None,
        min_confidence: float = 0.5,
        sync: bool = True,
    ) -> Result[Trace]:
        """Follow dependencies both ways from a plan, task or file.

        target: An id such as agent:0042#003, or a workspace path.
        depth: Stop after this many steps.
        min_confidence: Follow only links at least this sure.
        """
        return self._result(
            _impact.trace(
                self._call(), target, depth=depth, min_confidence=min_confidence, sync=sync
            )
        )

    def search(
        self,
        text: str,
        *,
        recipe: str | None = None,
        top: int = 10,
        embed_all: bool = False,
        sync: bool = True,
    ) -> Result[SearchResult]:
        """Find plans, code and notes by words, meaning and relationships.

        text: A topic, a name, an id, a path, or a question such as "what depends on 0042#000".
        recipe: HYBRID_BALANCED, LEXICAL_FIRST, SEMANTIC_FIRST, EDGE_HYBRID_RRF, NODE_HYBRID_RRF, BFS_EXPANSION, or one from codex.toml. By default the form of the text chooses.
        top: The most results to give.
        embed_all: Wait until every text is embedded.
        """
        return self._result(
            _search.search(
                self._call(), text, recipe=recipe, top=top, embed_all=embed_all, sync=sync
            )
        )

    def resolve(self, *, threshold: float | None = None, sync: bool = True) -> Result[Resolution]:
        """Find features, concepts, tags and files that may be the same. Nothing is merged.

        threshold: The least score to list: 0.5 if unset.
        """
        return self._result(_search.resolve(self._call(), threshold=threshold, sync=sync))

    def decide(
        self,
        first: str,
        second: str,
        verdict: Literal["accepted", "rejected", "forgotten"],
        *,
        note: str | None = None,
    ) -> Result[Decision]:
        """Record a match of `resolve` as `accepted`, `rejected` or `forgotten`."""
        return self._result(_search.decide(self._call(), first, second, verdict, note=note))

    def doctor(self) -> Result[Diagnosis]:
        """Examine the workspace, Java, the disk and the database, and name each cure."""
        return self._result(
            _setup.doctor(
                self._call(),
            )
        )

    def trust(self, *, revoke: bool = False, dry_run: bool = False) -> Result[Trust]:
        """Allow this workspace's files to reach outside it, and show what that allows.

        revoke: Withdraw all that this workspace was allowed.
        dry_run: Only show what its files ask for.
        """
        return self._result(_setup.trust(self._call(), revoke=revoke, dry_run=dry_run))

    def next(
        self, *, parallel: int | None = None, waves: int = 20, sync: bool = True
    ) -> Result[Dispatch]:
        """List the tasks that can start now without a collision, and the waves after them.

        parallel: The most tasks to run at once.
        waves: Plan N waves ahead.
        """
        return self._result(
            _tasks.next_tasks(self._call(), parallel=parallel, waves=waves, sync=sync)
        )

    def why(
        self,
        agent: str | PathLike[str],
        *,
        parallel: int | None = None,
        waves: int = 20,
        sync: bool = True,
    ) -> Result[Explanation]:
        """Explain what a task waits for.

        agent: An id, `0042#003` or the path of its file.
        parallel: The most tasks to run at once.
        waves: Plan N waves ahead.
        """
        return self._result(
            _tasks.why(self._call(), agent, parallel=parallel, waves=waves, sync=sync)
        )

    def claim(
        self,
        task: str | PathLike[str] | None = None,
        *,
        holder: str | None = None,
        lease: float | None = None,
        force: bool = False,
        budget: int = 1500,
    ) -> Result[Claimed]:
        """Take a task, so that no other agent on this machine gets it or one that collides with it.

        It answers with the task's brief.

        task: An id, a key or the path of its file. By default, the first that can start.
        holder: Who asks. By default CODEX_GRAPH_AGENT, else this worktree.
        lease: How long it lasts after your last command or edit. By default, 3600.
        force: Take it even if it is held, waiting or colliding.
        budget: The most tokens that the brief may take.
        """
        return self._result(
            _teamwork.claim(
                self._call(), task, holder=holder, lease=lease, force=force, budget=budget
            )
        )

    def release(
        self,
        task: str | PathLike[str] | None = None,
        *,
        holder: str | None = None,
        force: bool = False,
    ) -> Result[Released]:
        """Give a claimed task back unfinished.

        task: An id, a key or the path of its file. By default, yours.
        holder: Who asks. By default CODEX_GRAPH_AGENT, else this worktree.
        force: Even if another holds it.
        """
        return self._result(_teamwork.release(self._call(), task, holder=holder, force=force))

    def done(
        self,
        task: str | PathLike[str] | None = None,
        *,
        holder: str | None = None,
        force: bool = False,
    ) -> Result[Done]:
        """Mark a task as finished in its file, end its claim, and list the edits outside it.

        task: An id, a key or the path of its file. By default, yours.
        holder: Who asks. By default CODEX_GRAPH_AGENT, else this worktree.
        force: Even if another holds it.
        """
        return self._result(_teamwork.done(self._call(), task, holder=holder, force=force))

    def brief(
        self,
        task: str | PathLike[str] | None = None,
        *,
        budget: int = 1500,
        holder: str | None = None,
        sync: bool = True,
    ) -> Result[Brief]:
        """Give what is needed to start on a task, the most important first.

        That is its text, its files with their tests and documents, what it waits for, who works
        nearby, and its facility's manifest.

        task: An id, a key or the path of its file. By default, yours.
        budget: The most tokens that the brief may take.
        holder: Who asks. By default CODEX_GRAPH_AGENT, else this worktree.
        """
        return self._result(
            _teamwork.brief(self._call(), task, budget=budget, holder=holder, sync=sync)
        )

    def guard(
        self,
        *paths: str | PathLike[str],
        staged: bool = False,
        holder: str | None = None,
        sync: bool = True,
    ) -> Result[Guarded]:
        """Say who else has edited a file, or holds a task that declares it.

        paths: A file or folder, which need not exist. By default, this branch's edits.
        staged: Look at the files of the next commit.
        holder: Who asks. By default CODEX_GRAPH_AGENT, else this worktree.
        """
        return self._result(
            _teamwork.guard(self._call(), *paths, staged=staged, holder=holder, sync=sync)
        )


class ChatMethods(Part):
    """Conversations with a model. A conversation is an id, or `last`."""

    def list(self) -> Result[ConversationList]:
        """The saved conversations, the latest first."""
        return self._result(
            _chat.list_conversations(
                self._call(),
            )
        )

    def show(self, conversation: str) -> Result[Transcript]:
        """What was said and done in a conversation."""
        return self._result(_chat.transcript(self._call(), conversation))

    def pin(self, conversation: str) -> Result[Pin]:
        """Pin the graph that a conversation gathered."""
        return self._result(_chat.pin_conversation(self._call(), conversation))

    def delete(self, conversation: str) -> Result[ConversationList]:
        """Delete a conversation. Graphs that were pinned from it stay."""
        return self._result(_chat.delete_conversation(self._call(), conversation))


class DbMethods(Part):
    """Start, stop and inspect the local Neo4j."""

    def start(self) -> Result[ServerStatus]:
        """Start the local server, fetching it the first time. Any question does so too."""
        return self._result(
            _database.start(
                self._call(),
            )
        )

    def stop(self) -> Result[Stopped]:
        """Stop the local server. Its data stays."""
        return self._result(
            _database.stop(
                self._call(),
            )
        )

    def status(self) -> Result[ServerStatus]:
        """Say which server commands use, and whether it runs."""
        return self._result(
            _database.status(
                self._call(),
            )
        )

    def env(self) -> Result[Environment]:
        """Give the connection settings, password included."""
        return self._result(
            _database.environment(
                self._call(),
            )
        )

    def logs(self, *, lines: int = 100, debug: bool = False) -> Result[ServerLog]:
        """Give the end of the local server's log.

        lines: How many lines.
        debug: Show Neo4j's detailed log instead.
        """
        return self._result(_database.logs(self._call(), lines=lines, debug=debug))

    def browser(
        self, output: str | PathLike[str] | None = None, *, sync: bool = True
    ) -> Result[Browser]:
        """Give Neo4j Browser's address, with a style sheet and favourites to import.

        output: Where to write the style sheet and favourites. By default, .codex-graph/browser.
        """
        return self._result(_database.browser(self._call(), output, sync=sync))


class EnrichMethods(Part):
    """Links that a model proposes and no parser finds."""

    def propose(
        self,
        *paths: str | PathLike[str],
        limit: int = 20,
        again: bool = False,
        dry_run: bool = False,
    ) -> Result[Enrichment]:
        """Ask a language model for links that no parser finds.

        This sends the text of the files to the configured model. What it proposes is checked and saved
        as a feed, so a rebuild needs no model.

        paths: By default, the documents that changed.
        limit: Ask about at most N files.
        again: Also ask about files that have not changed.
        dry_run: Name the files that would be sent, and send none.
        """
        return self._result(
            _chat.propose(self._call(), *paths, limit=limit, again=again, dry_run=dry_run)
        )

    def list(self) -> Result[Proposals]:
        """The stored proposals."""
        return self._result(
            _chat.proposals(
                self._call(),
            )
        )

    def withdraw(self, *ids: str) -> Result[Proposals]:
        """Remove proposals for good."""
        return self._result(_chat.withdraw(self._call(), *ids))

    def withdraw_all(self) -> Result[Proposals]:
        """Remove every proposal. The next run asks about every file afresh."""
        return self._result(
            _chat.withdraw_all(
                self._call(),
            )
        )


class FacilityMethods(Part):
    """Explore a remote facility over SSH, and keep what is found."""

    id: str
    explorer: str | None

    def explore(
        self,
        path: str | PathLike[str] | None = None,
        *,
        lease: float | None = None,
        again: bool = False,
    ) -> Result[Opened]:
        """Open an exploration, with a lease on a path.

        path: The remote folder to lease.
        lease: How long it lasts while idle.
        again: Allow a path that is explored or skipped.
        """
        return self._result(
            _facilities.explore(
                self._call(), self.id, path, explorer=self.explorer, lease=lease, again=again
            )
        )

    def run(self, command: str, *, timeout: float | None = None) -> Result[Ran]:
        """Run a line of shell on the facility, and log it. It can do whatever your account can.

        timeout: The time limit of each remote command.
        """
        return self._result(
            _facilities.run(self._call(), self.id, command, explorer=self.explorer, timeout=timeout)
        )

    def probe(
        self, *, tools: str | Iterable[str] = (), timeout: float | None = None
    ) -> Result[Probed]:
        """Record the operating system, Python, tools and MDSplus trees.

        This runs the facility's `setup_commands` and a script, over SSH or else on this machine.
        As a tool it needs `codex trust` first, if git tracks the facility's file.

        tools: A program to look for, besides the usual ones.
        timeout: The time limit of each remote command.
        """
        return self._result(
            _facilities.probe(
                self._call(), self.id, explorer=self.explorer, tools=tools, timeout=timeout
            )
        )

    def scan(
        self,
        path: str | PathLike[str] | None = None,
        *,
        depth: int | None = None,
        limit: int | None = None,
        timeout: float | None = None,
        again: bool = False,
    ) -> Result[Scanned]:
        """List a remote folder within limits, and note what its scripts use.

        path: By default, the leased folder.
        depth: The most levels to list.
        limit: The most entries to list.
        timeout: The time limit of each remote command.
        again: Also list what is already explored.
        """
        return self._result(
            _facilities.scan(
                self._call(),
                self.id,
                path,
                explorer=self.explorer,
                depth=depth,
                limit=limit,
                timeout=timeout,
                again=again,
            )
        )

    def signals(
        self, tree: str, *, shots: int | Iterable[int] = (), timeout: float | None = None
    ) -> Result[ListedSignals]:
        """List the nodes of a tree, read-only and evaluating nothing. `finish` keeps them.

        tree: An MDSplus tree. Its subtrees are listed too.
        shots: A shot; -1 is the model. By default, the configured ones.
        timeout: The time limit of each remote command.
        """
        return self._result(
            _facilities.signals(
                self._call(), self.id, tree, shots=shots, explorer=self.explorer, timeout=timeout
            )
        )

    def finish(
        self,
        findings: Mapping[str, Any] | str | None = None,
        *,
        partial: str | None = None,
        source: str = "the findings",
    ) -> Result[Closed]:
        """Keep what was found, and end the exploration. Bad findings leave it open.

        findings: YAML or JSON to add to what was probed and scanned, such as `notes: [...]`.
        partial: Say why the path is not wholly explored.
        source: Their name in messages.
        """
        return self._result(
            _facilities.finish(
                self._call(),
                self.id,
                findings,
                explorer=self.explorer,
                partial=partial,
                source=source,
            )
        )

    def abandon(self, *, reason: str | None = None) -> Result[Closed]:
        """Give up the exploration, keeping what it observed. Its path stays open to others.

        reason: Why, for the next explorer.
        """
        return self._result(
            _facilities.abandon(self._call(), self.id, explorer=self.explorer, reason=reason)
        )

    def discard(self, *, reason: str | None = None) -> Result[Closed]:
        """End the exploration without its findings, and mark its path skipped.

        reason: Why, for the next explorer.
        """
        return self._result(
            _facilities.discard(self._call(), self.id, explorer=self.explorer, reason=reason)
        )

    def skip(self, path: str | PathLike[str], *, reason: str | None = None) -> Result[Closed]:
        """Mark a path, or tree:NAME, as not worth exploring.

        reason: Why, for the next explorer.
        """
        return self._result(
            _facilities.skip(self._call(), self.id, path, explorer=self.explorer, reason=reason)
        )

    def forget(self, fact: str, *, reason: str | None = None) -> Result[Closed]:
        """Retract a fact.

        fact: A path, an id, tool:NAME, package:NAME, tree:NAME, signal:NAME, note:TEXT, key:NAME, environment or mdsplus.
        reason: Why, for the next explorer.
        """
        return self._result(
            _facilities.forget(self._call(), self.id, fact, explorer=self.explorer, reason=reason)
        )

    def import_cache(self, cache: str | PathLike[str] = "~/.cache/imas-codex") -> Result[Imported]:
        """Read an imas-codex cache.

        cache: Its folder.
        """
        return self._result(
            _facilities.import_cache(self._call(), self.id, cache, explorer=self.explorer)
        )

    def status(self, path: str | PathLike[str] | None = None) -> Result[FacilityStatus]:
        """Show the state of each path, and who holds what.

        path: Only this path and those below it.
        """
        return self._result(_facilities.status(self._call(), self.id, path))

    def manifest(self, *, budget: int | None = None) -> Result[Manifest]:
        """Sum up for a model what is explored, who holds which path, and what to survey next.

        budget: The most tokens. By default, 2,000.
        """
        return self._result(_facilities.manifest(self._call(), self.id, budget=budget))

    def artifacts(self) -> Result[Artifacts]:
        """List the artifacts that something has been observed for."""
        return self._result(_facilities.artifacts(self._call(), self.id))

    def artifact(self, name: str) -> Result[dict[str, Any]]:
        """Give one artifact: environment, tools, directories, mdsplus_trees, signals or notes."""
        return self._result(_facilities.artifact(self._call(), self.id, name))

    def history(self, exploration: str | None = None) -> Result[ExplorationHistory]:
        """List past explorations, or show the command log of one."""
        return self._result(_facilities.history(self._call(), self.id, exploration))

    def export_graph(
        self, output: str | PathLike[str] | IO[bytes], *, public: bool = False
    ) -> Result[Written]:
        """Write the facility as JSON-LD, from its files.

        output: Write to FILE, whole or not at all.
        public: Leave out facilities' hosts, paths and versions.
        """
        return self._result(_facilities.export_graph(self._call(), self.id, output, public=public))


class GraphsMethods(Part):
    """Keep named graphs, which can be pinned for a model."""

    def add(
        self, name: str, *files: str | PathLike[str] | BinaryIO, title: str | None = None
    ) -> Result[GraphChange]:
        """Merge knowledge-graph files or tool results into a named graph.

        name: The graph to merge into. It is made if need be.
        files: - is standard input.
        title: What the graph is about.
        """
        return self._result(_graphs.add(self._call(), name, *files, title=title))

    def merge(
        self, name: str, document: Mapping[str, Any], *, title: str | None = None
    ) -> Result[GraphChange]:
        """As `add`, for a `{nodes, links}` document in memory.

        title: What the graph is about.
        """
        return self._result(_graphs.merge(self._call(), name, document, title=title))

    def save(
        self,
        name: str,
        *,
        search: str | None = None,
        impact: str | Iterable[str] = (),
        conflict: str | Iterable[str] = (),
        query: str | None = None,
        top: int = 10,
        depth: int | None = None,
        merge: bool = False,
        title: str | None = None,
        sync: bool = True,
    ) -> Result[GraphChange]:
        """Save a search, an impact answer, conflicts or a query as a named graph.

        search: Save the results of a search.
        impact: Save what it affects.
        conflict: Save the conflicts with this type or fingerprint, or `all`.
        query: Save the entities that it returns.
        top: How many results of a search.
        depth: How far to follow an impact.
        merge: Add to the graph instead of replacing it.
        title: What the graph is about.
        """
        return self._result(
            _graphs.save(
                self._call(),
                name,
                search=search,
                impact=impact,
                conflict=conflict,
                query=query,
                top=top,
                depth=depth,
                merge=merge,
                title=title,
                sync=sync,
            )
        )

    def list(self) -> Result[GraphList]:
        """List the named graphs, and say which is pinned."""
        return self._result(
            _graphs.list_graphs(
                self._call(),
            )
        )

    def show(self, name: str, *, version: int | None = None) -> Result[NamedGraph]:
        """Show a graph's size, its best connected nodes, and the values that conflict.

        version: An earlier version, from `graph history`.
        """
        return self._result(_graphs.show(self._call(), name, version=version))

    def export(
        self,
        name: str,
        output: str | PathLike[str] | IO[bytes] | None = None,
        *,
        version: int | None = None,
    ) -> Result[dict[str, Any]]:
        """Give the plain {nodes, links} document.

        output: Write to FILE, whole or not at all.
        version: An earlier version, from `graph history`.
        """
        return self._result(_graphs.export(self._call(), name, output, version=version))

    def history(self, name: str) -> Result[History]:
        """List a graph's versions, the oldest first."""
        return self._result(_graphs.history(self._call(), name))

    def undo(self, name: str, *, to: int | None = None) -> Result[GraphChange]:
        """Take back a graph's last merge, save or removal.

        to: Return to this version.
        """
        return self._result(_graphs.undo(self._call(), name, to=to))

    def remove(self, name: str) -> Result[GraphList]:
        """Remove a graph. Its versions are kept."""
        return self._result(_graphs.remove(self._call(), name))


class ProjectsMethods(Part):
    """List and drop the projects on the server."""

    def list(self) -> Result[ProjectList]:
        """List every project on the server, with its owner."""
        return self._result(
            _database.list_projects(
                self._call(),
            )
        )

    def prune(self) -> Result[Pruned]:
        """Drop the projects whose folder on this machine is gone."""
        return self._result(
            _database.prune_projects(
                self._call(),
            )
        )

    def drop(self, name: str, *, force: bool = False) -> Result[Dropped]:
        """Remove a project from the server. Its files stay.

        force: Drop it though another checkout owns it.
        """
        return self._result(_database.drop_project(self._call(), name, force=force))
