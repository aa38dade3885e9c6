"""The fields of SCIP's protobuf messages that codex reads. Protobuf passes over the rest."""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# A field is its number, name and type; a type in brackets is repeated.
_MESSAGES = {
    "Metadata": [(3, "project_root", "string")],
    "Document": [
        (1, "relative_path", "string"),
        (2, "occurrences", "[Occurrence]"),
        (4, "language", "string"),
    ],
    "Occurrence": [
        (1, "range", "[int32]"),
        (2, "symbol", "string"),
        (3, "symbol_roles", "int32"),
        (8, "single_line_range", "Range"),
        (9, "multi_line_range", "Range"),
    ],
    "Range": [(1, "line", "int32")],  # Both typed ranges open with their first line.
}


@cache
def message(name: str) -> Any:
    return message_factory.GetMessageClass(_pool().FindMessageTypeByName(f"scip.{name}"))


@cache
def _pool() -> Any:
    file = descriptor_pb2.FileDescriptorProto(name="scip.proto", package="scip", syntax="proto3")
    for name, fields in _MESSAGES.items():
        described = file.message_type.add(name=name)
        for number, field_name, spelling in fields:
            field = described.field.add(name=field_name, number=number)
            kind = spelling.strip("[]")
            field.label = field.LABEL_OPTIONAL if kind == spelling else field.LABEL_REPEATED
            if kind in _MESSAGES:
                field.type, field.type_name = field.TYPE_MESSAGE, f".scip.{kind}"
            else:
                field.type = field.TYPE_STRING if kind == "string" else field.TYPE_INT32
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool
