"""What runs before a command: the login files, then the facility's `setup_commands`."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

# `module` is a shell function, which a script does not inherit. Login files may end the shell or
# replace it, so they are tried in a subshell first. They may also reset PATH, so it is merged.
_LOGIN = r"""
command -v source >/dev/null || alias source=.
codex_login() {
  [ ! -r /etc/profile ] || . /etc/profile
  for codex_file in "$HOME/.bash_profile" "$HOME/.bash_login" "$HOME/.profile"; do
    if [ -r "$codex_file" ]; then . "$codex_file"; break; fi
  done
  for codex_file in "$HOME/.bashrc" "$MODULESHOME/init/sh"; do
    command -v module || [ ! -r "$codex_file" ] || . "$codex_file"
  done
}
if [ "$(codex_login >/dev/null 2>&1; echo survived)" = survived ]; then
  codex_path=$PATH codex_folder=$PWD codex_added=
  codex_login >/dev/null 2>&1
  set +eu
  codex_rest=$PATH:
  while [ -n "$codex_rest" ]; do
    codex_part=${codex_rest%%:*} codex_rest=${codex_rest#*:}
    case :$codex_path: in *:"$codex_part":*) ;; *) codex_added=$codex_added$codex_part:;; esac
  done
  export PATH="$codex_added$codex_path"
  cd "$codex_folder"
fi
"""
_MARK = "\x1ecodex-setup"
_ENDED = re.compile(rf"{_MARK} (\d+)\n")
# Older releases of `module` exit with 0 whatever happens.
_MODULE_ERROR = re.compile(r"ERROR:|Lmod has detected the following error")


class Prepared(NamedTuple):
    stderr: str
    """What is left for the command itself."""
    failures: tuple[str, ...]


def preparing(commands: Sequence[str]) -> str:
    """Each command's complaints go to standard error, followed by a mark with its status."""
    return _LOGIN + "".join(
        f"eval {shlex.quote(command)} >/dev/null; printf '%s %s\\n' '{_MARK}' $? >&2\n"
        for command in commands
    )


def prepared(commands: Sequence[str], stderr: str) -> Prepared:
    parts = _ENDED.split(stderr, len(commands)) if commands else [stderr]
    failures = [
        _failure(command, f"exited with {status}" if status != "0" else "failed", said)
        for command, said, status in zip(commands, parts[::2], parts[1::2], strict=False)
        if status != "0" or _MODULE_ERROR.search(said)
    ]
    if (ended := len(parts) // 2) < len(commands):
        failures.append(_failure(commands[ended], "ended the shell, or never ended", parts[-1]))
    return Prepared(parts[-1], tuple(failures))


def _failure(command: str, how: str, said: str) -> str:
    words = " ".join(said.split())[-300:]
    return f"the line `{command}` of `setup_commands` {how}" + (f": {words}" if words else "")
