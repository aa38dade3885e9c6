"""markdown-it, taught the syntax of documentation sites, wiki links and `@link`.

A token that names a file has `syntax`, `target` and `offset` in its `meta`.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

from codex.sources.code.languages.plain import DIRECTIVE_PATTERN, directive_target
from codex.sources.code.mentions import (
    BRACKETED_PATH,
    DIRECTIVE,
    GENERATORS_LINK,
    MARKDOWN_LINK,
    WIKI_LINK,
)

Rule = Callable[[StateInline, bool], bool]

WIKI = re.compile(r"\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\](?!\(|\[[^\[])")
_BRACKETED = re.compile(r"<((?:[\w.%-]{1,200}/){0,20}[\w.%-]{1,200}\.\w{1,9}(?:#[\w-]+)?)>")
_GENERATORS_LINK = re.compile(
    r"""(?: \{\{[<%]\ *(?:rel)?ref\ +" | \{(?:doc|ref|download)\}`(?:[^`<]{0,200}<)? )
    ([^"`<>\n]{1,500}) (?:"\ *[>%]\}\} | >?`)""",
    re.VERBOSE,
)
# Some editors escape every bracket, so what holds a link to a page is not math.
_TEX = re.compile(r"\\[(\[](?:(?!\.md|://|\\[()\[\]]).){1,1000}\\[)\]]", re.DOTALL)
_TAB = re.compile(r'^([ \t]*)===[!+]{0,2} +(?=")', re.MULTILINE)
_EMPTY_LINE = re.compile(r"^[ \t]*(?=\n)", re.MULTILINE)
_MDX_COMMENT = re.compile(r"\{ ?/\*((?:(?!\{ ?/\*|\*/).)*+)\*/ ?\}", re.DOTALL)
_HOLDS_MARKDOWN = re.compile(r"</?[A-Z][a-z]|<\w+\s[^<>\n]{0,500}\bmarkdown(?![-\w]|=.?0)")
_HOLDS_NO_MARKDOWN = re.compile(r"<(?:!--|pre\b|script\b|style\b)")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def blocks(text: str, is_mdx: bool = False) -> tuple[list[Token], Any]:
    """The block tokens, and what `inline_tokens` needs to follow reference-style links."""
    references: dict[str, Any] = {}
    text = _TAB.sub(r"\1!!! tab ", _MDX_COMMENT.sub(r"<!--\1-->", text))
    if "!!!" in text or "???" in text:  # The plugin would end an admonition at two empty lines.
        text = _EMPTY_LINE.sub("\t" * 8, text)
    return _parser(is_mdx).parse(text, references), references


def inline_tokens(text: str, references: Any) -> list[Token]:
    return _parser().inline.parse(text, _parser(), references, [])


@cache
def _parser(is_mdx: bool = False) -> MarkdownIt:
    parser = _Parser("commonmark").enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(amsmath_plugin).use(deflist_plugin).use(myst_block_plugin)
    parser.use(footnote_plugin, inline=False).disable("footnote_ref")
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", partial(_html_block, is_mdx), {"alt": interrupts})
    if is_mdx:
        parser.disable("code")  # There, indentation means nothing.
    parser.core.ruler.enableOnly(["normalize", "block"])  # Most paragraphs hold no link.
    rules = parser.inline.ruler
    rules.at("link", _placed(rules_inline.link))
    rules.at("image", _placed(rules_inline.image))
    rules.at("html_inline", _placed(rules_inline.html_inline))
    rules.before("link", "wiki", _mention(WIKI_LINK, WIKI, lambda found: found[1]))
    rules.push("directive", _mention(DIRECTIVE, DIRECTIVE_PATTERN, directive_target))
    rules.push("bracketed", _mention(BRACKETED_PATH, _BRACKETED, lambda found: found[1]))
    rules.push("generator", _mention(GENERATORS_LINK, _GENERATORS_LINK, lambda found: found[1]))
    rules.before("escape", "tex", _tex)
    return parser


def _html_block(is_mdx: bool, state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The text in a component, or in an element marked `markdown`, is Markdown."""
    start = state.bMarks[first] + state.tShift[first]
    if is_mdx:
        is_html = bool(_HOLDS_NO_MARKDOWN.match(state.src, start))
    else:
        is_html = not _HOLDS_MARKDOWN.match(state.src, start)
    return is_html and rules_block.html_block(state, first, last, silent)


def _tex(state: StateInline, silent: bool) -> bool:
    if found := _TEX.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("math_inline", "", 0).content = found[0]
        state.pos = found.end()
    return bool(found)


def _placed(rule: Rule) -> Rule:
    def placed(state: StateInline, silent: bool) -> bool:
        offset, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if token := next((each for each in state.tokens[count:] if each.type != "text"), None):
            token.meta["offset"] = offset
            if target := token.attrs.get("href") or token.attrs.get("src"):
                token.meta |= {"syntax": MARKDOWN_LINK, "target": target}
        return True

    return placed


def _mention(syntax: str, pattern: re.Pattern[str], target: Callable[[re.Match[str]], str]) -> Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        # Silent calls measure a link's label, which these must not swallow the end of.
        found = None if silent else pattern.match(state.src, state.pos, state.posMax)
        if found:
            token = state.push("mention", "", 0)
            token.content = found[0]
            token.meta = {"syntax": syntax, "target": target(found), "offset": state.pos}
            state.pos = found.end()
        return bool(found)

    return rule
