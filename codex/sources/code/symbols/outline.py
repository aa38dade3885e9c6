"""What one text defines and uses, with no workspace and no database."""

from typing import NamedTuple

from tree_sitter import Node

from codex.sources.code.symbols.facts import Definition, Use
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.reader import Reader


class Outline(NamedTuple):
    definitions: list[Definition]
    """In the order of the text, each before those inside it."""
    uses: list[Use]
    """Every name that is no local variable, not yet bound to a definition."""
    root: Node


def outline(text: str, path: str) -> Outline | None:
    """None if the symbols of this file's language are not read. Syntax errors are passed over."""
    if (language := rules_for(path)) is None:
        return None
    reader, root = Reader(language, path), language.parse(text, path)
    reader.read(root)
    definitions = sorted(reader.definitions, key=lambda each: (each.start_byte, -each.end_byte))
    return Outline(definitions, sorted(reader.uses, key=lambda each: each.line), root)
