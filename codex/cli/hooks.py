"""`guard` as the hook of an editor or of git. If it cannot look, it says so and lets pass."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from codex.cli.output import harmless
from codex.cli.presenting import Invocation
from codex.errors import CodexError, DatabaseError, UsageError
from codex.operations import teamwork
from codex.operations._call import Call
from codex.support.answer import Answer
from codex.support.git import common_folder, git_folder

if TYPE_CHECKING:
    from codex.analysis.teamwork.guard import Guarded, Other

_EDIT_REFUSED = 2
_COMMIT_REFUSED = 1
_LINES_SHOWN = 10
_PATH_KEYS = ("file_path", "notebook_path", "path")
_PATCHED = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$", re.MULTILINE)
_ADVICE = "Leave these files to them, or tell the user why you need them."


def describe(other: Other) -> str:
    from codex.analysis.teamwork.fitting import some

    branch = other.branch and f"the branch {other.branch.removeprefix('branch:')}"
    held = f", held by {other.holder}" if other.holder else ""
    inside = f", in {some(other.symbols)}" if other.symbols else ""
    if not other.declared:
        task = f" ({other.task}{held})" if other.task else ""
        return f"{other.path} is edited on {branch}{task}{inside}"
    where = f", {'and is edited ' if other.edited else ''}on {branch}" if branch else ""
    return f"{other.path} belongs to {other.task}{held}{where}{inside}"


def before_commit(invocation: Invocation[Answer[Guarded]]) -> int:
    stop, lines = _verdict(lambda: invocation.ask(staged=True))
    if stop:
        lines.append("Unstage these files, or commit them all the same with --no-verify.")
    if lines:
        typer.echo(_message(lines), err=True)
    return _COMMIT_REFUSED if stop else 0


def before_edit(invocation: Invocation[Answer[Guarded]], editor: str) -> int:
    """All three editors send a tool's input as JSON, and take the exit code 2 for a refusal."""
    stop, lines = _verdict(lambda: _ask_about(invocation, sys.stdin.buffer.read()))
    message = _message([*lines, _ADVICE] if stop else lines) if lines else ""
    reply: dict[str, Any] = {}
    if editor == "cursor":
        reply = {"permission": "deny" if stop else "allow"}
        reply |= dict.fromkeys(("user_message", "agent_message"), message) if message else {}
    elif message and not stop:
        reply = {"systemMessage": message}
        if editor == "claude":
            told = {"hookEventName": "PreToolUse", "additionalContext": message}
            reply["hookSpecificOutput"] = told
    if reply:
        typer.echo(json.dumps(reply))
    if message:
        typer.echo(message, err=True)
    return _EDIT_REFUSED if stop else 0


def _verdict(ask: Callable[[], Answer[Guarded] | None]) -> tuple[bool, list[str]]:
    try:
        answer = ask()
    except (CodexError, OSError) as error:
        return False, [f"could not look for other agents' work: {error}"]
    if answer is None:
        return False, []
    stopping = [other for other in answer.data.others if other.stops]
    found = stopping or answer.data.others
    lines = [describe(other) for other in found[:_LINES_SHOWN]]
    if found[_LINES_SHOWN:]:
        lines.append(f"… and {len(found) - _LINES_SHOWN:,} more")
    if not answer.complete:
        lines.append(f"could not look everywhere: {'; '.join(answer.warnings[:3])}")
    return bool(stopping), lines


def _message(lines: Sequence[str]) -> str:
    return harmless("codex-graph: " + "\n".join(lines))


def _ask_about(invocation: Invocation[Any], payload: bytes) -> Answer[Guarded] | None:
    folder, files = _edited(payload)
    root = _workspace_of(files, invocation.call.directory or _root_above(folder))
    if not (files := [file for file in files if file.is_relative_to(root)]):
        return None
    _require_running_server(root)
    with closing(Call(root)) as call:
        return teamwork.guard(call, *files, holder=invocation.given["holder"])


def _edited(payload: bytes) -> tuple[Path, list[Path]]:
    """The agent's folder, and the files that its tool is about to change."""
    try:
        event = json.loads(payload)
        given = event["tool_input"]
        folder = Path(event.get("cwd") or next(iter(event.get("workspace_roots", ())), "."))
        names = [given[key] for key in _PATH_KEYS if given.get(key)]
        names += _PATCHED.findall(given.get("command") or "")
        if not names:
            raise UsageError("the editor's message names no file")
        return folder.resolve(), [(folder / name).resolve() for name in names]
    except (ValueError, LookupError, TypeError, AttributeError, RuntimeError) as error:
        raise UsageError(f"the editor's message is not understood ({error!r})") from None


def _root_above(folder: Path) -> Path:
    marked = (
        f for f in (folder, *folder.parents) for n in ("codex.toml", ".git") if (f / n).exists()
    )
    return next(marked, folder)


def _workspace_of(files: list[Path], own: Path) -> Path:
    """An agent may stand in one worktree of a repository and work in another."""
    theirs, common = _root_above(files[0].parent), common_folder(own)
    same = common and common_folder(theirs) == common and git_folder(theirs) != git_folder(own)
    return theirs if same else own.resolve()


def _require_running_server(root: Path) -> None:
    from codex.database import local
    from codex.database.endpoint import uses_local_server

    if uses_local_server() and not local.running():
        # -P keeps a folder of the workspace that is called codex from being imported.
        subprocess.Popen(
            [sys.executable, "-P", "-m", "codex", "-C", str(root), "sync"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        raise DatabaseError("Neo4j is not running. It is being started, for the next edit")
