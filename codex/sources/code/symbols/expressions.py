"""Builds the expressions of one file. Equal ones share a row, so long chains stay linear."""

from codex.sources.code.symbols.facts import UNKNOWN, Expression, Operation, Tree, Want

Row = tuple[int, str, tuple[Expression, ...], int, int]

_MAX_TREE = 120
_MAX_ALTERNATIVES = 8


class Expressions:
    """A type and its instances are one thing here, and so are a pointer and what it points to."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.rows: list[Row] = [(0, "", (), 0, -1)]
        self._numbers: dict[Row, Expression] = {}

    def row(
        self,
        operation: Operation,
        text: str = "",
        operands: tuple[Expression, ...] = (),
        want: int = 0,
        arguments: int = -1,
    ) -> Expression:
        row = (operation, text, operands, want, arguments)
        number = self._numbers.setdefault(row, len(self.rows))
        if number == len(self.rows):
            self.rows.append(row)
        return number

    def space(self, key: str) -> Expression:
        return self.row(Operation.SPACE, key)

    def module(self, text: str) -> Expression:
        """Whatever the language's module rules make of `text`, from this file."""
        return self.row(Operation.MODULE, text, (self.space(self.path),))

    def select(
        self, owner: Expression, name: str, want: Want = Want.ANY, arguments: int = -1
    ) -> Expression:
        """A member, without counting that as a use."""
        return self.row(Operation.MEMBER, name, (owner,), want, arguments)

    def result(self, callee: Expression) -> Expression:
        """What a function returns. Of anything else, such as a class, it is the thing itself."""
        return callee and self.row(Operation.CALL, "", (callee,))

    def apply(self, generic: Expression, *arguments: Expression) -> Expression:
        """A type or function with its type arguments."""
        if not (generic and any(arguments)):
            return generic
        return self.row(Operation.APPLY, "", (generic, *arguments))

    def container(self, name: str, *arguments: Expression) -> Expression:
        """A type that has syntax of its own, such as an array, a map or a tuple."""
        return self.row(Operation.LIBRARY, name, arguments[:_MAX_ALTERNATIVES])

    def element(self, container: Expression, position: int = -1) -> Expression:
        """A type argument of a container, or of its base. The last suits lists and maps alike."""
        return container and self.row(Operation.ELEMENT, "", (container,), 0, position)

    def first(self, *choices: Expression) -> Expression:
        """The first that is known. A member is that of the first which has it."""
        return self._of_several(Operation.FIRST, choices)

    def union(self, *choices: Expression) -> Expression:
        return self._of_several(Operation.UNION, choices)

    def parameter(self, name: str, bound: Expression = UNKNOWN) -> Expression:
        """A type parameter: its argument where that is known, or else its bound."""
        return self.row(Operation.PARAMETER, name, (bound,))

    def bases(self, of: Expression) -> Expression:
        """What `super` is."""
        return of and self.row(Operation.BASES, "", (of,))

    def tree(self, expression: Expression) -> Tree:
        """The expression standing alone. Parts beyond a limit on its size become unknown."""
        left = _MAX_TREE

        def grown(number: Expression) -> Tree:
            nonlocal left
            left -= 1
            if not number or left < 0:
                return None
            operation, text, operands, want, arguments = self.rows[number]
            return operation, text, [grown(each) for each in operands], want, arguments

        return grown(expression) if expression else None

    def _of_several(self, operation: Operation, choices: tuple[Expression, ...]) -> Expression:
        known = tuple(dict.fromkeys(filter(None, choices)))
        if len(known) < 2:
            return known[0] if known else UNKNOWN
        return self.row(operation, "", known)


def trees_of(rows: list[Row]) -> list[Tree]:
    """Every row as a tree. They share their parts, so that each part is worked out once."""
    trees: list[Tree] = [None]
    for operation, text, operands, want, arguments in rows[1:]:
        trees.append((operation, text, [trees[each] for each in operands], want, arguments))
    return trees
