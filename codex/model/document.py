"""The JSON-LD document that codex writes."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any

import msgspec

from codex.model import privacy
from codex.model.ids import iri_prefix, quote_id
from codex.model.records import RELATIONSHIP, Record
from codex.support.disk import shipped

FORMAT_VERSION = 1
# The version is a term of the context: it travels with every document and adds no statement.
FORMAT_TERM = "codex_format"
FORMAT_IRI = "https://w3id.org/codex-graph/format/"


@dataclass(frozen=True)
class Written:
    entities: int
    relationships: int


def context() -> dict[str, Any]:
    generated = json.loads((shipped("ontology") / "generated" / "context.jsonld").read_bytes())
    return {FORMAT_TERM: f"{FORMAT_IRI}{FORMAT_VERSION}", **generated["@context"]}


def write_document(
    records: Iterable[Record], project: str, stream: IO[bytes], public: bool = False
) -> Written:
    """Stream records as JSON-LD with an inline context, one to a line."""
    prefix = iri_prefix(project)
    encode = msgspec.json.Encoder().encode
    stream.write(b'{"@context":' + encode(context()) + b',\n"@graph":[')
    total = relationships = 0
    for record in privacy.public_records(records) if public else records:
        stream.write((b",\n" if total else b"\n") + encode(_with_iris(record, prefix)))
        total += 1
        relationships += record["type"] == RELATIONSHIP
    stream.write(b"\n]}\n")
    return Written(total - relationships, relationships)


def _with_iris(record: Record, prefix: str) -> Record:
    if record["type"] != RELATIONSHIP:
        return {"iri": prefix + quote_id(record["id"]), **record}
    source, target = quote_id(record["source"]), quote_id(record["target"])
    key = f"{source} {record['relation']} {target} {record.get('label', '')}"
    name = hashlib.blake2b(key.encode(), digest_size=12).hexdigest()
    ends = {"source": prefix + source, "target": prefix + target}
    triple = {"iri": prefix + source, record["relation"]: {"iri": prefix + target}}
    return {"iri": f"{prefix}relationship:{name}", **record, **ends, "triple": triple}
