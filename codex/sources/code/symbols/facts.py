"""What a file says, in terms that no language owns."""

from enum import IntEnum
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Kind = Literal["type", "method", "term", "macro", "namespace"]

Expression = int
"""A row in the reader's table. It says how to work out a thing, not yet what the thing is."""
UNKNOWN: Expression = 0

Tree = Any
"""An expression that stands alone: `(operation, text, operands, want, arguments)`, or None."""

WILDCARD = "*"
"""The name of an entry whose value's members are all visible in the entry's space."""
BASE = "<base>"
"""The name of an entry whose value is a supertype, or a type that is embedded."""
REQUIRED = "/required"
"""The space of the methods of interfaces that a type can satisfy without naming them."""
SELF = "Self"
"""The type parameter that stands for the type of the receiver."""


class Operation(IntEnum):
    SPACE = 1
    MODULE = 2
    MEMBER = 3
    CALL = 4
    APPLY = 5
    ELEMENT = 6
    FIRST = 7
    UNION = 8
    PARAMETER = 9
    LIBRARY = 10
    BASES = 11
    NAME = 12


class Want(IntEnum):
    """What a name can be where it stands, in languages that let several kinds share one."""

    ANY = 0
    TYPE = 1
    CALLABLE = 2
    TERM = 3
    MACRO = 4
    VALUE = 5


KINDS: dict[int, tuple[Kind, ...]] = {
    Want.ANY: ("type", "method", "term", "macro", "namespace"),
    Want.TYPE: ("type", "namespace"),
    Want.CALLABLE: ("method", "type", "macro"),
    Want.TERM: ("term",),
    Want.MACRO: ("macro",),
    Want.VALUE: ("method", "term", "type"),
}


class Parameter(NamedTuple):
    """One that a caller passes, so never the receiver."""

    name: str
    required: bool = True
    variadic: bool = False
    keyword_only: bool = False


class Definition(Struct, eq=False):
    name: str
    dotted: str
    """Its name within the file, as SCIP gives it. Overloads share one."""
    kind: Kind
    line: int
    """The line of its name. Lines count from 1."""
    first_line: int
    end_line: int
    start_byte: int
    end_byte: int
    parent: "Definition | None" = None
    doc: str = ""
    parameters: tuple[Parameter, ...] | None = None
    is_local: bool = False
    """It lies inside a function, so no other file can name it."""
    is_declaration: bool = False
    """A prototype, which stands for a definition elsewhere if there is one."""
    value: Expression = UNKNOWN
    """What a function returns, the type of a term, or what a type alias stands for."""
    itself: Expression = UNKNOWN
    space: str = ""
    """Where its members are."""

    @property
    def required(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.parameters or () if each.required)


class Use(Struct, eq=False):
    name: str
    line: int
    expression: Expression
    within: Definition | None
    role: Literal["mention", "call", "import"] = "mention"
    arguments: int | None = None
    """How many a call passes by position, or None if that cannot be counted."""
    keywords: tuple[str, ...] = ()


class Entry(Struct, array_like=True, omit_defaults=True, eq=False, gc=False):
    """What other files learn of a name. It has no lines, so that moving code relinks nothing."""

    path: str
    kind: Kind | None
    """None for an import, which is whatever its value is."""
    value: Tree = None
    dotted: str = ""
    """Empty if it is no Symbol."""
    space: str = ""
    arity: tuple[int, int] | None = None
    type_parameters: tuple[str, ...] = ()
    owner: Tree = None
    """The type that it was added to from outside that type's body."""
    is_declaration: bool = False
    is_property: bool = False
    is_private: bool = False
    """A wildcard import does not bring it."""


def symbol_id(path: str, dotted: str) -> str:
    return f"symbol:{path}::{dotted}"


def extension_space(type_name: str) -> str:
    """Where members wait that are added to a type of this name, whichever type that is."""
    return f"+{type_name}"
