"""The links, anchors and declared layer of a Markdown document."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from itertools import accumulate

from markdown_it.token import Token

from codex.errors import InputError
from codex.sources.base import Notice
from codex.sources.code import sites
from codex.sources.code.anchors import numbered_slugs, offer_anchors
from codex.sources.code.languages import component, extension_of, typescript
from codex.sources.code.languages.markdown_parser import WIKI, blocks, inline_tokens
from codex.sources.code.languages.node_modules import resolve
from codex.sources.code.languages.plain import directives
from codex.sources.code.languages.restructured import LABEL
from codex.sources.code.layers import LAYERS, layer_named
from codex.sources.code.mentions import (
    IMPORT,
    MARKDOWN_LINK,
    WIKI_LINK,
    DeclaredLayer,
    Mention,
    Read,
)
from codex.support.front_matter import Markdown, split_front_matter

__all__ = ["read", "resolve"]

_MAY_LINK = re.compile(r"[\[<{]|@link")
_CUSTOM_ID = re.compile(
    r"(?:\{:? ?(?:\.[\w-]+ +){0,9}(?:#|id=\"?)|<!-- ?#)([\w.:-]+)[^{}<>]{0,200}(?:\}|-->)"
)
# A site's own hook may turn a comment such as `<!-- md:option size -->` into an anchor.
_SHORTCODE = re.compile(r"<!-- *\w+:\w+ +([^\s<>]{1,200}) *-->")
_INCLUDED = re.compile(
    r"""(?: \{include\} | -8<- | @include: | \{%-?\ *include[\w-]* | \{\{\ *\#include
    | ^import\ \w+\ from )-?\ *["']?([\w./-]{1,300}\.mdx?)\b""",
    re.MULTILINE | re.VERBOSE,
)
_DECORATION = re.compile(r":[\w+-]{1,80}:|\{[^{}]{0,200}\}")  # Icons, attributes and roles.
_TOML_FRONT_MATTER = re.compile(r"\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_MODULE_CODE = re.compile(
    r"""import\s(?:[^"']{0,2000}\bfrom\s*)?["']|export\s+(?:const|default|function|[{*])"""
)
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    r"|card|div|dropdown|figure|grid[\w-]*|list-table|margin|sidebar|tab-\w+|table|topic)\}"
)
_MAX_NESTED_DIRECTIVES = 8
_LAYER_FIELD = re.compile(r"^layer[ \t]*:", re.MULTILINE | re.IGNORECASE)
# A site generator fills these in, with headings that cannot be seen from here.
_INCLUDES = re.compile(
    r"""^[ \t]*(?: :::\ [\w.]+$ | -+8<-+ | \{%-?\ *include | \{! | <!--\ *@include
    | \{\{[<%]?\ *\#?(?:include|readfile) | [`:]{3,}\{(?:include|eval-rst|auto\w+)\}
    | import\ .*\.mdx?["'] )""",
    re.MULTILINE | re.VERBOSE,
)
_CONTAINER = re.compile(
    r"^([ \t]*:::) (?=(?:tip|info|warning|danger|details|raw|code-group)$)", re.MULTILINE
)
_LITERAL_ELEMENTS = ("pre", "code", "script", "style")
_BRACKET = re.compile(r"[\[\]]")
_MAX_OPEN_BRACKETS = 1000  # The parser tries each as the start of twenty nested links.


def read(text: str, path: str) -> Iterator[Read]:
    try:
        document = _with_toml_front_matter(text) or split_front_matter(text, path)
    except InputError as error:
        document = Markdown({}, text, 1)
        if _LAYER_FIELD.search(text):
            yield Notice(f"its `layer` was not read: {error.cause}", error.line)
    yield from _declared_layer(document)
    yield from sites.offer_addresses(path, document.fields)
    yield from _front_matter_links(text[: len(text) - len(document.body)])
    body = _Body(is_mdx=extension_of(path) == "mdx")
    body.read(document.body, document.body_line)
    yield from body.mentions
    yield from (sites.offer_label(label, path) for label in body.labels)
    for name in _INCLUDED.findall(document.body):
        yield from sites.offer_inclusion(name, path)
    if not _INCLUDES.search(_CONTAINER.sub(r"\1", document.body)):
        plain = (_DECORATION.sub("", heading).strip() for heading in body.headings)
        slugs = [*numbered_slugs(body.headings), *numbered_slugs(plain)]
        yield offer_anchors(path, [*slugs, *body.ids, *body.labels, *_SHORTCODE.findall(text)])


def _with_toml_front_matter(text: str) -> Markdown | None:
    if not (block := _TOML_FRONT_MATTER.match(text)):
        return None
    fields = {}
    with suppress(tomllib.TOMLDecodeError, RecursionError):  # The site's generator reports it.
        fields = tomllib.loads(block[1])
    return Markdown(fields, text[block.end() :], block[0].count("\n") + 1)


def _front_matter_links(text: str) -> Iterator[Mention]:
    yield from directives(text)
    if "[[" in text and not text.startswith("+++"):
        for number, line in enumerate(text.split("\n"), 1):
            for found in () if line.lstrip().startswith("#") else WIKI.finditer(line):
                yield Mention(WIKI_LINK, found[1], number)


def _declared_layer(document: Markdown) -> Iterator[Read]:
    for key, value in document.fields.items():
        if key.lower() != "layer" or value is None:
            continue
        name = str(value).strip().lower()
        if layer := layer_named(name):
            yield DeclaredLayer(layer)
        else:
            cause = f"`{name[:50]}` is not a layer; there are: {', '.join(LAYERS)}"
            yield Notice(cause, getattr(key, "line", None))


def _nests_too_deeply(text: str) -> bool:
    if text.count("[") <= _MAX_OPEN_BRACKETS:
        return False
    steps = (1 if bracket == "[" else -1 for bracket in _BRACKET.findall(text))
    return max(accumulate(steps, lambda depth, step: max(depth + step, 0))) > _MAX_OPEN_BRACKETS


class _Body(HTMLParser):
    """One pass over a document. As an HTML parser it is fed the HTML inside the Markdown."""

    def __init__(self, is_mdx: bool) -> None:
        super().__init__()
        self.mentions: list[Mention] = []
        self.headings: list[str] = []
        self.ids: list[str] = []
        self.labels: list[str] = []
        self._is_mdx = is_mdx
        self._html_line = 0
        self._element = ""
        """The open element whose text is a heading or literal."""

    def read(self, text: str, first_line: int, depth: int = 0) -> None:
        tokens, references = blocks(text, self._is_mdx)
        for index, token in enumerate(tokens):
            line = first_line + (token.map[0] if token.map else 0)
            self._element = ""
            if token.type == "html_block":
                self._read_html(token.content, line)
                if token.content.startswith("<script setup"):
                    self._read_imports(component.split(token.content)[0], line)
            elif token.type == "admonition_open" and token.meta["tag"] == "tab":
                titles = (token.content, " ".join([*self.headings[-1:], token.content]))
                self.ids += numbered_slugs(_DECORATION.sub("", title) for title in titles)
            elif token.type == "myst_target":
                self.labels.append(token.content)
            elif token.type == "fence" and "{" in token.info:
                self._read_directive(token, line, depth)
            elif token.type == "inline" and token.level == 1 and _MODULE_CODE.match(token.content):
                self._read_imports(token.content, line)
            elif token.type == "inline":
                is_heading = tokens[index - 1].type == "heading_open"
                if ":" in token.content:
                    self.labels += LABEL.findall(token.content)
                if is_heading or _MAY_LINK.search(token.content):
                    self._read_inline(token.content, references, line, is_heading)

    def _read_directive(self, fence: Token, line: int, depth: int) -> None:
        """MyST writes notes, cards and the like as fenced blocks."""
        self.labels += LABEL.findall(fence.content)
        self.ids += _CUSTOM_ID.findall(fence.info)
        if _PROSE_DIRECTIVE.match(fence.info) and depth < _MAX_NESTED_DIRECTIVES:
            self.read(fence.content, line + 1, depth + 1)

    def _read_imports(self, code: str, line: int) -> None:
        with suppress(InputError):  # The code goes on in the next paragraph.
            for found in typescript.read(code, "page.tsx"):
                if isinstance(found, Mention) and found.syntax == IMPORT:
                    self.mentions.append(found._replace(line=line + found.line - 1))

    def _read_inline(self, text: str, references: object, line: int, is_heading: bool) -> None:
        if _nests_too_deeply(text):
            cause = f"has brackets nested more than {_MAX_OPEN_BRACKETS:,} deep"
            raise InputError(cause, line=line)
        words, offset = [], 0
        for token in inline_tokens(text, references):
            start = token.meta.get("offset", offset)
            line, offset = line + text.count("\n", offset, start), start
            if token.type == "html_inline":
                self._read_html(token.content, line)
            elif "syntax" in token.meta and self._element not in _LITERAL_ELEMENTS:
                self.mentions.append(Mention(token.meta["syntax"], token.meta["target"], line))
            if token.type in ("text", "text_special", "code_inline", "math_inline", "mention"):
                words.append(token.content)
        self.labels += _CUSTOM_ID.findall(text)
        if is_heading:
            self.headings.append(_CUSTOM_ID.sub("", "".join(words)).strip())
            if (spaced := "".join(words)) != spaced.strip():  # Beside an image or a tag.
                self.ids += numbered_slugs([spaced])

    def _read_html(self, html: str, line: int) -> None:
        self.reset()
        self._html_line = line - 1
        try:
            self.feed(html)
        except AssertionError:  # How the parser refuses an unknown `<![…`.
            return

    @property
    def _line(self) -> int:
        return self._html_line + self.getpos()[0]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if re.fullmatch("h[1-6]", tag):
            self._element = tag
            self.headings.append("")
        elif tag in _LITERAL_ELEMENTS and not self._element:
            self._element = tag
        for name, value in attrs:
            if value and name in ("id", "name"):
                self.ids.append(value)
            elif value and name in ("href", "src"):
                self.mentions.append(Mention(MARKDOWN_LINK, value.strip(), self._line))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._element:
            if tag not in _LITERAL_ELEMENTS:
                self.headings[-1] = self.headings[-1].strip()
            self._element = ""

    def handle_data(self, data: str) -> None:
        if not self._element:
            self.mentions += directives(data, self._line)
        elif self._element not in _LITERAL_ELEMENTS:
            self.headings[-1] += data

    def handle_comment(self, data: str) -> None:
        self.mentions += directives(data, self._line)
