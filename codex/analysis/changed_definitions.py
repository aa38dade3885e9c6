"""The definitions that differ between two versions of a file, comments and layout aside."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from codex.analysis.changed_files import Comparison
from codex.errors import InputError, UsageError
from codex.settings import Settings
from codex.sources.base import Offer
from codex.sources.branches.contents import files_at
from codex.sources.code.loader import InferenceLoader
from codex.sources.code.parsing import SkippedError, readable_text
from codex.sources.code.symbols.facts import Definition, Use, symbol_id
from codex.sources.code.symbols.languages import has_symbols
from codex.sources.code.symbols.outline import Outline, outline
from codex.sources.code.symbols.parsing import read_symbols
from codex.support.git import GitError
from codex.support.text import decode, noting_guesses

_OUTSIDE = ""
# A compiler or test runner obeys these comments.
_DIRECTIVE = re.compile(
    rb"\A//(?:go:|export | \+build| Output:)|\A#!|\A#.*coding[:=]|\A/// *<reference"
    rb"|\A/[/*]\s*#(?:cgo|include)|@(?:jsx|(?:jest|vitest)-environment)"
)
# The words around a definition, such as `export const`, come and go with it.
_WRAPPERS = re.compile(
    r"(?:export|expression)_statement|(?:lexical|variable|type|var|const|template)_declaration"
)
_PYTHON = (".py", ".pyi", ".pyw")
_COMPONENTS = (".vue", ".svelte", ".astro")

_Code = dict[str, list[tuple[int, str, bytes]]]
"""The syntax of each definition, less that of those inside it."""


@dataclass
class Changes:
    edited: set[str] = field(default_factory=set)
    """The ids of definitions that are new or differ."""
    removed: set[str] = field(default_factory=set)
    """The ids of those that were deleted or renamed."""
    whole: set[str] = field(default_factory=set)
    """The paths of the files that changed outside any definition, or could not be compared."""
    former_offers: list[Offer] = field(default_factory=list)
    """What the files that lost a definition used to offer."""

    def compare(self, path: str, before: str, after: str) -> None:
        old, new = outline(before, path), outline(after, path)
        if old is None or new is None:
            return
        was, now = _code(old, path), _code(new, path)
        is_confined = was.pop(_OUTSIDE, []) == now.pop(_OUTSIDE, [])
        # A new syntax error breaks the whole file, and a component's markup is not in its tree.
        if not is_confined or new.root.has_error > old.root.has_error or path.endswith(_COMPONENTS):
            self.whole.add(path)
        edited = {name for name in now if now[name] != was.get(name)} | _reordered(old, new)
        if gone := was.keys() - now.keys():
            self.remove(path, before, gone)
            names = {each.name for each in old.definitions if each.dotted in gone}
            users = {each.within.dotted if each.within else _OUTSIDE for each in _uses(new, names)}
            edited |= users - {_OUTSIDE}
            self.whole |= {path} if _OUTSIDE in users else set()
        self.edited.update(symbol_id(path, name) for name in edited)

    def remove(self, path: str, before: str, names: set[str]) -> None:
        self.removed.update(symbol_id(path, name) for name in names)
        self.former_offers += (each for each in read_symbols(before, path) if type(each) is Offer)

    def add_comparison(self, settings: Settings, comparison: Comparison) -> None:
        paths = list(filter(has_symbols, comparison.paths))
        before = texts_at(settings, comparison.before, paths)
        after = texts_at(settings, comparison.after, paths)
        for path in after:
            self.compare(path, before.get(path, ""), after[path])
        for path in before.keys() - after.keys():
            if not (settings.root / path).exists():
                self.compare(path, before[path], "")
        self.whole.update(set(paths).difference(before.keys() & after.keys()))

    def add_deleted(self, settings: Settings, path: str, name: str) -> bool:
        """Whether the last commit has this definition, which the graph lacks."""
        try:
            before = texts_at(settings, "HEAD", [path]).get(path, "")
        except UsageError:  # There is no commit.
            return False
        now = Changes()
        now.compare(path, before, after := texts_at(settings, None, [path]).get(path, ""))
        if symbol_id(path, name) not in now.removed:
            return False
        self.remove(path, before, {name})
        if rest := outline(after, path):
            users = _uses(rest, {name.rpartition(".")[2]})
            self.edited.update(symbol_id(path, each.within.dotted) for each in users if each.within)
        return True


def texts_at(settings: Settings, commit: str | None, paths: list[str]) -> dict[str, str]:
    """Those that can be read, in a commit or else in the work tree."""
    options = InferenceLoader(settings).options
    try:
        stored = files_at(settings, commit, paths) if commit else {}
    except GitError as error:
        raise UsageError(f"cannot read the files of `{commit}`: {error}") from error
    texts = {}
    for path in stored if commit else paths:
        try:
            with noting_guesses():
                if commit:
                    texts[path] = decode(stored[path], path)
                elif not (settings.root / path).is_symlink():
                    settings.reach(path)
                    texts[path] = readable_text(settings.root, path, options)
        except (InputError, SkippedError, OSError):
            continue
    return texts


def _uses(found: Outline, names: set[str]) -> list[Use]:
    return [each for each in found.uses if each.name in names]


def _reordered(old: Outline, new: Outline) -> set[str]:
    """A constant's value can depend on its place, as in an enumeration."""
    was, now = ([d.dotted for d in each.definitions if d.kind == "term"] for each in (old, new))
    common = set(was).intersection(now)
    pairs = zip(*(dict.fromkeys(filter(common.__contains__, e)) for e in (was, now)), strict=True)
    return {first for first, second in pairs if first != second}


def _code(found: Outline, path: str) -> _Code:
    spans: dict[tuple[int, int], list[Definition]] = defaultdict(list)
    for each in found.definitions:
        spans[each.start_byte, each.end_byte].append(each)
    code: _Code = {_OUTSIDE: []} | {each.dotted: [] for each in found.definitions}
    source = _text(found.root)
    has_docstring = path.endswith(_PYTHON) and b"__doc__" not in source and b">>>" not in source
    pending = [(found.root, 0, [_OUTSIDE])]
    while pending:
        node, depth, owners = pending.pop()
        if _is_comment(node) or (has_docstring and depth == 1 and _is_lone_string(node)):
            continue
        if depth and (named := _definitions_at(node, spans)):
            owners = [each.dotted for each in named]
        is_literal = "string" in node.type and node.type != "concatenated_string"
        children = [] if is_literal else node.children
        text = b"" if children or not depth else _text(node)
        if depth and (children or is_literal or text.strip()):
            for owner in owners:
                code[owner].append((depth, node.type, text.replace(b"\r\n", b"\n")))
        pending += ((child, depth + 1, owners) for child in reversed(children))
    return code


def _text(node: Node) -> bytes:
    return node.text or b""


def _definitions_at(node: Node, spans: dict[tuple[int, int], list[Definition]]) -> list[Definition]:
    while node.type == "attribute_item" and (following := node.next_named_sibling):
        node = following
    if node.type != "block" and (found := spans.get((node.start_byte, node.end_byte))):
        return found
    inner = list(_code_in(node)) if _WRAPPERS.fullmatch(node.type) else []
    return _definitions_at(inner[-1], spans) if len(inner) == 1 else []


def _code_in(node: Node) -> Iterator[Node]:
    aside = ("template_parameter_list", "decorator")
    return (each for each in node.named_children if not each.is_extra and each.type not in aside)


def _is_comment(node: Node) -> bool:
    if node.type.endswith("comment"):
        return not _DIRECTIVE.search(_text(node))
    return node.type == "line_continuation"


def _is_lone_string(node: Node) -> bool:
    parts = node.children if node.type == "expression_statement" else []
    return [each.type for each in parts] == ["string"] and parts[0].child_count <= 3
