"""One version of a file of code: its names, the code of its definitions, and its uses."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from tree_sitter import Node

from codex.errors import InputError
from codex.sources.code.symbols.entries import entries_of
from codex.sources.code.symbols.facts import Definition, Parameter, Use
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.reader import Reader
from codex.support.text import decode


class Named(Struct):
    """One name in one version of a file."""

    entries: str
    """As they are offered."""
    line: int = 0
    dotted: str = ""
    signatures: list[tuple[Parameter, ...]] = []
    has_body: bool = True


class Version:
    """A file as one side has it."""

    def __init__(self, path: str, content: bytes | None) -> None:
        self.text, self.reader, self._root = "", None, None
        with suppress(InputError):
            self.text = decode(content or b"", path)
            if language := rules_for(path):
                self._root = language.parse(self.text, path)
                self.reader = Reader(language, path)
                self.reader.read(self._root)

    @property
    def has_errors(self) -> bool:
        return bool(self._root and self._root.has_error)

    def uses(self) -> dict[Hashable, list[Use]]:
        """Grouped by what they name, how and in which definition, but not by their lines."""
        grouped: dict[Hashable, list[Use]] = defaultdict(list)
        if self.reader is None:
            return grouped
        hashes = [0]
        for operation, text, operands, *rest in self.reader.rows[1:]:
            hashes.append(hash((operation, text, *rest, *(hashes[each] for each in operands))))
        for use in self.reader.uses:
            how = use.role, use.arguments, use.keywords, use.within and use.within.dotted
            grouped[hashes[use.expression], how].append(use)
        return grouped

    def names(self) -> dict[tuple[str, str], Named]:
        if self.reader is None:
            return {}
        offered = entries_of(self.reader)[1]
        names = {key: Named(msgspec.json.encode(offered[key]).decode()) for key in offered}
        for each in self.reader.declared:
            if (found := each.definition) and (named := names.get((each.space, each.name))):
                named.has_body = not found.is_declaration or (named.has_body and bool(named.line))
                named.line, named.dotted = named.line or found.line, found.dotted
                named.signatures += [] if found.parameters is None else [found.parameters]
        return names

    def code(self) -> dict[str, list[bytes]]:
        """The tokens of each definition, less its comments and the definitions inside it."""
        tokens: dict[str, list[bytes]] = defaultdict(list)
        if self.reader is None or self._root is None:
            return tokens
        ahead = [each for each in self.reader.definitions if not each.is_local]
        ahead.sort(key=lambda each: (-each.start_byte, each.end_byte))
        around: list[Definition] = []
        row = -1
        for token in _tokens(self._root):
            while ahead and ahead[-1].start_byte <= token.start_byte:
                around.append(ahead.pop())
            while around and around[-1].end_byte <= token.start_byte:
                around.pop()
            if around and "comment" not in token.type and token.type not in (",", ";"):
                is_indent = token.start_point[0] != row and self.reader.language.family == "py"
                indent = b" " * token.start_point[1] if is_indent else b""
                tokens[around[-1].dotted].append(indent + (token.text or b""))
            row = token.end_point[0]
        return tokens


def _tokens(root: Node) -> Iterator[Node]:
    """A string is one token, since its children need not cover it."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.child_count and "comment" not in node.type and "string" not in node.type:
            pending += reversed(node.children)
        else:
            yield node
