"""Stream events: a provider's changes, in the order of their sequence ids."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from codex.sources.base import Draft, Offer, Parsed
from codex.sources.feeds import native
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.native import Faults, FieldError, Translator
from codex.sources.feeds.placement import Placement
from codex.sources.feeds.replay import EVENTS, Order, ReplayStep, StreamPart

__all__ = ["Order", "StreamEvent", "events", "read"]

_KINDS = ("artifact-upsert", "artifact-remove", "link-upsert", "link-remove")
_DIGITS = re.compile(r"([0-9]+)")


class StreamEvent(NamedTuple):
    provider: str
    order: Order
    line: int
    given: dict[str, Any]
    step: ReplayStep


def read(feed: Feed) -> Iterator[Parsed]:
    """A provider's events may lie in several files, so each file offers its own to the rest."""
    translator = Translator(Placement(feed))
    steps = defaultdict(list)
    for event in events(feed, translator):
        steps[event.provider].append(event.step)
    for provider, theirs in steps.items():
        yield Offer(EVENTS + provider, msgspec.json.encode([feed.name, theirs]).decode())
        yield Draft(StreamPart(provider))
    yield from translator.notices()


def events(feed: Feed, translator: Translator | None = None) -> Iterator[StreamEvent]:
    """Each event once. Faults are raised together at the end, so use nothing before then."""
    translator = translator or Translator(Placement(feed))
    faults = Faults(feed)
    latest: dict[str, StreamEvent] = {}
    with feed.json() as cursor:
        for index, given in enumerate(cursor.records()):
            try:
                event = _event(given, cursor.line, feed, translator)
                if (before := latest.get(event.provider)) and event.order <= before.order:
                    if event.given == before.given:
                        continue
                    sequence = f"`{event.step.sequence}` does not come after"
                    cause = f"{sequence} `{before.step.sequence}` on line {before.line}"
                    raise FieldError(("sequenceId", f"{cause}: events must be in order"))
            except FieldError as error:
                faults.add(f"$[{index}]", cursor.line, error)
                continue
            latest[event.provider] = event
            yield event
    faults.raise_any()


def _event(given: object, line: int, feed: Feed, translator: Translator) -> StreamEvent:
    if not isinstance(given, dict):
        raise FieldError(("", "an event must be an object"))
    if fault := native.unstorable(given):
        raise FieldError(("", fault))
    native.accept_snake_case(given)
    sequence = given.get("sequenceId")
    if not isinstance(sequence, int | float | str) or isinstance(sequence, bool) or sequence == "":
        raise FieldError(("sequenceId", f"must be a number or text, not {native.shown(sequence)}"))
    kind = str(given.get("kind")).strip().lower().replace("_", "-")
    if kind not in _KINDS:
        choices = f"must be one of {', '.join(_KINDS)}, not {native.shown(given.get('kind'))}"
        raise FieldError(("kind", choices))
    subject, verb = kind.split("-")
    step = ReplayStep(_order(sequence), str(sequence)[:100], line, subject, verb == "remove")
    try:
        detected_at = native.moment(given.get("detectedAt"))
    except ValueError as error:
        raise FieldError(("detectedAt", str(error))) from None
    _describe(step, given, translator)
    if step.record and subject == "link" and detected_at:
        step.record.setdefault("created_at", detected_at)
    return StreamEvent(
        feed.provider(native.declared_provider(given)), step.order, line, given, step
    )


def _describe(step: ReplayStep, given: dict[str, Any], translator: Translator) -> None:
    inline = given.get(step.subject)
    if step.removes:
        named = given.get(f"{step.subject}Id")
        named = inline.get("id") if named is None and isinstance(inline, dict) else named
        step.provider_id = str(named) if type(named) in (int, str) and named != "" else None
        if inline is None and step.provider_id is None:
            raise FieldError(("", f"a removal needs `{step.subject}Id` or `{step.subject}`"))
    try:
        if step.subject == "artifact":
            step.record = translator.artifact(inline)
        else:
            step.record, step.source, step.target = translator.link(inline)
    except FieldError as error:
        if step.provider_id is None:  # With an id, a removal needs nothing more.
            faults = ((f"{step.subject}.{key}".rstrip("."), cause) for key, cause in error.faults)
            raise FieldError(*faults) from None
    else:
        step.provider_id = step.provider_id or step.record.get("provider_id")


def _order(sequence: float | str) -> Order:
    """Runs of digits compare as numbers, so `evt-9` comes before `evt-10`, and 7 is `007`."""
    if not isinstance(sequence, str):
        return (("", sequence),)
    parts = _DIGITS.split(sequence.strip()[:1000])
    order = tuple(zip(parts[::2], map(int, parts[1::2]), strict=False))
    return (*order, (parts[-1], -1)) if parts[-1] else order
