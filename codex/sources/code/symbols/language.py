"""What a language supplies: rules for its syntax, and rules for its modules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from tree_sitter import Node

from codex.sources.code.mentions import Referrer
from codex.sources.code.symbols.facts import Entry, Expression

if TYPE_CHECKING:
    from codex.sources.code.symbols.reader import Reader

Rule = Callable[["Reader", Node], Expression | None]
"""Reads one type of node, visits what it wants of the children, and gives the node's value."""
Narrowing = Callable[[Sequence[Entry]], Sequence[Entry]]


@dataclass(frozen=True)
class SymbolRules:
    family: str
    """Languages of one family see each other's names."""
    parse: Callable[[str, str], Node]
    """Gives the syntax tree of a text and its path."""
    rules: Mapping[str, Rule]
    """By the type of node. The children of any other node are visited in order."""
    modules: Callable[[str, Referrer], Iterable[str]]
    """The spaces that `Reader.module(text)` names. A file's own space is its path."""

    submodules: Callable[[str, str, Referrer], Iterable[str]] = lambda space, name, site: ()
    """The spaces of a name that a module does not declare, such as a file in its folder."""
    links_files: bool = True
    """Whether file dependencies come from here, and not from a reader of imports."""
    same_package: Callable[[Referrer, str], bool] = lambda site, path: False
    """Whether the site and another file may use each other without that being a cycle."""
    choose: Callable[[Sequence[Entry], Referrer], Sequence[Entry]] = lambda entries, site: entries
    """Narrows namesakes from several files. If several files remain, each is only a guess."""
    visibility: Callable[[Referrer], Narrowing] | None = None
    """Where files share spaces but do not all see each other: the entries that a site can mean."""
    has_variants: bool = False
    """Whether those that remain are one thing built in several ways, so that each is used."""
    has_extensions: bool = False
    """Whether its rules call `Reader.extending`."""
    has_overloads: bool = False
    """Whether a method that takes other arguments leaves an inherited namesake visible."""
    has_implicit_interfaces: bool = False
    """Whether its rules call `Reader.require`."""
    constructors: frozenset[str] = frozenset()
    """Methods that do not override their namesakes."""
    wrappers: frozenset[str] = frozenset()
    """Library types that have the members of their first type argument, such as `Box`."""
    library: Mapping[str, Literal["same", "first", "last", "firsts", "lasts", "pairs"]] = field(
        default_factory=dict
    )
    """What a member of any library type gives: that type, its first or last type argument, or a
    collection of the first, of the last, or of tuples of them all."""
