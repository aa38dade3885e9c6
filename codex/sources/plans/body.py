"""The Markdown below the front matter: headings, labelled lines, wiki links and prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.sources.plans import labels
from codex.sources.plans.spellings import feature_heading
from codex.support.fences import fenced_blocks
from codex.support.yaml import Scalar

SUMMARY_LENGTH = 500

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_CLOSING_HASHES = re.compile(r" #++$")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})\s*")
_CODE_SPAN = re.compile(r"`[^`]*`")
_WIKI_LINK = re.compile(r"(?<!!)\[\[([^\[\]|#]++)[^\[\]]*+\]\]")
_ONLY_A_PATH = re.compile(r"(?:[^:`]{0,40}:)?[-*\s]*+`[^`]*/[^`/]*`\s*")
_MARKUP = re.compile(r"\]\([^()]*\)|[`*\[\]|]+|^[-+>\s]+")


class Section(NamedTuple):
    """A heading, and the lines down to the next one."""

    level: int
    heading: Scalar
    labelled: list[tuple[str, Scalar]]
    prose: labels.Lines


class Body:
    """Code fences and HTML comments are not part of it."""

    def __init__(self, sections: list[Section], unclosed_line: int | None = None) -> None:
        self.sections = sections
        self.unclosed_line = unclosed_line
        """Where a fence or comment opens that never closes, if it hides a declaration."""

    @classmethod
    def read(cls, text: str, first_line: int) -> "Body":
        lines, unclosed_line = _visible_lines(text, first_line)
        parts: list[tuple[int, Scalar, list[tuple[int, str]]]] = [
            (0, Scalar.at("", first_line), [])
        ]
        for number, line in lines:
            below = parts[-1][2]
            if heading := _HEADING.match(line):
                title = Scalar.at(_CLOSING_HASHES.sub("", heading[2].strip()).rstrip(), number)
                parts.append((len(heading[1]), title, []))
            elif _UNDERLINE.fullmatch(line) and below and labels.label_of(below[-1][1]):
                parts.append((2, Scalar.at(below.pop()[1], number - 1), []))
            else:
                below.append((number, line))
        sections = [
            Section(level, title, *labels.split_labelled(title, below))
            for level, title, below in parts
        ]
        return cls(sections, unclosed_line)

    def first_heading(self) -> Scalar | None:
        headings = (section.heading for section in self.sections)
        return next((each for each in headings if each and not labels.label_of(each)), None)

    def labelled(self, *names: str) -> list[Scalar]:
        """Each value or item that has one of these labels."""
        return [
            value for section in self.sections for name, value in section.labelled if name in names
        ]

    def wiki_links(self) -> Iterator[Scalar]:
        for section in self.sections:
            for number, line in section.prose:
                if "[[" in line:
                    pages = _WIKI_LINK.findall(_CODE_SPAN.sub("", line))
                    yield from (Scalar.at(page.strip(" \\"), number) for page in pages)

    def summary(self, opening: str = "") -> str | None:
        """The first prose, without markup, cut at a word."""
        text = opening
        for line in (line for section in self.sections for _, line in section.prose):
            if len(text) > SUMMARY_LENGTH:
                break
            start = line[: 2 * SUMMARY_LENGTH]
            if not ("`" in start and _ONLY_A_PATH.fullmatch(start)):
                text += " " + _MARKUP.sub("", start).strip("-=_ ")
        text = " ".join(text.split())
        if len(text) > SUMMARY_LENGTH:
            text = text[: SUMMARY_LENGTH + 1].rpartition(" ")[0] or text[:SUMMARY_LENGTH]
        return text or None


def _visible_lines(text: str, first_line: int) -> tuple[list[tuple[int, str]], int | None]:
    lines, unclosed_line = text.split("\n"), None
    for block, closed in list(fenced_blocks(lines)):
        if not closed and any(map(_declares, lines[block.start :])):
            unclosed_line = first_line + block.start
        lines[block.start : block.stop] = [""] * len(block)
    return [each for each in enumerate(lines, first_line) if each[1].strip()], unclosed_line


def _declares(line: str) -> bool:
    heading = _HEADING.match(line)
    return bool(feature_heading(heading[2]) if heading else labels.is_labelled(line))
