"""What a SCIP index says about files and symbols, whichever encoding it came in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from codex.model.generated import make
from codex.model.generated.vocabulary import Relation
from codex.model.ids import MAX_ID_BYTES, normal_path
from codex.model.records import Record
from codex.sources.base import Parsed
from codex.sources.feeds.feed import Feed
from codex.sources.feeds.index import checked, source_files
from codex.sources.feeds.scip_names import Name, name_of
from codex.sources.feeds.spool import Spool

DEFINITION = 1
WRITE_ACCESS = 4


class Index:
    """Keeps in memory only the symbols that a file takes from elsewhere, and their texts once.

    Most definitions are never used from another file, so they wait on disk until that is known.
    """

    def __init__(self, feed: Feed) -> None:
        self.root: str | None = None
        self._feed = feed
        self._languages: dict[str, str] = {}
        self._symbols: dict[str, str] = {}
        self._defined = Spool()
        self._definitions: dict[str, dict[str, int | None]] = defaultdict(dict)
        self._uses: dict[str, dict[Relation, tuple[str, ...]]] = defaultdict(dict)

    def add(
        self, path: str, language: str, occurrences: Iterable[tuple[str, int, int | None]]
    ) -> None:
        """One document. An occurrence is a symbol, its roles and, for a definition, its line."""
        path = normal_path(path)
        self._languages[path] = language
        used: dict[Relation, set[str]] = {"REFERENCES": set(), "DEPENDS_ON": set()}
        defined: dict[str, int | None] = {}
        for symbol, roles, line in occurrences:
            if not symbol or symbol.startswith("local "):
                continue
            if roles & DEFINITION:
                defined.setdefault(symbol, line)
            else:
                used["DEPENDS_ON" if roles & WRITE_ACCESS else "REFERENCES"].add(symbol)
        for relation, symbols in used.items():
            foreign = (self._symbols.setdefault(each, each) for each in symbols.difference(defined))
            self._uses[path][relation] = (*self._uses[path].get(relation, ()), *foreign)
        self._defined.add([(path, defined)])

    def close(self) -> None:
        self._defined.close()

    def records(self) -> Iterator[Parsed]:
        self._recall_definitions()
        files = yield from source_files(self._feed, self.root, self._languages)
        symbols: dict[tuple[str, str], str | None] = {}
        for path, user in files.items():
            links: set[tuple[Relation, str]] = set()
            for relation, symbol, home in self._foreign_uses(path):
                if home in files and files[home] != user:
                    links.add((relation, files[home]))
                    if (symbol, home) not in symbols:
                        symbols[symbol, home] = _symbol_id(symbol, files[home])
                    if symbol_id := symbols[symbol, home]:
                        links.add(("USES", symbol_id))
            yield from (make.relationship(user, *link) for link in sorted(links))
        yield from self._symbol_records(symbols, files)

    def _recall_definitions(self) -> None:
        """Those of the symbols in use, and of the functions whose parameters they are."""
        parameters = (name_of(each, "") for each in self._symbols if each.endswith((")", "]")))
        owners = {name.owner for name in parameters if name}
        for path, defined in self._defined:
            for symbol, line in defined.items():
                if symbol in self._symbols or symbol in owners:
                    self._definitions[self._symbols.get(symbol, symbol)].setdefault(path, line)
        self._symbols.clear()

    def _foreign_uses(self, path: str) -> Iterator[tuple[Relation, str, str]]:
        for relation, symbols in self._uses.pop(path).items():
            for symbol in symbols:
                if path not in (homes := self._definitions.get(symbol, ())):
                    yield from ((relation, symbol, home) for home in homes)

    def _symbol_records(
        self, used: dict[tuple[str, str], str | None], files: dict[str, str]
    ) -> Iterator[Record]:
        """Overloads share a name, and so a node, which is on the line of the first."""
        nodes: dict[str, list[tuple[int | None, Name, str]]] = defaultdict(list)
        for (symbol, home), symbol_id in used.items():
            if symbol_id and (name := name_of(symbol, files[home])):
                lines = self._definitions.get(name.owner, {})
                line = lines.get(home) or self._definitions[symbol][home]
                nodes[symbol_id].append((line, name, files[home]))
        for symbol_id, found in sorted(nodes.items()):
            line, name, file = min(found, key=lambda each: (not each[0], each[0] or 0, each[1]))
            path = file.removeprefix("file:")
            node = make.symbol(symbol_id, name=name.dotted, path=path, line=line, kind=name.kind)
            yield checked(self._feed, node)
            yield make.relationship(file, "DEFINES", symbol_id)


def _symbol_id(symbol: str, file: str) -> str | None:
    name = name_of(symbol, file)
    symbol_id = f"symbol:{file.removeprefix('file:')}::{name.dotted}" if name else ""
    return symbol_id if 0 < len(symbol_id.encode(errors="replace")) <= MAX_ID_BYTES else None
