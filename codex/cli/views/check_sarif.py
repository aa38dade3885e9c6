"""Findings as a SARIF 2.1.0 log."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from codex.model.records import split_place
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult, Conflict

Json = dict[str, Any]

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_MOST_LOCATIONS = 100
# Square brackets make links in a SARIF message, and braces placeholders.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_log(answer: "Answer[CheckResult]", prefix: str) -> Json:
    """`prefix` leads from the repository's root to the workspace."""
    result = answer.data
    rules = [
        {
            "id": check.type,
            "shortDescription": _message(check.description),
            "defaultConfiguration": {"level": _LEVELS[check.severity]},
        }
        for check in result.checks
    ]
    invocation = {
        "executionSuccessful": answer.complete,
        "toolExecutionNotifications": [
            {"level": "warning", "message": _message(warning)} for warning in answer.warnings
        ],
    }
    run = {
        "tool": {"driver": {"name": "codex", "version": version("codex-graph"), "rules": rules}},
        "invocations": [invocation],
        "results": [_result(conflict, prefix) for conflict in result.conflicts],
    }
    return {"version": "2.1.0", "runs": [run]}


def _result(conflict: "Conflict", prefix: str) -> Json:
    locations = [_location(place, prefix) for place in conflict.evidence[:_MOST_LOCATIONS]]
    return {
        "ruleId": conflict.type,
        "level": _LEVELS[conflict.severity],
        "message": _message("\n".join(filter(None, (conflict.message, conflict.fix)))),
        "locations": locations[:1],
        "relatedLocations": [{"id": n, **each} for n, each in enumerate(locations[1:], 1)],
        "partialFingerprints": {"codex/v1": conflict.fingerprint},
        "properties": {"entities": conflict.entities},
    }


def _location(place: str, prefix: str) -> Json:
    file, line = split_place(place)
    artifact = {"uri": quote(prefix + file, errors="replace"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": line or 1}}}


def _message(text: str) -> Json:
    return {"text": text.translate(_AS_TEXT)}
