"""The quick check may leave a valid record to pydantic, but never passes an invalid one."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from codex.model.generated import classes
from codex.model.generated.structs import STRUCTS
from codex.model.records import entity
from codex.model.validation import InvalidRecordError, validated

VALUES = [
    *(None, True, 0, 1, -1, 0.5, 1.5, 2**63, "", "x", "code", "finished", "DEPENDS_ON"),
    *("2026-01-02", "2026-01-02T03:04:05Z", "2026-02-30T00:00:00Z", "2026-01-02 03:04:05"),
    *([], ["x"], [None], [0.5], [["x"]], {}, {"a": 1}, {"a": {"b": 1}}),
]


def smallest(kind):
    fields = getattr(classes, kind).model_fields
    required = {name: "DEPENDS_ON" for name, field in fields.items() if field.is_required()}
    return required | {"type": kind}


def agree(kind, record):
    """Whether the struct passed it. If so, the class must too."""
    encoded = msgspec.json.encode(record)
    try:
        msgspec.json.decode(encoded, type=STRUCTS[kind])
    except msgspec.ValidationError:
        return False
    return bool(getattr(classes, kind).model_validate_json(encoded, strict=True))


@pytest.mark.parametrize("kind", STRUCTS)
def test_each_slot_passes_only_what_its_class_does(kind):
    slots = set(getattr(classes, kind).model_fields)
    assert set(STRUCTS[kind].__struct_fields__) == slots
    for slot in slots - {"type"}:
        passed = [agree(kind, smallest(kind) | {slot: value}) for value in VALUES]
        assert any(passed), slot


MOMENTS = (
    r"\A[0-2]\d{3}-[01]\d-[0-3]\d[Tt ][0-2]\d:[0-6]\d:[0-6]\d(\.\d{1,12})?(Z|[+-][0-2]\d:?\d\d)?\Z"
)


@given(st.from_regex(MOMENTS, alphabet=st.characters(codec="ascii")))
def test_a_moment_is_valid_exactly_when_the_class_says_so(moment):
    record = entity("agent:1", updated=moment)
    try:
        classes.Agent.model_validate_json(msgspec.json.encode(record), strict=True)
    except ValueError:
        with pytest.raises(InvalidRecordError, match="updated"):
            validated(record)
    else:
        assert validated(record)


def test_metadata_may_nest_up_to_a_limit():
    def nested(levels):
        return entity("agent:1", metadata=json.loads("[" * levels + "1" + "]" * levels))

    assert validated(nested(199))
    with pytest.raises(InvalidRecordError, match="nested deeper"):
        validated(nested(201))
