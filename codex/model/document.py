"""The JSON-LD document that codex writes."""

import hashlib
import json
from collections.abc import Iterable
from typing import IO, Any

import msgspec

from codex.disk import shipped
from codex.model.ids import iri_prefix, quote_id
from codex.model.records import RELATIONSHIP, Record

FORMAT_VERSION = 1
# The version is a term of the context: it travels with every document and adds no statement.
FORMAT_TERM = "codex_format"
FORMAT_IRI = "https://w3id.org/codex-graph/format/"


def context() -> dict[str, Any]:
    generated = json.loads((shipped("ontology") / "generated" / "context.jsonld").read_bytes())
    return {FORMAT_TERM: f"{FORMAT_IRI}{FORMAT_VERSION}", **generated["@context"]}


def write_document(records: Iterable[Record], project: str, stream: IO[bytes]) -> None:
    """Stream records as JSON-LD with an inline context, one to a line."""
    prefix = iri_prefix(project)
    encode = msgspec.json.Encoder().encode
    stream.write(b'{"@context":' + encode(context()) + b',\n"@graph":[')
    separator = b"\n"
    for record in records:
        stream.write(separator + encode(_with_iris(record, prefix)))
        separator = b",\n"
    stream.write(b"\n]}\n")


def _with_iris(record: Record, prefix: str) -> Record:
    if record["type"] != RELATIONSHIP:
        return {"iri": prefix + quote_id(record["id"]), **record}
    source, target = quote_id(record["source"]), quote_id(record["target"])
    key = f"{source} {record['relation']} {target} {record.get('label', '')}"
    name = hashlib.blake2b(key.encode(), digest_size=12).hexdigest()
    ends = {"source": prefix + source, "target": prefix + target}
    return {"iri": f"{prefix}relationship:{name}", **record, **ends}
