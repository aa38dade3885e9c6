"""markdown-it, taught wiki links and `@link`, and to say where each link starts.

A token that names a file has `syntax`, `target` and `offset` in its `meta`.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from codex.sources.code.languages.plain import DIRECTIVE_PATTERN, directive_target
from codex.sources.code.mentions import BRACKETED_PATH, DIRECTIVE, MARKDOWN_LINK, WIKI_LINK

Rule = Callable[[StateInline, bool], bool]

_WIKI = re.compile(r"\[\[([^\[\]|\n]{1,500}?)(?:\\?\|([^\[\]\n]{0,500}))?\]\](?!\(|\[[^\[])")
_BRACKETED = re.compile(r"<((?:[\w.%-]{1,200}/){0,20}[\w.%-]{1,200}\.\w{1,9}(?:#[\w-]+)?)>")
# CommonMark would take `[^1]: Word` for a link to a file called Word.
_FOOTNOTE = re.compile(r"^( {0,3})(?=\[\^[^\]\n]{1,100}\]:)", re.MULTILINE)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url


def blocks(text: str) -> tuple[list[Token], Any]:
    """The block tokens, and what `inline_tokens` needs to follow reference-style links."""
    references: dict[str, Any] = {}
    return _parser().parse(_FOOTNOTE.sub(r"\1\\", text), references), references


def inline_tokens(text: str, references: Any) -> list[Token]:
    return _parser().inline.parse(text, _parser(), references, [])


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark").enable(["table", "strikethrough"])
    parser.core.ruler.enableOnly(["normalize", "block"])  # Most paragraphs hold no link.
    rules = parser.inline.ruler
    rules.at("link", _placed(rules_inline.link))
    rules.at("image", _placed(rules_inline.image))
    rules.at("html_inline", _placed(rules_inline.html_inline))
    rules.before("link", "wiki", _mention(WIKI_LINK, _WIKI, lambda found: found[1]))
    rules.push("directive", _mention(DIRECTIVE, DIRECTIVE_PATTERN, directive_target))
    rules.push("bracketed", _mention(BRACKETED_PATH, _BRACKETED, lambda found: found[1]))
    return parser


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
