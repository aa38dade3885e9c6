"""The signals that code reads.

Sites wrap MDSplus in functions of their own, so this looks at string literals and not at calls.
The call around a literal only decides how far a doubtful name is believed.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from codex.sources.signals.names import NODES, TREE, tree_path

Certainty = Literal["sure", "doubtful", "computed"]


class Reference(NamedTuple):
    name: str
    """A key. Of a computed one, only `tree::` or nothing is known."""
    line: int
    certainty: Certainty
    """A doubtful name may be a plot's label, so it counts only where the facility has it."""


_DOUBLE, _SINGLE = r'"(?:[^"\\\n]|\\.)*+"?', r"'(?:[^'\\\n]|\\.)*+'?"
_UNESCAPED = r""""[^"\n]*+"?|'[^'\n]*+'?"""
_BLOCK = r"/\*(?s:.*?)(?:\*/|\Z)"
SYNTAX = {
    "python": (
        r"\#.*",
        rf"""(?s:\"\"\"(?:[^\\]|\\.)*?(?:\"\"\"|\Z)|'''(?:[^\\]|\\.)*?(?:'''|\Z))"""
        rf"|{_DOUBLE}|{_SINGLE}",
    ),
    "matlab": (
        r"^[ \t]*%\{[ \t]*$(?s:.*?)(?:^[ \t]*%\}|\Z)|%.*|\.\.\..*",
        r""""(?:[^"\n]|"")*+"?|(?<![\w)\]}.'"])'(?:[^'\n]|'')*+'?""",
    ),
    "idl": (r";.*", _UNESCAPED),
    "fortran": (r"!.*", _UNESCAPED),
    "fixed-form fortran": (r"^[cC*].*|!.*", _UNESCAPED),
    "c": (rf"//.*|{_BLOCK}", f"{_DOUBLE}|{_SINGLE}"),
    "tdi": (rf"^[ \t]*\#.*|{_BLOCK}", f"{_DOUBLE}|{_SINGLE}"),
}
"""The comments and the strings of each language."""

_PATH = re.compile(
    rf"(?<![\w\\])(?P<slashes>\\+)(?:(?P<tree>{TREE})::(?P<nodes>{NODES})?|(?P<bare>{NODES}))",
    re.ASCII,
)
_UNQUOTED = rf"(?P<unquoted>\\(?:{TREE}::)?{NODES}[.:*%]?)|"
_TOKENS = {
    language: re.compile(
        rf"{comments}|(?P<string>{strings})|{_UNQUOTED * (language == 'tdi')}"
        r"(?:\b(?P<call>\w++)[ \t]*+)?(?P<open>[(\[{])|(?P<close>[)\]}])",
        re.M,
    )
    for language, (comments, strings) in SYNTAX.items()
}
_WORTH_READING = re.compile(
    r"""\\\w{2,63}::|['"(]\\{1,2}[a-z][\w.:]{1,200}['")]|mds|tdi|getnode|opentree|[pj]pf""", re.I
)
_USES_MDSPLUS = re.compile(r"mdsplus|mdsthin|opentree", re.I)
_READING_CALL = re.compile(
    r"_?(?:mds_?(?:value\d?|data|get)|tdi(?:execute|compile)?|getnode(?:wild)?|treefindnode)"
)
_READING_METHODS = ("get", "execute", "compile")
_TEXT_CALL = re.compile(
    r"(?:set_)?(?:[xyz]?label|\w*title)|legend|text|annotate|xyouts|\w*print\w*|disp|puts|write"
    r"|error|warn(?:ing)?"
)
_PATTERN_CALL = re.compile(r"regexp\w*|search|match|fullmatch|findall|finditer|subn?")
_OTHER_NAME = re.compile(r"(?<![\w/])\w[\w<>:-]{0,60}(?:/[\w<>:-]{1,60}){1,6}(?![\w/])", re.ASCII)
_PLACEHOLDER = re.compile(r"""[.:]?(?:[{%*$]|(?:'{1,2}|\\?")\s*//)|[.:](?:['"]|$)""")
_JOINED = re.compile(r"[ \t]*(?:\+|//|&\s*//)")
_JOINED_IN_BRACKETS = re.compile(r"[ \t]*+,?[ \t]*+[^\s\];)]")
_FIRST_ARGUMENT = re.compile(r"""\s*(?:[rRbBuUfF]{0,2}['"]|\\|\))""")
_ESCAPE_LETTERS = "abfnrtv"


def references(language: str, text: str) -> list[Reference]:
    if language != "tdi" and not _WORTH_READING.search(text):
        return []
    found: dict[Reference, None] = {}
    line, counted = 1, 0
    for at, name, certainty in _Scanner(language, text).scan():
        line, counted = line + text.count("\n", counted, at), at
        found[Reference(name, line, certainty)] = None
    return list(found)


def mentions(text: str) -> list[Reference]:
    """The paths with a tree that a document spells out."""
    return [
        Reference(path.key, number, "doubtful")
        for number, line in enumerate(text.split("\n") if "::" in text else (), 1)
        for match in _PATH.finditer(line)
        if match["nodes"] and (path := tree_path(match[0]))
    ]


_Found = tuple[int, str, Certainty]


class _Scanner:
    def __init__(self, language: str, text: str) -> None:
        self._language, self._text = language, text
        self._methods = _READING_METHODS if _USES_MDSPLUS.search(text) else ()
        self._open: list[tuple[str, int]] = []
        """The call or bracket of each level, and where it starts."""

    def scan(self) -> Iterator[_Found]:
        text = self._text
        for token in _TOKENS[self._language].finditer(text):
            if token.lastgroup == "open":
                call = (token["call"] or "").lower() if token["open"] == "(" else token["open"]
                if call == "compile" and text.endswith("re.", 0, token.start()):
                    call = "regexp"
                self._open.append((call, token.start()))
                if self._is_unseen_read(call, token):
                    yield token.start(), "", "computed"
            elif token.lastgroup == "close":
                del self._open[-1:]
            elif token.lastgroup == "string" and not self._is_docstring(token):
                yield from self._literal(token)
            elif token.lastgroup == "unquoted" and (match := _PATH.match(token[0])):
                built = match.end() < len(token[0]) and token[0][-1] in ".:"
                yield token.start(), *_named(match, "computed" if built else "sure")

    def _is_unseen_read(self, call: str, token: re.Match[str]) -> bool:
        """Its argument is a variable, or a path from a default node that is not known here."""
        if not _READING_CALL.fullmatch(call):
            return False
        before = self._text[max(0, token.start() - 40) : token.start()].rpartition("\n")[2]
        if re.search(r"\b(?:def|function|int|extern)\b[^(;]*$", before):
            return False
        argument = _FIRST_ARGUMENT.match(self._text, token.end())
        if argument and call.startswith("getnode"):
            return not self._text.startswith("\\", argument.end())
        return argument is None

    def _is_docstring(self, token: re.Match[str]) -> bool:
        if self._language != "python" or self._open or token[0][:3] not in ('"""', "'''"):
            return False
        return "=" not in self._text[max(0, token.start() - 80) : token.start()].rpartition("\n")[2]

    def _literal(self, token: re.Match[str]) -> Iterator[_Found]:
        literal = token[0]
        if "\\" not in literal and "/" not in literal:
            return
        calls = [call for call, _ in self._open[-4:]]
        nearest = next((call for call in reversed(calls) if call.isidentifier()), "")
        if _PATTERN_CALL.fullmatch(nearest):
            return
        is_text = bool(_TEXT_CALL.fullmatch(nearest)) and nearest != "sprintf"
        is_read = not is_text and (
            nearest in self._methods or any(map(_READING_CALL.fullmatch, calls))
        )
        body = literal.rstrip(literal[0])
        escapes = self._has_escapes(token, nearest)
        for match in _PATH.finditer(body):
            certainty: Certainty = "sure"
            may_be_escape = escapes and len(match["slashes"]) % 2 == 1
            if may_be_escape and self._language in ("c", "tdi"):
                continue
            if match["bare"] and not is_read:
                if is_text or match[0] != body.lstrip(literal[0]) or len(match["bare"]) < 2:
                    continue
                certainty = "doubtful"
            elif may_be_escape and not is_read and match["tree"][0] in _ESCAPE_LETTERS:
                certainty = "doubtful"  # As in "\nstd::cout".
            if self._is_built(match, body, token):
                if certainty == "doubtful":
                    continue
                certainty = "computed"
            yield token.start() + match.start(), *_named(match, certainty)
        if "\\" not in body and (is_read or re.search("[pj]pf", nearest + body, re.I)):
            for match in _OTHER_NAME.finditer(body):
                yield token.start() + match.start(), match[0].lower(), "doubtful"

    def _has_escapes(self, token: re.Match[str], call: str) -> bool:
        if self._language == "python":
            prefix = self._text[max(0, token.start() - 2) : token.start()]
            return not re.search(r"r[bf]?$", prefix, re.I)
        return self._language in ("c", "tdi") or (self._language == "matlab" and "printf" in call)

    def _is_built(self, match: re.Match[str], body: str, token: re.Match[str]) -> bool:
        """Whether the literal holds only the start of the name."""
        if not (match["nodes"] or match["bare"]) or _PLACEHOLDER.match(body, match.end()):
            return True
        if match.end() < len(body):
            return False
        inside = self._open[-1][0] if self._open else ""
        joins = inside in ("strcat", "append") or inside == "["
        if self._language == "matlab" and joins:
            return bool(_JOINED_IN_BRACKETS.match(self._text, token.end()))
        joined = _JOINED.match(self._text, token.end()) if self._language != "c" else None
        # Fortran ends its strings for C with `//CHAR(0)`.
        ending = joined and re.match(r"\s*a?char\(0\)", self._text[joined.end() :][:20], re.I)
        return bool(joined and not ending)


def _named(match: re.Match[str], certainty: Certainty) -> tuple[str, Certainty]:
    path = tree_path(match[0])
    if certainty == "computed" or path is None:
        return f"{match['tree'].lower()}::" if match["tree"] else "", "computed"
    return path.key, certainty
