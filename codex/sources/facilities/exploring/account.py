"""Reads an explorer's account of what it found: YAML or JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from codex.errors import InputError
from codex.sources.facilities.exploring.artifacts import artifact_of
from codex.sources.facilities.exploring.names import storable
from codex.sources.facilities.facts import Fact
from codex.sources.facilities.findings import Findings
from codex.sources.facilities.knowledge import reported
from codex.support.text import MAX_TEXT_BYTES
from codex.support.yaml import MAX_DEPTH, Scalar, parse_yaml

_FENCED = re.compile(r"(\s*)```\w*[ \t]*(\n.*\n)```\s*", re.S)


def parse_account(text: str, file: str) -> dict[str, Any]:
    if len(text) > MAX_TEXT_BYTES:
        raise InputError(f"is larger than the limit of {MAX_TEXT_BYTES // 2**20} MiB", file)
    if fenced := _FENCED.fullmatch(text):  # As a model writes it.
        text = fenced[1] + fenced[2]
    try:
        document = parse_yaml(storable(text), file)
    except InputError as error:
        # YAML refuses some JSON, such as a pair of surrogate escapes or a very long key.
        document = None
        if error.cause.startswith("invalid YAML"):
            with suppress(ValueError, RecursionError):
                document = _as_yaml(json.loads(text, parse_float=str), 0)
        if document is None:
            raise
    if document is not None and not isinstance(document, dict):
        raise InputError("must be `key: value` lines, such as `notes: [what you found]`", file, 1)
    return document or {}


def facts_of(document: dict[str, Any], file: str) -> tuple[list[Fact], list[InputError]]:
    """The facts, and a fault for each item that could not be read."""
    findings = Findings()
    findings.read(document)
    facts = [reported(fact) for fact in findings.facts]
    artifacts = {artifact_of(fact) for fact in facts} - {"notes"}
    for fact in facts:
        fact.line = None
        if fact.kind == "note" and len(artifacts) == 1:
            fact.fields["artifacts"] = list(artifacts)
    return facts, [InputError(error.cause, file, error.line) for error in findings.faults]


def _as_yaml(value: object, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {_as_yaml(key, depth): _as_yaml(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_yaml(item, depth + 1) for item in value]
    if isinstance(value, str):
        return Scalar.at(storable(value), 0)
    return None if value is None else Scalar.at(json.dumps(value), 0, bare=True)
