"""Walks JSON of any size a value at a time, knowing the line that it is on.

The standard library's scanner reads each value. Streaming parsers give no positions.
"""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from codex.errors import InputError
from codex.support.density import MAX_JSON_VALUES, limit_json_values

MAX_VALUE_CHARACTERS = 32 * 2**20

_BLOCK = 2**18
_LONGEST_TOKEN = 64  # So near the end of the text, a fault or a number may be one cut in two.
_space = re.compile(r"[ \t\n\r\x1e\ufeff]*").match
_comma = re.compile(r"[ \t\n\r]*,[ \t\n\r]*").match


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"`{text[:30]}` is not a number that JSON can hold")
    return number


_decode = json.JSONDecoder(parse_constant=_finite, parse_float=_finite).raw_decode


class Cursor:
    def __init__(self, read: Callable[[int], str], name: str) -> None:
        self._read_text = read
        self._name = name
        self._text = ""
        self._at = self._start = self._counted = self._column = 0
        self._line = 1
        self._ended = False

    @property
    def line(self) -> int:
        """Where the value that was last read starts."""
        self._line += self._text.count("\n", self._counted, self._start)
        self._counted = self._start
        return self._line

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            self._at = self._start = _space(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated")
                near_end = error.pos > len(self._text) - _LONGEST_TOKEN
                if (unfinished or near_end) and self._read_more():
                    continue
                rest = self._text[error.pos :].rstrip()
                cut = unfinished or (near_end and re.fullmatch(r"[\w.+\\-]*", rest))
                cause = "it is cut off" if cut else error.msg.removesuffix(" at").lower()
                raise self._fault(cause, error.pos) from None
            except RecursionError:
                raise self._fault("it is nested too deeply", self._at) from None
            except ValueError as error:
                raise self._fault(str(error).partition(";")[0], self._at) from None
            if end <= len(self._text) - _LONGEST_TOKEN or not self._read_more():
                self._limit_values(end)
                self._at = end
                return value

    def members(self) -> Iterator[str]:
        """The keys of an object. After each, the caller reads or skips its value."""
        self._take("{")
        more = not self._closes("}")
        while more:
            if self.peek() != '"':
                self._take('"')
            key = self.value()
            self._take(":")
            yield key
            more = self._take(",}") == ","

    def items(self) -> Iterator[Any]:
        self._take("[")
        more = not self._closes("]")
        while more:
            yield self.value()
            yield from self._items_at_hand()
            more = self._take(",]") == ","

    def records(self) -> Iterator[Any]:
        """The items of an array, or values that follow each other as in JSON Lines."""
        while first := self.peek():
            if first == "[":
                yield from self.items()
            else:
                yield self.value()

    def skip(self) -> None:
        for _ in self.items() if self.peek() == "[" else [self.value()]:
            pass

    def finish(self) -> None:
        if self.peek():
            raise self._fault("something follows the end of the document", self._at)

    def _items_at_hand(self) -> Iterator[Any]:
        """The quick way through an array. What it cannot read it leaves to `value`."""
        text, safe = self._text, len(self._text) - _LONGEST_TOKEN
        while comma := _comma(text, self._at):
            try:
                value, end = _decode(text, start := comma.end())
            except (ValueError, RecursionError):
                return
            if end > safe or end - start > MAX_JSON_VALUES:
                return
            self._start, self._at = start, end
            yield value

    def _closes(self, bracket: str) -> bool:
        return self.peek() == bracket and bool(self._take(bracket))

    def _take(self, allowed: str) -> str:
        found = self.peek()
        if not found or found not in allowed:
            expected = " or ".join(f"`{each}`" for each in allowed)
            raise self._fault(f"expecting {expected}" if found else "it is cut off", self._at)
        self._at += 1
        return found

    def _read_more(self) -> bool:
        """Drop the text before the current value, and at least double what is left."""
        kept = len(self._text) - self._start
        if self._ended:
            return False
        if kept > MAX_VALUE_CHARACTERS:
            cause = f"one JSON value is larger than the limit of {MAX_VALUE_CHARACTERS >> 20} MiB"
            raise InputError(cause, self._name, self.line)
        self._limit_values(len(self._text))
        block = self._read_text(max(_BLOCK, min(kept, MAX_VALUE_CHARACTERS - kept)))
        self._ended = not block
        if block:
            self._line, self._column = self.line, self._column_of(self._start)
            self._text = self._text[self._start :] + block
            self._at = self._start = self._counted = 0
        return bool(block)

    def _limit_values(self, end: int) -> None:
        if end - self._start > MAX_JSON_VALUES:
            limit_json_values(self._text[self._start : end], self._name, self.line)

    def _column_of(self, position: int) -> int:
        newline = self._text.rfind("\n", 0, position)
        return self._column + position if newline < 0 else position - newline - 1

    def _fault(self, cause: str, position: int) -> InputError:
        self._start = position
        column = self._column_of(position) + 1
        return InputError(f"invalid JSON at column {column}: {cause}", self._name, self.line)
