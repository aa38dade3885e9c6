"""The Markdown below the front matter: headings, labelled lines, wiki links and prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.reading.yaml import Text

SUMMARY_LENGTH = 500

_FENCE = re.compile(r"[\s>]*+(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}+(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_LABELLED = re.compile(
    r"\s*+(?:[-*+]\s+)?[*_]{0,2}(status|depends? on|blocks?|owns?|files|features)"
    r"(?:[*_]{0,2} ?:(?:[*_]{1,2}(?=\s))?)(.*)",
    re.IGNORECASE,
)
_LABELS = {"depends on": "depend on", "blocks": "block", "own": "files", "owns": "files"}
_CODE_SPAN = re.compile(r"`[^`]*`")
_WIKI_LINK = re.compile(r"(?<!!)\[\[([^\[\]|#]++)[^\[\]]*+\]\]")
_MARKUP = re.compile(r"\]\([^()]*\)|[`*\[\]|]+|^[-+>\s]+")


class Section(NamedTuple):
    """A heading, and the lines down to the next one."""

    level: int
    heading: Text
    labelled: list[tuple[str, Text]]
    prose: list[Text]


class Body:
    """Code fences and HTML comments are not part of it."""

    def __init__(self, sections: list[Section]) -> None:
        self.sections = sections

    @classmethod
    def read(cls, text: str, first_line: int) -> "Body":
        sections = [Section(0, Text.at("", first_line), [], [])]
        for number, line in _visible_lines(text, first_line):
            if heading := _HEADING.match(line):
                title = Text.at(heading[2].strip(), number)
                sections.append(Section(len(heading[1]), title, [], []))
            elif labelled := _LABELLED.match(line):
                label = labelled[1].lower()
                value = Text.at(labelled[2].strip(), number)
                sections[-1].labelled.append((_LABELS.get(label, label), value))
            else:
                sections[-1].prose.append(Text.at(line, number))
        return cls(sections)

    def first_heading(self) -> Text | None:
        return next((section.heading for section in self.sections if section.heading), None)

    def labelled(self, label: str) -> list[Text]:
        """What follows the colon, on each line with this label."""
        return [
            value for section in self.sections for name, value in section.labelled if name == label
        ]

    def wiki_links(self) -> Iterator[Text]:
        for section in self.sections:
            for line in section.prose:
                if "[[" in line:
                    pages = _WIKI_LINK.findall(_CODE_SPAN.sub("", line))
                    yield from (Text.at(page.strip(" \\"), line.line) for page in pages)

    def summary(self, opening: str = "") -> str | None:
        """The first prose, without markup, cut at a word."""
        text = opening
        for line in (line for section in self.sections for line in section.prose):
            if len(text) > SUMMARY_LENGTH:
                break
            if words := _MARKUP.sub("", line[: 2 * SUMMARY_LENGTH]).strip("-=_: "):
                text += f" {words}"
        text = " ".join(text.split())
        if len(text) > SUMMARY_LENGTH:
            text = text[: SUMMARY_LENGTH + 1].rpartition(" ")[0] or text[:SUMMARY_LENGTH]
        return text or None


def _visible_lines(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    fence, in_comment = "", False
    for number, line in enumerate(text.split("\n"), first_line):
        if not line:
            continue
        if fence:
            bare = line.strip(" \t>")
            if bare.startswith(fence) and not bare.strip(fence[0]):
                fence = ""
        elif in_comment or line.lstrip().startswith("<!--"):
            in_comment = "-->" not in line
        elif opening := _FENCE.match(line):
            fence = opening[1]
        else:
            yield number, line
