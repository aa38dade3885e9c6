"""Blanks what the C and C++ grammars stumble over. Every other byte keeps its place.

One file is read alone, so a macro is known by where it stands and by its capitals.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_COMMENT = rb"/\*.*?(?:\*/|\Z)|//(?:\\\r?\n|[^\n])*+"
_STRING = rb""""(?:\\\r\n|\\.|[^"\\\n])*+"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"""
_RAW_STRING = rb'R"(?P<mark>[^\s()\\"]{0,16})\(.*?(?:\)(?P=mark)"|\Z)'
_DIRECTIVE = rb"^[ \t]*+#[ \t]*(?P<word>\w*)(?P<rest>(?:\\\r?\n|%b|%b|[^\n])*+)" % (
    _COMMENT,
    _STRING,
)
_NOT_CODE = re.compile(b"|".join((_DIRECTIVE, _COMMENT, _RAW_STRING, _STRING)), re.M | re.S)
_IN_DIRECTIVE = re.compile(rb"(%b)|%b" % (_COMMENT, _STRING), re.S)
_TOKEN = re.compile(rb"(?:::\s*+)?[\w~$]++(?:\s*+::\s*+[\w~$]++)*+|->|\S")
_NESTING = {
    b"(": re.compile(rb"(\()|\)"),
    b"[": re.compile(rb"(\[)|\]"),
    b"{": re.compile(rb"(\{)|\}"),
    b"<": re.compile(rb"(<)(?![<=])|<<|->|>|[;{}]|\((?:[^();]|\([^();]*+\))*+\)"),
}
_MACRO = re.compile(rb"_*[A-Z][A-Z\d_]{2,}|__\w+|_[A-Z]\w+_")
_NAME_IN_BRACKETS = re.compile(rb"\(\s*+[*&^]|\([\w\s*:]++\)\s*+\(")
_ONE_NAME = re.compile(rb"\(\s*\w+\s*\)")
_CONVENTION = re.compile(rb"\(\s*+(\w++)\s*+\*")
_WHOLE_HEAD = re.compile(rb"\(\s*+(?:\w++[\s*]++)++\w*+\s*+\([^;]*\)\s*+\)")
_MACRO_PARAMETER = re.compile(rb"[,<]\s*+([A-Z][A-Z\d_]{2,}+)\s*+(\()")
_MACRO_AFTER_IF = re.compile(rb"\bif\s++([A-Z]\w*+)\s*+\(")
_FEATURE_TEST = re.compile(rb"(?i)has_\w++\s*+\(")
_CPP = re.compile(rb"::|\b(?:class|namespace)\s+\w|\btemplate\s*<|\b(?:virtual|public)\b")
_SPACES = bytes(byte if byte in b"\r\n" else 32 for byte in range(256))

_RECORDS = frozenset(b"class struct union enum".split())
_PRIMITIVES = frozenset(b"void char short int long float double signed unsigned bool auto".split())
_OPENERS = frozenset(
    b"typedef namespace template using extern static inline virtual explicit friend constexpr "
    b"public private protected static_assert".split()
)
_QUALIFIERS = _OPENERS | frozenset(
    b"const volatile restrict register mutable typename thread_local consteval constinit final "
    b"override noexcept throw try requires _Atomic _Noreturn _Thread_local".split()
)
_ATTRIBUTES = frozenset(b"__attribute__ __attribute __declspec alignas _Alignas".split())
_SECTIONS = frozenset(b"public private protected".split())
_QT_SECTIONS = frozenset(b"signals slots Q_SIGNALS Q_SLOTS".split())
_MAX_HEAD = 60
_MAX_TEMPLATE = 2000


class _Token(NamedTuple):
    """A word with its template arguments, a bracket with all that it holds, or a sign."""

    text: bytes
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        is_word = self.text[:1].isalpha() or self.text[:1] == b"_" or self.text[:2] == b"::"
        return is_word and not any(self.text in each for each in (_QUALIFIERS, _RECORDS))

    @property
    def is_macro(self) -> bool:
        return self.is_name and _MACRO.fullmatch(self.text) is not None


@dataclass
class _Conditional:
    directives: list[re.Match[bytes]] = field(default_factory=list)
    is_between_statements: bool = True
    is_balanced: bool = True
    depth: int = 0


class Source:
    def __init__(self, text: str) -> None:
        self.text = bytearray(text.replace("\ufeff", "   ").encode())
        self._code = bytearray(self.text)  # With no comment, string or directive.
        self._read_directives()
        for each in _MACRO_AFTER_IF.finditer(bytes(self._code)):
            self._blank(*each.span(1))
        self._read_declarations()

    @property
    def is_cpp(self) -> bool:
        return _CPP.search(self._code) is not None

    def _blank(self, start: int, end: int) -> None:
        self.text[start:end] = self._code[start:end] = self.text[start:end].translate(_SPACES)

    def _replace(self, start: int, end: int, word: bytes) -> None:
        self._blank(start, end)
        self.text[start : start + len(word)] = word

    def _drop(self, *tokens: _Token) -> None:
        for each in tokens:
            self._blank(each.start, each.end)

    def _unbracket(self, group: _Token) -> None:
        self._blank(group.start, group.start + 1)
        self._blank(group.end - 1, group.end)

    def _read_directives(self) -> None:
        opened: list[_Conditional] = []
        position, depth, last = 0, 0, b";"
        for found in _NOT_CODE.finditer(bytes(self.text)):
            code, position = found.string[position : found.start()], found.end()
            depth += code.count(b"{") + code.count(b"(") - code.count(b"}") - code.count(b")")
            last = code.rstrip()[-1:] or last
            self._code[found.start() : position] = found[0].translate(_SPACES)
            word = found["word"]
            if word is None:
                continue
            if word in (b"if", b"elif") and _FEATURE_TEST.search(found["rest"]):
                self._replace(found.start("rest"), position, b" 1")
            if word == b"define":
                self._mend_macro(found)
            elif word.startswith(b"if"):
                opened.append(_Conditional(depth=depth))
            elif word in (b"error", b"warning") or (word == b"pragma" and last not in b";{}"):
                self._blank(*found.span())
            if opened and word.startswith((b"if", b"el", b"endif")):
                group = opened[-1]
                group.directives.append(found)
                group.is_between_statements &= last in b";}"
                group.is_balanced &= depth == group.depth
                if word == b"endif":
                    self._settle(opened.pop())
                elif word.startswith(b"el"):
                    depth = group.depth

    def _mend_macro(self, directive: re.Match[bytes]) -> None:
        """The grammar ends one at its first comment, and runs past an empty one's last space."""
        line = directive[0].removesuffix(b"\r")
        if b"\n" not in line and line[-1:].isspace():
            start = directive.start()
            self.text[start : start + len(line)] = line.rstrip().rjust(len(line))
            return
        for each in _IN_DIRECTIVE.finditer(directive.string, *directive.span("rest")):
            if each[1] and directive.string[each.end() : directive.end()].strip():
                spaces = each[1].translate(_SPACES)
                self.text[each.start() : each.end()] = re.sub(rb" (?=\r?\n)", rb"\\", spaces)

    def _settle(self, group: _Conditional) -> None:
        """Every branch is read, but not `#if 0`, and only the first if they leave brackets open."""
        directives = group.directives
        if directives[0]["rest"].split()[:1] == [b"0"] and b"|" not in directives[0]["rest"]:
            self._blank(directives[0].end(), directives[1].start())
            later = directives[2:]
        else:
            later = directives[1:]
        if later and not group.is_balanced:
            self._blank(later[0].start(), later[-1].start())
        if not (group.is_balanced and group.is_between_statements):
            for each in directives:
                self._blank(*each.span())

    def _closed(self, bracket: bytes, start: int) -> int | None:
        depth = 0
        end = start + _MAX_TEMPLATE if bracket == b"<" else len(self._code)
        for each in _NESTING[bracket].finditer(self._code, start, end):
            if bracket == b"<" and each[0] in (b";", b"{", b"}"):
                break
            if len(each[0]) > 1:
                continue
            depth += 1 if each[1] else -1
            if not depth:
                return each.end()
        return None

    def _read_declarations(self) -> None:
        """Mends what stands before each `;` or `{` outside functions."""
        head: list[_Token] = []
        position = 0
        while found := _TOKEN.search(self._code, position):
            text, (start, position) = bytes(found[0]), found.span()
            before = head[-1].text if head else b""
            if text in (b";", b"{", b"}"):
                holds_declarations = self._mend(head, text)
                if text == b"{" and not holds_declarations:
                    position = self._closed(text, start) or len(self._code)
                head = []
            elif text == b":" and before in _SECTIONS | _QT_SECTIONS:
                if before in _QT_SECTIONS:
                    self._drop(head.pop())
                if not (head and head.pop().text in _SECTIONS):
                    self._blank(start, position)
                self._mend(head, b"}")
                head = []
            elif text == b"<" and head and len(head) < _MAX_HEAD and b"operator" not in before:
                if end := self._closed(text, start):
                    head[-1], position = _Token(before + b"<>", head[-1].start, end), end
                    if before == b"template":
                        head[-1] = head[-1]._replace(text=before)
                        self._mend_template(start, end)
            elif text.startswith(b"::") and before.endswith(b">"):
                head[-1] = _Token(before + text, head[-1].start, position)
            else:
                if text in (b"(", b"["):
                    if (end := self._closed(text, start)) is None:
                        return
                    position = end
                if text == b"(" and before in _ATTRIBUTES:
                    self._blank(head.pop().start, position)
                elif text == b"(" and before in (b"decltype", b"typeof", b"__typeof__"):
                    head[-1] = _Token(b"decltype", head[-1].start, position)
                elif self._code[start : start + 2] != b"[[":
                    head.append(_Token(text, start, position))
        self._mend(head, b"}")

    def _mend_template(self, start: int, end: int) -> None:
        """As in `template <class T, ENABLE_IF(is_small<T>)>`."""
        for each in list(_MACRO_PARAMETER.finditer(self._code, start, end)):
            if self._code[each.start(2)] != 32 and (closed := self._closed(b"(", each.start(2))):
                self._replace(each.start(1), closed, b"int")

    def _mend(self, head: list[_Token], end: bytes) -> bool:
        """Gives whether a brace after `head` holds declarations."""
        head = self._without_macro_calls(head, end)[:_MAX_HEAD]
        is_one_call = len(head) == 2 and head[0].is_macro
        if is_one_call and _WHOLE_HEAD.fullmatch(self._code, head[1].start, head[1].end):
            self._drop(head[0])  # As in `UNUSED(static int f(void))`.
            self._unbracket(head[1])
            return False
        stops = (b"(", b"=", b":", b",", b"[")
        stop = next(
            (
                at
                for at, each in enumerate(head)
                if each.text in stops or each.text.rpartition(b":")[2] == b"operator"
            ),
            len(head),
        )
        words, rest = head[:stop], head[stop:]
        if end == b"}":
            if not rest and all(each.is_macro for each in words):
                self._drop(*words)
            return False
        keywords = _OPENERS | _RECORDS | _PRIMITIVES
        if not any(each.is_macro for each in words):
            keywords -= {b"static", b"inline", b"constexpr"}  # A type may come before these.
        last = max((at for at, each in enumerate(words) if each.text in keywords), default=0)
        first = next((at for at, each in enumerate(words) if each.text in _RECORDS), last)
        if not any(each.text in (b"using", b"*") for each in words[:last]):
            kept = keywords - _OPENERS
            self._drop(*(each for each in words[:first] if each.is_name and each.text not in kept))
            words = [each for each in words if self._code[each.start] != 32]
        texts = {each.text for each in words}
        names = [each for each in words if each.is_name]
        if end == b"{" and not (rest and rest[0].text != b":"):
            if texts & _RECORDS or b"namespace" in texts:
                self._keep(names, 1)
            return b"enum" not in texts and bool(texts & {*_RECORDS, b"namespace", b"extern"})
        if b"using" not in texts:
            self._mend_declaration(words, rest)
        return False

    def _mend_declaration(self, words: list[_Token], rest: list[_Token]) -> None:
        """It has room for a type and a name, so any further word is a macro."""
        texts = {each.text for each in words}
        names = [each for each in words if each.is_name and each.text not in _PRIMITIVES]
        is_call = bool(rest) and rest[0].text == b"("
        is_named_later = bool(rest) and (
            rest[0].text.endswith(b"operator")
            or (is_call and _NAME_IN_BRACKETS.match(self._code, rest[0].start) is not None)
        )
        is_forward = not rest and b"class" in texts and not texts & {b"*", b"&"}
        is_constructor = is_call and any(each.text == b":" for each in rest[1:3])
        room = 2 - (is_named_later or is_forward or is_constructor) - bool(texts & _PRIMITIVES)
        is_cast = is_named_later and not is_call and rest[1:] and rest[1].text[:1].isalpha()
        if is_cast or any(b"~" in each for each in texts):
            names, room = [each for each in names if b"~" not in each.text], 0
        is_doubled = is_call and self._code.startswith(b"((", rest[0].start)
        if is_doubled and len(names) > 1 and names[-1].text.isupper():
            self._drop(names.pop())  # As in `int close OF((int file))`.
            self._unbracket(rest[0])
        is_annotated = is_call and len(names) > max(room, 1) and names[-1].is_macro
        if is_annotated and not all(each.is_macro for each in names[room - 1 : -1]):
            self._drop(names.pop(), rest[0])  # As in `int count GUARDED_BY(mutex)`.
        self._keep(names, room)
        if is_call and is_named_later:
            if _ONE_NAME.fullmatch(self._code, rest[0].start, rest[0].end):
                self._unbracket(rest[0])
            elif convention := _CONVENTION.match(self._code, rest[0].start):
                self._blank(*convention.span(1))
        if is_call or is_named_later:
            brackets = [at for at, each in enumerate(rest) if each.text == b"("]
            self._mend_after_parameters(rest[brackets[0] :] if brackets else [])

    def _mend_after_parameters(self, rest: list[_Token]) -> None:
        after: list[_Token] = []
        for at, each in enumerate(rest):
            if each.text in (b"=", b":", b"->", b",", b"requires"):
                break
            if each.is_macro or (each.text == b"(" and after and after[-1] is rest[at - 1]):
                after.append(each)
            elif each.is_name:
                return  # The parameters of an old-style definition.
        self._drop(*after)

    def _keep(self, names: list[_Token], room: int) -> None:
        likeliest = sorted(names, key=lambda each: (not each.is_macro, b"_" not in each.text))
        if not any(each.is_macro for each in names):
            likeliest = names
        self._drop(*likeliest[: max(0, len(names) - room)])

    def _without_macro_calls(self, head: list[_Token], end: bytes) -> list[_Token]:
        """Those that stand before a declaration's name, or need no semicolon."""
        stops = (at for at, each in enumerate(head) if each.text in (b"=", b":", b"->"))
        plain = [
            at
            for at, each in enumerate(head[: next(stops, None)])
            if (each.is_name and not each.is_macro)
            or each.text in _OPENERS
            or each.text in _RECORDS
        ]
        last = len(head) if end == b"}" else max(plain, default=0)
        kept: list[_Token] = []
        for at, each in enumerate(head):
            if at >= last:
                return kept + head[at:]
            if each.text != b"(":
                kept.append(each)
            elif not (kept and kept[-1].is_macro):
                return kept + head[at:]
            elif self._wraps_type(kept, head[at : at + 3]):
                self._drop(kept.pop())
                self._unbracket(each)
                kept.append(_Token(b"decltype", each.start + 1, each.end))
            else:
                self._drop(kept.pop(), each)
        return kept

    def _wraps_type(self, before: list[_Token], tokens: list[_Token]) -> bool:
        """As in `PUBLIC(Node *) parse(void)`."""
        return (
            len(tokens) == 3
            and tokens[1].is_name
            and not tokens[1].is_macro
            and tokens[2].text == b"("
            and not any(each.is_name for each in before[:-1])
            and not re.search(rb"[,(]|^\s*\)", self._code[tokens[0].start + 1 : tokens[0].end])
        )
