"""A check as its file declares it: Cypher under a header of comments."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from codex.analysis.checks.conflict import SEVERITIES, Severity
from codex.errors import InputError

_FIELD = re.compile(r"//\s*(description|severity|thresholds)\s*:\s*(.*)", re.IGNORECASE)
_THRESHOLD = re.compile(r"\s*([A-Za-z]\w*)\s*=\s*(-?\d{1,15}(\.\d+)?)\s*", re.ASCII)
_RESERVED = ("project", "archived", "now", "severity")


@dataclass(frozen=True)
class Rule:
    name: str
    cypher: str
    file: str | None = None
    """From the workspace root, when the rule is the user's."""
    description: str = ""
    severity: Severity = "warning"
    """Of the rows that give none."""
    thresholds: dict[str, float] = field(default_factory=dict)
    forced_severity: Severity | None = None
    """From `codex.toml`, for every row."""
    enabled: bool = True

    @property
    def parameters(self) -> set[str]:
        return set(re.findall(r"\$(\w+)", self.cypher))


def parse_rule(name: str, cypher: str, file: str | None = None) -> Rule:
    header: dict[str, Any] = {"description": name.replace("_", " ")}
    for number, line in enumerate(map(str.strip, cypher.split("\n")), 1):
        if line and not line.startswith("//"):
            return Rule(name, cypher, file, **header)
        if found := _FIELD.fullmatch(line):
            key = found[1].lower()
            try:
                header[key] = _READERS[key](found[2])
            except ValueError as error:
                raise InputError(str(error), file, number) from None
    raise InputError("holds no query", file)


def _severity(text: str) -> str:
    if text.lower() not in SEVERITIES:
        raise ValueError(f"the severity is `{text}`, not one of {', '.join(SEVERITIES)}")
    return text.lower()


def _thresholds(text: str) -> dict[str, float]:
    thresholds: dict[str, float] = {}
    for item in text.split(","):
        if not (found := _THRESHOLD.fullmatch(item)):
            raise ValueError(f"the threshold `{item.strip()}` is not `name = number`")
        name, number, fraction = found.groups()
        if name in _RESERVED:
            raise ValueError(f"a threshold cannot be called `{name}`")
        thresholds[name] = float(number) if fraction else int(number)
    return thresholds


_READERS: dict[str, Callable[[str], object]] = {
    "description": str,
    "severity": _severity,
    "thresholds": _thresholds,
}
