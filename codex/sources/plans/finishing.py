"""Sets a task file's status to PASS."""

import re

from codex.errors import InputError
from codex.sources.plans import spellings
from codex.sources.plans.labels import standing
from codex.sources.plans.parsing import declared_status
from codex.support.front_matter import split_front_matter

_DONE = "PASS"
_LABEL = re.compile(r"status[*_\"' ]*:(?:\*\*|__)?", re.IGNORECASE)


def finished_lines(text: str, file: str) -> dict[int, str]:
    """The lines that must change, by index. One may become two."""
    lines, declared = text.split("\n"), declared_status(text, file)
    if declared and spellings.status_in(declared) == _DONE:
        return {}
    for index, line in _attempts(text, file, lines):
        try:
            status = declared_status("\n".join([*lines[:index], line, *lines[index + 1 :]]), file)
        except InputError:
            continue
        if status and spellings.status_in(status) == _DONE:
            return {index: line}
    raise InputError(f"its status cannot be set here: write {_DONE} yourself", file)


def _attempts(text: str, file: str, lines: list[str]) -> list[tuple[int, str]]:
    """Ways to write it, of which reading the result picks the first that works."""
    attempts = []
    if (declared := declared_status(text, file)) and (word := spellings.status_word(declared)):
        for index in range(declared.line - 1, min(declared.line + 1, len(lines))):
            line = lines[index]
            for found in re.finditer(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", standing(line)):
                attempts.append((index, line[: found.start()] + _DONE + line[found.end() :]))
        return attempts
    for index, line in enumerate(lines):
        if label := _LABEL.search(line):
            rest = re.sub(r"""^ *(?:""|''|~(?!~)|null)""", "", line[label.end() :])
            attempts.append((index, f"{line[: label.end()]} {_DONE}{rest}"))
    if closing := split_front_matter(text, file).body_line - 1:
        return [*attempts[:20], (closing - 1, f"status: {_DONE}\n{lines[closing - 1]}")]
    below_title = (0, f"{lines[0]}\nStatus: {_DONE}")
    above = (0, f"Status: {_DONE}\n\n{lines[0]}")
    return [*attempts[:20], below_title if lines[0].startswith("#") else above]
