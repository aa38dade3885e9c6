"""Sets codex up for an agent's tool: the MCP entry, the hook and a few lines of instructions."""

import json
import os
import re
import shlex
import shutil
import sys
import tomllib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from codex.errors import InputError, UsageError
from codex.support.disk import replace_file
from codex.support.git import GitError, common_folder, git, path_in_repository, repository_of
from codex.support.text import read_text

NAME = "codex-graph"
TOOLS = ("claude", "cursor", "codex", "git")

_HOOK_SECONDS = 30
_OUR_HOOK = re.compile(r"guard (?:--staged )?--hook")
_SHELL = re.compile(r"#!.*\b(?:ba|da|z|k|a)?sh\b")
_INSTRUCTIONS = f"""\
<!-- {NAME} -->
## Working beside other agents

Each of these is an MCP tool of `{NAME}`, and a command such as `{NAME} claim`.

- Start with `claim`. It gives you a task that collides with nobody's, and its brief.
- Before you edit a file outside your task, ask `guard` about it. Leave other agents' files alone.
- Run `check` before you commit, and `done` when the task is finished. To give up, `release` it.
<!-- /{NAME} -->
"""

Change = Callable[[str], str]
"""Gives a file's new text from its old, which is empty if it does not exist."""


def set_up(root: Path, tools: Sequence[str]) -> tuple[list[Path], list[str]]:
    """The files that changed, and warnings. If one of them cannot be changed, none is."""
    program, warnings = _program()
    before: dict[Path, str] = {}
    after: dict[Path, str] = {}
    hooks = []
    for tool in dict.fromkeys(tools):
        for name, change in _changes(root, tool, program).items():
            path = _inside(root, name)
            if path not in before:
                before[path] = after[path] = read_text(path, str(name)) if path.exists() else ""
            try:
                after[path] = change(after[path])
            except (ValueError, TypeError, AttributeError, RecursionError) as error:
                cause = f"cannot be added to, so nothing was changed: {error}"
                raise InputError(cause, str(name), getattr(error, "lineno", None)) from None
            hooks += [path] if Path(name).name == "pre-commit" else []
    changed = [path for path in after if after[path] != before[path]]
    for path in changed:
        _write(path, before[path], after[path])
    for path in hooks:
        path.chmod(path.stat().st_mode | 0o111)
    return changed, warnings if changed and set(tools) != {"git"} else []


def _changes(root: Path, tool: str, program: str) -> dict[str | Path, Change]:
    guard = f"{shlex.quote(program)} guard --hook {tool}"
    hook = {"type": "command", "command": guard, "timeout": _HOOK_SECONDS}
    if tool == "claude":
        edits = {"matcher": "Edit|Write|MultiEdit|NotebookEdit", "hooks": [hook]}
        return {
            ".mcp.json": partial(_with_server, {"command": program, "args": ["mcp"]}),
            ".claude/settings.json": partial(_with_hook, {}, "PreToolUse", edits),
            "CLAUDE.md": _with_instructions,
        }
    if tool == "cursor":
        server = {"type": "stdio", "command": program, "args": ["-C", "${workspaceFolder}", "mcp"]}
        entry = {"command": guard, "matcher": "Write|Delete", "timeout": _HOOK_SECONDS}
        return {
            ".cursor/mcp.json": partial(_with_server, server),
            ".cursor/hooks.json": partial(_with_hook, {"version": 1}, "preToolUse", entry),
            "AGENTS.md": _with_instructions,
        }
    if tool == "codex":
        patches = {"matcher": "^apply_patch$", "hooks": [hook]}
        return {
            ".codex/config.toml": partial(_with_server_table, program),
            ".codex/hooks.json": partial(_with_hook, {}, "PreToolUse", patches),
            "AGENTS.md": _with_instructions,
        }
    if tool == "git":
        inner = ["-C", path_in_repository(root)] if path_in_repository(root) else []
        command = shlex.join([program, *inner, "guard", "--staged", "--hook", "git"])
        return {
            _commit_hook(root): partial(_with_command, command),
            "AGENTS.md": _with_instructions,
        }
    raise UsageError(f"there is no set-up for `{tool}`; there are: {', '.join(TOOLS)}")


def _program() -> tuple[str, list[str]]:
    """Its bare name suits every machine, but an editor does not activate a virtual environment."""
    found, own = shutil.which(NAME), Path(sys.executable).with_name(NAME)
    activated = found and sys.prefix != sys.base_prefix and Path(found) == own
    if (found and not activated) or not own.exists():
        return NAME, []
    cure = f"to share them, put `{NAME}` on everyone's PATH and write that instead"
    return str(own), [f"the files name {own}, which is a path of this machine: {cure}"]


def _commit_hook(root: Path) -> Path:
    try:
        return root / git(root, "rev-parse", "--git-path", "hooks").rstrip("\n") / "pre-commit"
    except GitError as error:
        raise UsageError(f"there is no place for git's hook: {error}") from None


def _inside(root: Path, name: str | Path) -> Path:
    """A clone's links lead neither out of the repository nor into git's own folder."""
    path, common = Path(os.path.realpath(root / name)), common_folder(root)
    top, is_direct = repository_of(root) or root, path == Path(os.path.abspath(root / name))
    in_files = path.is_relative_to(top) and ".git" not in path.relative_to(top).parts
    if not (in_files or (is_direct and common and path.is_relative_to(common))):
        raise UsageError(f"{name} leads to {path}, outside the repository's files: nothing changed")
    return path


def _write(path: Path, before: str, after: str) -> None:
    """Where text is only appended, the bytes before it stay as they are."""
    old = path.read_bytes() if path.exists() else b""
    ending = "\r\n" if b"\r\n" in old else "\n"
    kept = after.startswith(before) and b"\0" not in old
    added = after.removeprefix(before) if kept else after
    replace_file(path, (old if kept else b"") + added.replace("\n", ending).encode())


def _with_server(server: dict[str, Any], text: str) -> str:
    document = json.loads(text.strip() or "{}")
    if NAME in (servers := document.setdefault("mcpServers", {})):
        return text
    servers[NAME] = server
    return _as_json(document, text)


def _with_hook(defaults: dict[str, Any], event: str, entry: dict[str, Any], text: str) -> str:
    document = defaults | json.loads(text.strip() or "{}")
    entries = document.setdefault("hooks", {}).setdefault(event, [])
    if _OUR_HOOK.search(json.dumps(entries)):
        return text
    entries.append(entry)
    return _as_json(document, text)


def _as_json(document: object, earlier: str) -> str:
    indent = re.search(r"^[ \t]+", earlier, re.MULTILINE)
    return json.dumps(document, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"


def _with_server_table(program: str, text: str) -> str:
    if NAME in tomllib.loads(text).get("mcp_servers", {}):
        return text
    command = json.dumps(program, ensure_ascii=False)
    longer = _appended(text, f'[mcp_servers.{NAME}]\ncommand = {command}\nargs = ["mcp"]\n')
    tomllib.loads(longer)  # An inline table cannot be extended.
    return longer


def _with_instructions(text: str) -> str:
    return text if f"<!-- {NAME} -->" in text else _appended(text, _INSTRUCTIONS)


def _with_command(command: str, text: str) -> str:
    """First, since a hook often ends in `exec`. Only a refusal stops the commit."""
    if _OUR_HOOK.search(text):
        return text
    first, _, rest = (text if text.startswith("#!") else f"#!/bin/sh\n{text}").partition("\n")
    if not _SHELL.match(first):
        raise ValueError(f"it is no shell script. Make it run `{command}`")
    return f"{first}\n{command} || [ $? -ne 1 ] || exit 1\n{rest}"


def _appended(text: str, addition: str) -> str:
    gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
    return text + gap + addition
