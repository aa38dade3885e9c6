"""Makes one record of every claim about an entity or relationship, whatever their order.

Among claims, the higher loader precedence wins, then the source whose name sorts first, then the
earlier claim in that source. For a relationship, the highest confidence comes before all of these.
A property goes to the best claim that has it; `metadata` is settled key by key in the same way;
`evidence` is everyone's.
"""

from typing import NamedTuple

from msgspec import Struct

from codex.model.generated.vocabulary import DANGLING_CLASSES
from codex.model.ids import class_of
from codex.model.records import Record
from codex.sources.plans.states import WORK_CLASSES, implied_slots

_PROGRESS = ("state", "superseded")


class Origin(NamedTuple):
    """Who made a claim. The best sorts first."""

    negative_precedence: int
    source: str
    loader: str
    linked: bool


class Claim(Struct, order=True, gc=False):
    origin: Origin
    position: int
    record: Record


def fold_entity(entity_id: str, claims: list[Claim]) -> Record:
    """With no claims, the entity is one that a relationship only mentions."""
    kind = class_of(entity_id)
    local_name = entity_id.partition(":")[2]
    record: Record = {"type": kind, "id": entity_id, "name": local_name, "evidence": []}
    if kind == "File":
        record["path"] = local_name
    real = [claim for claim in claims if not claim.record.get("placeholder")]
    if not real and kind in DANGLING_CLASSES:
        record["placeholder"] = True
    if claims:
        record |= _merged(sorted(real or claims))
    if real and kind in WORK_CLASSES:
        _settle_progress(kind, record, sorted(real))
    return record


def _settle_progress(kind: str, record: Record, best_first: list[Claim]) -> None:
    """A state goes with its status, so an old export cannot hold back a task that moved on."""
    claimed = (claim.record for claim in best_first)
    deciding = next((each for each in claimed if each.get("state") or each.get("status")), {})
    for slot in _PROGRESS if deciding else ():
        if deciding.get(slot) is None:
            record.pop(slot, None)
    record |= implied_slots(kind, record)


def fold_relationship(claims: list[Claim]) -> Record:
    ranked = claims if len(claims) == 1 else sorted(claims, key=_rank)
    best = ranked[0]
    record = _merged(ranked)
    record["confidence"] = _confidence(best)
    record["created_by"] = best.record.get("created_by") or best.origin.loader
    if "type_only" in record and not all(claim.record.get("type_only") for claim in claims):
        del record["type_only"]
    return record


def _rank(claim: Claim) -> tuple[float, Claim]:
    return -_confidence(claim), claim


def _confidence(claim: Claim) -> float:
    confidence = claim.record.get("confidence")
    return 1.0 if confidence is None else float(confidence)


def _merged(best_first: list[Claim]) -> Record:
    merged: Record = {}
    evidence: set[str] = set()
    for claim in reversed(best_first):
        record = claim.record
        given = record.get("evidence")
        evidence.update((claim.origin.source,) if given is None else given)
        if not merged and None not in record.values():  # Most rows have only this one claim.
            merged = record.copy()
            continue
        for slot, value in record.items():
            if isinstance(value, dict) and isinstance(merged.get(slot), dict):
                merged[slot] = merged[slot] | value
            elif value is not None:
                merged[slot] = value
    merged["evidence"] = sorted(evidence)
    return merged
