"""Reads the symbols of one file alone: what it offers to others, and a draft to link later."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from codex.errors import InputError
from codex.model.generated import make
from codex.sources.base import Draft, Offer, Parsed
from codex.sources.code import gist
from codex.sources.code.options import InferenceOptions
from codex.sources.code.parsing import SkippedError, readable_text
from codex.sources.code.symbols.entries import entries_of
from codex.sources.code.symbols.expressions import Row
from codex.sources.code.symbols.facts import Entry, Expression, Kind
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.reader import Reader
from codex.sources.code.symbols.resolver import offer_key
from codex.support.text import noting_guesses

_MAX_DOC = 400


class Defined(NamedTuple):
    dotted: str
    name: str
    kind: Kind
    line: int
    end_line: int
    doc: str
    itself: Expression
    is_declaration: bool
    parameters: int


class Used(NamedTuple):
    expression: Expression
    within: str
    role: str
    lines: list[int]


class FileFacts(NamedTuple):
    rows: list[Row]
    entries: list[tuple[str, str, list[Entry]]]
    definitions: list[Defined]
    uses: list[Used]
    dependencies: list[tuple[str, int]]


def parse_symbols(root: Path, path: str, options: InferenceOptions) -> Iterator[Parsed]:
    try:
        with noting_guesses():
            text = readable_text(root, path, options)
    except SkippedError:
        return  # The reader of imports says why.
    defined: list[Defined] = []
    for item in read_symbols(text, path):
        if isinstance(item, Draft):
            defined = sorted(item.data.definitions, key=lambda each: each.dotted.count("."))
        yield item
    doc = next((each.doc for each in defined if each.doc), "")
    if words := gist.of_code(text, (each.name for each in defined), doc):
        yield make.file(f"file:{path}", text=words)


def read_symbols(text: str, path: str) -> Iterator[Offer | Draft]:
    if (language := rules_for(path)) is None:
        raise InputError("is in no language whose symbols are read", path)
    reader = Reader(language, path)
    reader.read(language.parse(text, path))
    yield from reader.offers
    entries, offered = entries_of(reader)
    for key, found in offered.items():
        yield Offer(offer_key(language.family, *key), msgspec.json.encode(found).decode())
    if reader.definitions or reader.uses or reader.dependencies:
        own = [(space, name, found) for (space, name), found in entries.items()]
        yield Draft(
            FileFacts(reader.rows, own, _defined(reader), _used(reader), reader.dependencies)
        )


def _defined(reader: Reader) -> list[Defined]:
    return [
        Defined(
            each.dotted,
            each.name,
            each.kind,
            each.line,
            each.end_line,
            " ".join(each.doc[: 2 * _MAX_DOC].split())[:_MAX_DOC],
            each.itself,
            each.is_declaration,
            -1 if each.parameters is None else len(each.parameters),
        )
        for each in sorted(reader.definitions, key=lambda each: (each.is_declaration, each.line))
    ]


def _used(reader: Reader) -> list[Used]:
    lines: dict[tuple[Expression, str, str], list[int]] = defaultdict(list)
    for use in reader.uses:
        lines[use.expression, use.within.dotted if use.within else "", use.role].append(use.line)
    return [Used(*key, found) for key, found in lines.items()]
