"""Which definitions a branch changes, and what that changes for the files that name them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from tree_sitter import Node

from codex.errors import InputError
from codex.model.generated import make
from codex.model.ids import file_id
from codex.settings import Settings
from codex.sources.base import Draft, Notice, Offer, Parsed
from codex.sources.branches.contents import files_at, files_now
from codex.sources.branches.work import Branch, Edit
from codex.sources.code.symbols.entries import entries_of
from codex.sources.code.symbols.facts import Definition, Parameter
from codex.sources.code.symbols.languages import rules_for
from codex.sources.code.symbols.loader import SymbolLoader
from codex.sources.code.symbols.reader import Reader
from codex.support.text import decode

CHANGES = "changes of branches"
MAX_BYTES = 2**19
_MOST_NAMED = 200


class Named(Struct):
    """One name in one version of a file."""

    entries: str
    """As they are offered."""
    line: int = 0
    dotted: str = ""
    signatures: list[tuple[Parameter, ...]] = []
    has_body: bool = True


class Delta(Struct):
    space: str
    name: str
    before: Named | None
    after: Named | None


class Change(Struct):
    """What a branch does to one file, as far as other files can tell."""

    branch: str
    is_current: bool
    path: str
    action: str
    renamed_to: str | None
    shared_with: list[str]
    deltas: list[Delta] = []
    offers: list[tuple[str, str]] = []
    imports: list[str] = []


class NewCode(Struct):
    branch: str
    path: str
    text: str
    lines: list[int]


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


def parse_changes(settings: Settings, branch: Branch, edits: Sequence[Edit]) -> Iterator[Parsed]:
    """Raises `GitError`."""
    loader = SymbolLoader(settings)
    read = [each for each in edits if loader.options.symbols and loader.reads(each.path)]
    earlier = {each.renamed_from or each.path for each in read}
    old = files_at(settings, branch.merge_base or branch.head, earlier, MAX_BYTES)
    new = files_now(settings, branch, (each.path for each in read), MAX_BYTES)
    for edit in edits:
        path = edit.path
        change = Change(
            branch.id, branch.current, path, edit.action, edit.renamed_to, edit.shared_with
        )
        if edit in read:
            if edit.action != "delete" and path not in new:
                yield Notice(f"{path} is no plain file of up to {MAX_BYTES >> 10} KiB: left out")
                continue
            before, after = Version(path, old.get(path)), Version(path, new.get(path))
            yield from _compared(change, edit, before, after, old.get(edit.renamed_from or ""))
        if change.deltas or edit.action != "modify":
            yield Offer(CHANGES, msgspec.json.encode(change).decode())


def _compared(
    change: Change, edit: Edit, before: Version, after: Version, renamed: bytes | None
) -> Iterator[Parsed]:
    old, new = before.names(), after.names()
    for key in sorted(old.keys() | new.keys()):
        sides = old.get(key), new.get(key)
        first, second = (each and (each.entries, each.signatures) for each in sides)
        if first != second:
            change.deltas.append(Delta(*key, *sides))
    for reader in filter(None, (before.reader, after.reader)):
        change.offers += reader.offers
    uses = after.reader.uses if after.reader else ()
    change.imports = sorted({each.name for each in uses if each.role == "import"})

    earlier = before if renamed is None else Version(edit.path, renamed)
    was, now = earlier.code(), after.code()
    if symbols := sorted(each for each in was.keys() | now.keys() if was[each] != now[each]):
        yield make.relationship(
            change.branch, "EDITS", file_id(edit.path), symbols=symbols[:_MOST_NAMED], evidence=[]
        )
    if lines := _new_lines(edit, earlier.text, after.text):
        yield Draft(NewCode(change.branch, edit.path, after.text, lines))


def _new_lines(edit: Edit, before: str, after: str) -> list[int]:
    """Those that the branch wrote, and did not just move or indent."""
    lines = [each.strip() for each in after.split("\n")]
    added = Counter(lines) - Counter(each.strip() for each in before.split("\n"))
    return [
        number
        for first, last in zip(edit.lines[::2], edit.lines[1::2], strict=True)
        for number in range(first, min(last, len(lines)) + 1)
        if lines[number - 1] in added
    ]
