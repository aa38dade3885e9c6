"""Findings as the workflow commands that GitHub Actions shows beside the lines of a change."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(answer: "Answer[CheckResult]", prefix: str) -> Iterator[str]:
    """`prefix` leads from the repository's root to the workspace."""
    for conflict in answer.data.conflicts:
        yield _command(
            _COMMANDS[conflict.severity],
            "\n".join(filter(None, (conflict.message, conflict.fix))),
            file=conflict.file and prefix + conflict.file,
            line=conflict.line,
            title=conflict.type,
        )
    for warning in answer.warnings:
        yield _command("warning", warning, title="codex")


def _command(name: str, message: str, **properties: str | int | None) -> str:
    given = ",".join(
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items() if value
    )
    return f"::{name} {given}::{message.translate(_IN_MESSAGE)}"
