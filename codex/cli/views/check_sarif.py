"""Findings as a SARIF 2.1.0 log."""

from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from codex.model.records import split_place
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.checks import CheckResult, Conflict

Json = dict[str, Any]

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_MOST_LOCATIONS = 100
_MOST_RESULTS = 25_000  # GitHub rejects a run that has more.
# Square brackets make links in a SARIF message, and braces placeholders.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def sarif_log(answer: "Answer[CheckResult]", prefix: str) -> Json:
    """`prefix` leads from the repository's root to the workspace."""
    from importlib.metadata import version

    result = answer.data
    rules = [
        {
            "id": check.type,
            "shortDescription": _message(check.description),
            "defaultConfiguration": {"level": _LEVELS[check.severity]},
        }
        for check in result.checks
    ]
    warnings = list(answer.warnings)
    if len(result.conflicts) > _MOST_RESULTS:
        warnings.append(f"only the gravest {_MOST_RESULTS:,} of {len(result.conflicts):,} are here")
    invocation = {
        "executionSuccessful": answer.complete,
        "toolExecutionNotifications": [
            {"level": "warning", "message": _message(warning)} for warning in warnings
        ],
    }
    run = {
        "tool": {"driver": {"name": "codex", "version": version("codex-graph"), "rules": rules}},
        "invocations": [invocation],
        "results": [_result(conflict, prefix) for conflict in result.conflicts[:_MOST_RESULTS]],
    }
    return {"version": "2.1.0", "runs": [run]}


def _result(conflict: "Conflict", prefix: str) -> Json:
    # GitHub rejects the whole upload if one result has no location.
    files = [each.removeprefix("file:") for each in conflict.entities if each.startswith("file:")]
    places = conflict.evidence or files or ["codex.toml"]
    locations = [_location(place, prefix) for place in places[:_MOST_LOCATIONS]]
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
