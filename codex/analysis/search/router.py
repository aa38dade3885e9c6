"""Reads what kind of question a text is: a look-up, a topic, or one about relationships."""

import re
from typing import NamedTuple

from codex.model.ids import class_of, file_id
from codex.model.rows import words
from codex.sources.plans.numbers import numbered_ids
from codex.sources.signals.names import is_node_path


class Direction(NamedTuple):
    """The relationships that answer a question, as seen from its subject."""

    outgoing: tuple[str, ...] = ()
    incoming: tuple[str, ...] = ()


class Route(NamedTuple):
    recipe: str
    reason: str
    subject: str
    direction: Direction | None = None


_DEPENDANTS = Direction(("BLOCKS",), ("DEPENDS_ON",))
_DEPENDENCIES = Direction(("DEPENDS_ON",), ("BLOCKS",))
_USERS = Direction((), ("DEPENDS_ON", "USES", "REFERENCES", "REQUIRES"))
_AFFECTED = Direction(("BLOCKS",), (*_USERS.incoming, "DOCUMENTS", "MODIFIES", "IMPLEMENTS"))
_MODIFIED, _MODIFIERS = Direction(("MODIFIES",)), Direction((), ("MODIFIES",))

_WHAT = r"(?:(?:what|who|which)(?: \w+)??|(?:agents|tasks|plans|files|documents) (?:that|which)) "
_CHANGE = r"(?:modif(?:y|ies)|changes?|touch(?:es)?|edits?|owns?)"
_RELATIONAL = [
    (re.compile(pattern, re.IGNORECASE), direction)
    for pattern, direction in (
        (rf"{_WHAT}(?:does|do|is) (.+) (?:depend(?:ent)? on|wait(?:ing)? for|need)", _DEPENDENCIES),
        (rf"{_WHAT}(?:does|do|is) (.+) (?:import|blocked by)", _DEPENDENCIES),
        (rf"{_WHAT}(?:does|do|is) (.+) block(?:ing)?", _DEPENDANTS),
        (rf"{_WHAT}(?:does|do|will) (.+) {_CHANGE}", _MODIFIED),
        (rf"{_WHAT}(?:does|do) (.+) implement", Direction(("IMPLEMENTS",))),
        (rf"{_WHAT}(?:does|do) (.+) contain", Direction(("CONTAINS",))),
        (rf"(?:{_WHAT})?(?:depends? on|waits? for|(?:is |are )?blocked by) (.+)", _DEPENDANTS),
        (r"depend[ae]nts of (.+)", _DEPENDANTS),
        (rf"{_WHAT}(?:blocks?|(?:is|are) blocking) (.+)", _DEPENDENCIES),
        (r"(?:what are the )?(?:dependencies|blockers) (?:of|for) (.+)", _DEPENDENCIES),
        (rf"{_WHAT}(?:imports?|uses?|reads?|requires?|references?) (.+)", _USERS),
        (r"(?:what is the )?impact of (?:changing )?(.+)", _AFFECTED),
        (rf"{_WHAT}(?:is|are|would be) affected by (.+)", _AFFECTED),
        (r"what breaks if (?:i|we) (?:change|remove|delete) (.+)", _AFFECTED),
        (r"files (?:modified|changed|touched|owned) by (.+)", _MODIFIED),
        (rf"{_WHAT}(?:{_CHANGE}|(?:is|are) (?:modifying|changing|working on)) (.+)", _MODIFIERS),
        (rf"(?:{_WHAT}calls?|callers of) (.+)", Direction((), ("CALLS",))),
        (rf"{_WHAT}implements? (.+)", Direction((), ("IMPLEMENTS",))),
        (rf"{_WHAT}documents? (.+)", Direction((), ("DOCUMENTS",))),
        (rf"(?:{_WHAT}(?:is|are) )?tagged (?:with )?(.+)", Direction((), ("TAGGED_WITH",))),
        (r"what is in (.+)", Direction(("CONTAINS",))),
    )
]
_SIMILAR = re.compile(r"(?:.*? )?(?:similar|related) to (.+)", re.IGNORECASE)
_QUESTION = re.compile(r"(?:how|why|explain|describe|what|is there|has|have|do we)\b", re.I)
_CLASS_WORD = re.compile(r"(?:the )?(agent|task|feature|file|tag|concept|facility)[ :](.+)", re.I)
_TEST_WORDS = frozenset(("test", "tests", "tested", "unittest"))
_PATH = re.compile(r"\S*[/\\]\S*\.\w+\S?")
_LOOKS_LIKE_A_NAME = re.compile(r"\S*(?:[/#:_\\]|\.\w|[a-z][A-Z])\S*|\".*\"")


def route(text: str) -> Route:
    question = text.rstrip("?. ")
    for pattern, direction in _RELATIONAL:
        if found := pattern.fullmatch(question):
            if direction is _AFFECTED:
                return Route("BFS_EXPANSION", "it asks about impact", found[1], direction)
            return Route("EDGE_HYBRID_RRF", "it asks about relationships", found[1], direction)
    if is_reference(text) or _LOOKS_LIKE_A_NAME.fullmatch(text):
        return Route("LEXICAL_FIRST", "it looks like an id, path or name", text)
    if found := _SIMILAR.fullmatch(question):
        return Route("NODE_HYBRID_RRF", "it asks for similar things", found[1])
    if _QUESTION.match(text):
        return Route("SEMANTIC_FIRST", "it is a question about a topic", text)
    return Route("HYBRID_BALANCED", "it has no special form", text)


def is_reference(text: str) -> bool:
    """Whether the text is an id or a path, and so can mean only one thing."""
    return bool(numbered_ids(text) or class_of(text) or _PATH.fullmatch(text) or is_node_path(text))


def asks_for_tests(text: str) -> bool:
    return bool(_TEST_WORDS.intersection(words(text)))


def as_dotted(name: str) -> str:
    """A symbol's name as the graph has it, from `Type::method`, `Type#method` or `function()`."""
    return name.removesuffix("()").replace("::", ".").replace("#", ".")


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'`" else text


def possible_ids(text: str) -> list[str]:
    """The ids that the text may spell, the likeliest first."""
    ids = [text, file_id(text), *numbered_ids(text)]
    if "::" in text:
        ids.append(f"symbol:{text}")
    if found := _CLASS_WORD.fullmatch(text):
        kind = found[1].lower().replace("task", "agent")
        ids += [file_id(found[2]) if kind == "file" else f"{kind}:{found[2]}"]
    return list(dict.fromkeys(ids))
