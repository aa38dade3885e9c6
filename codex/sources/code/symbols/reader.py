"""Walks one syntax tree by a language's rules, keeping its scopes and gathering its facts."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial

from tree_sitter import Node

from codex.sources.base import Offer
from codex.sources.code.symbols.expressions import Expressions
from codex.sources.code.symbols.facts import (
    BASE,
    KINDS,
    REQUIRED,
    SELF,
    UNKNOWN,
    WILDCARD,
    Definition,
    Entry,
    Expression,
    Kind,
    Operation,
    Parameter,
    Use,
    Want,
    extension_space,
)
from codex.sources.code.symbols.language import SymbolRules

_MAX_DEPTH = 80  # What lies deeper is read later, from a fresh stack.
_MAX_NESTED_DEFINITIONS = 16
_MAX_NAME = 200
_ANY_NUMBER = 1000


@dataclass(slots=True)
class Binding:
    value: Expression
    kind: Kind | None = "term"
    is_use: bool = False
    """Whether naming it uses a definition, as with an import, or only reads a variable."""


@dataclass(slots=True)
class Scope:
    space: str
    """Where definitions go."""
    visible: Expression
    """What a name is looked for in when it is no local."""
    names: dict[str, Binding] = field(default_factory=dict)
    parent: "Scope | None" = None
    prefix: str = ""
    within: Definition | None = None
    this: Expression = UNKNOWN
    """The type whose body or extension this lies in."""
    this_space: str = ""
    owner: Expression = UNKNOWN
    is_block: bool = False
    """Whether what is declared here is a local."""
    is_local: bool = False


@dataclass(slots=True)
class Declared:
    space: str
    name: str
    entry: Entry
    value: Expression
    owner: Expression
    is_local: bool
    definition: Definition | None = None


class Reader(Expressions):
    def __init__(self, language: SymbolRules, path: str) -> None:
        super().__init__(path)
        self.language = language
        self.definitions: list[Definition] = []
        self.uses: list[Use] = []
        self.declared: list[Declared] = []
        self.dependencies: list[tuple[str, int]] = []
        self.offers: list[Offer] = []
        """Anything else that the language's module rules look up."""
        self.scope = Scope(path, self.space(path))
        self._rules = language.rules
        self._depth = 0
        self._later: deque[tuple[Scope, Callable[[], object]]] = deque()

    def read(self, root: Node) -> None:
        self.visit(root)
        while self._later:
            self.scope, step = self._later.popleft()
            step()

    # Walking

    def visit(self, node: Node | None) -> Expression:
        if node is None:
            return UNKNOWN
        if self._depth > _MAX_DEPTH and node.child_count:
            self.later(partial(self.visit, node))
            return UNKNOWN
        self._depth += 1
        value = None
        if rule := self._rules.get(node.type):
            value = rule(self, node)
        else:
            for child in node.named_children:
                self.visit(child)
        self._depth -= 1
        return value or UNKNOWN

    def field(self, node: Node, name: str) -> Expression:
        return self.visit(node.child_by_field_name(name))

    def children(self, node: Node | None) -> list[Expression]:
        """Visit the named children, and give the values of those that are no comment."""
        found = node.named_children if node else ()
        return [self.visit(child) for child in found if not child.is_extra or child.is_error]

    def later(self, step: Callable[[], object]) -> None:
        """Run `step` in this scope once the rest is read, so that it sees names bound after it."""
        self._later.append((self.scope, step))

    # Scopes

    @contextmanager
    def _entered(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def _inner(self) -> Scope:
        outer = self.scope
        return replace(
            outer, names={}, parent=outer if outer.names or outer.is_block else outer.parent
        )

    def block(self, function: Definition | None = None) -> AbstractContextManager[None]:
        """A scope for locals: a block, a lambda, or the signature and body of `function`."""
        scope = self._inner()
        scope.is_block = scope.is_local = True
        scope.owner = UNKNOWN
        if function:
            scope.within, scope.prefix = function, f"{function.dotted}."
        scope.space = f"{self.path}::{scope.prefix}()"
        return self._entered(scope)

    def within(self, definition: Definition | None) -> AbstractContextManager[None]:
        """The same scope, but uses count as those of `definition`, as in a constant's value."""
        return self._entered(replace(self.scope, within=definition or self.scope.within))

    def members(
        self, definition: Definition | None, *, visible: bool = False, named: bool = True
    ) -> AbstractContextManager[None]:
        """The body of a type or namespace. `visible` lets code in it name members unqualified.

        Unless it is `named`, its name is no part of its members' ids.
        """
        if definition is None:
            return self.block()
        scope = self._inner()
        scope.space, scope.within, scope.owner = definition.space, definition, UNKNOWN
        scope.is_block = False
        inside = self.space(definition.space)
        if named:
            scope.prefix = f"{definition.dotted}."
        if definition.kind == "type":
            scope.this, scope.this_space, inside = definition.itself, scope.space, definition.itself
        if visible:
            scope.visible = self.first(inside, scope.visible)
        return self._entered(scope)

    def namespace(self, space: str, visible: Expression = UNKNOWN) -> AbstractContextManager[None]:
        """Definitions go to `space`, which files may share, as they do a package.

        Names are looked for in `visible`, or by default in the space and then as before.
        """
        scope = self._inner()
        scope.space, scope.is_block, scope.owner = space, False, UNKNOWN
        scope.visible = visible or self.first(self.space(space), scope.visible)
        return self._entered(scope)

    def extending(
        self, owner: Expression, name: str, *, visible: bool = False
    ) -> AbstractContextManager[None]:
        """Members and bases that are added to the type `owner`, called `name`, from outside it."""
        scope = self._inner()
        scope.space = scope.this_space = extension_space(name.rpartition(".")[2])
        scope.prefix += f"{name}."
        scope.this = scope.owner = owner
        scope.is_block = False
        if visible:
            scope.visible = self.first(owner, scope.visible)
        return self._entered(scope)

    @property
    def this(self) -> Expression:
        """The receiver, as a type: `self`, `this` or `Self`."""
        return self.parameter(SELF, self.scope.this) if self.scope.this else UNKNOWN

    # Declaring

    def define(
        self,
        kind: Kind,
        name: Node | None,
        whole: Node,
        *,
        doc: str = "",
        parameters: Sequence[Parameter] | None = None,
        type_parameters: Sequence[str] = (),
        called: str = "",
        id_name: str = "",
        space: str = "",
        members: str = "",
        is_declaration: bool = False,
        is_property: bool = False,
        is_private: bool = False,
    ) -> Definition | None:
        """A Symbol. Set its `value` afterwards. None if a syntax error left it without a name.

        `called` replaces the text of `name`, and `id_name` does so in the id alone. `space` is
        where it goes, and `members` where its members go, if not where the scope implies.
        """
        scope = self.scope
        text = called or (self.text(name) if name else "")
        if not name or not 0 < len(text) <= _MAX_NAME:
            return None
        if scope.prefix.count(".") > _MAX_NESTED_DEFINITIONS:
            self.bind(text)
            return None
        space = space or scope.space
        dotted = scope.prefix + (id_name or text)
        last_row, last_column = whole.end_point
        definition = Definition(
            text,
            dotted,
            kind,
            name.start_point[0] + 1,
            whole.start_point[0] + 1,
            last_row + bool(last_column),
            whole.start_byte,
            whole.end_byte,
            scope.within,
            doc,
            None if parameters is None else tuple(parameters),
            scope.is_local,
            is_declaration,
        )
        want = Want.TYPE if kind in KINDS[Want.TYPE] else Want.ANY
        definition.itself = self.select(scope.owner or self.space(space), text, want)
        entry = Entry(self.path, kind, None, dotted, type_parameters=tuple(type_parameters))
        entry.is_declaration, entry.is_property = is_declaration, is_property
        entry.is_private = is_private
        if want == Want.TYPE or members:
            home = f"{self.path}::{scope.prefix}" if scope.owner else space
            entry.space = definition.space = members or f"{home}::{text}"
        if parameters is not None:
            most = _ANY_NUMBER if any(each.variadic for each in parameters) else len(parameters)
            entry.arity = (len(definition.required), most)
        self.definitions.append(definition)
        self.declared.append(
            Declared(space, text, entry, UNKNOWN, scope.owner, scope.is_local, definition)
        )
        if scope.is_block:
            scope.names[text] = Binding(definition.itself, kind, is_use=True)
        return definition

    def declare(
        self,
        name: str,
        value: Expression = UNKNOWN,
        kind: Kind | None = "term",
        *,
        space: str = "",
        is_private: bool = False,
    ) -> None:
        """A name that is no Symbol: a local in a block, and elsewhere a field or the like."""
        scope = self.scope
        if scope.is_block and not space:
            scope.names[name] = Binding(value, kind, is_use=kind is None)
            return
        entry = Entry(self.path, kind, is_private=is_private)
        owner = UNKNOWN if space else scope.owner
        space = space or scope.space
        is_local = "()" in space.removeprefix(self.path)
        self.declared.append(Declared(space, name, entry, value, owner, is_local))

    def bind(self, name: str, value: Expression = UNKNOWN, kind: Kind = "term") -> None:
        """A name that only this scope sees, such as a variable or a type parameter."""
        self.scope.names[name] = Binding(value, kind)

    def alias(
        self, name: str, value: Expression, *, space: str = "", is_private: bool = False
    ) -> None:
        """An import or re-export: whoever uses the name uses what `value` names."""
        self.declare(name, value, None, space=space, is_private=is_private)

    def wildcard(self, value: Expression, *, space: str = "", is_private: bool = False) -> None:
        """Make all the members of `value` visible here."""
        if self.scope.is_block and not space:
            self.scope.visible = self.first(value, self.scope.visible)
        else:
            self.declare(WILDCARD, value, None, space=space, is_private=is_private)

    def inherit(self, base: Expression, *, space: str = "") -> None:
        """Give a supertype to the type whose members are being read."""
        if base:
            self.declare(BASE, base, None, space=space)

    def require(self, methods: Sequence[Definition]) -> None:
        """Any type that has these methods implements the interface that they belong to."""
        names = " ".join(each.name for each in methods)
        for each in methods:
            if not each.is_local:
                self.declare(each.name, self.container(names, each.itself), space=REQUIRED)

    def depend(self, module: str, node: Node) -> None:
        """This file depends on the files among the spaces of `module`, as by an `#include`."""
        self.dependencies.append((module, node.start_point[0] + 1))

    # Using

    def local(self, name: str, want: Want = Want.ANY) -> Binding | None:
        scope: Scope | None = self.scope
        for _ in range(_MAX_DEPTH):
            if scope is None:
                break
            found = scope.names.get(name)
            if found and (not want or found.kind is None or found.kind in KINDS[want]):
                return found
            scope = scope.parent
        return None

    def lookup(self, name: str, want: Want = Want.ANY, arguments: int = -1) -> Expression:
        """What an unqualified name is here, without counting that as a use."""
        if found := self.local(name, want):
            return found.value
        return self.row(Operation.NAME, name, (self.scope.visible,), want, arguments)

    def name(self, node: Node, want: Want = Want.ANY, arguments: int = -1) -> Expression:
        """Use an unqualified name. The number of `arguments` chooses among overloads."""
        name = self.text(node)
        if found := self.local(name, want):
            return self.use(found.value, node, name) if found.is_use else found.value
        value = self.row(Operation.NAME, name, (self.scope.visible,), want, arguments)
        return self.use(value, node, name)

    def member(
        self, owner: Expression, node: Node | None, want: Want = Want.ANY, arguments: int = -1
    ) -> Expression:
        """Use the member of `owner` that `node` names."""
        if node is None:
            return UNKNOWN
        name = self.text(node)
        return self.use(self.select(owner, name, want, arguments), node, name)

    def imported(self, owner: Expression, node: Node, want: Want = Want.ANY) -> Expression:
        """As `member`, where an import names it."""
        value = self.member(owner, node, want)
        self.uses[-1].role = "import"
        return value

    def use(self, value: Expression, node: Node, name: str) -> Expression:
        self.uses.append(Use(name, node.start_point[0] + 1, value, self.scope.within))
        return value

    def call(
        self, callee: Expression, arguments: int | None = None, keywords: Iterable[str] = ()
    ) -> Expression:
        """Call or construct what was just used. Visit the arguments only afterwards."""
        if self.uses and (use := self.uses[-1]).expression == callee and use.role == "mention":
            use.role, use.arguments, use.keywords = "call", arguments, tuple(keywords)
        return self.result(callee)

    @staticmethod
    def text(node: Node) -> str:
        return (node.text or b"").decode(errors="replace")
