"""Ways to spoil a file: by bytes, by words and lines, and by JSON values."""

import json
import re
from random import Random
from typing import Any

_ODD_VALUES: tuple[Any, ...] = (
    *(None, True, 0, -1, 1.5, 1e308, 2**63, 10**400, float("nan"), float("inf")),
    *("", " ", ".", "..", "/", "#", "a\0b", "\ud800", "²", "x" * 9000, "9" * 5000, "\n"),
    *("file:", "file://[", "http://[::", "C:\\", "%ff", "urn:codex:", "@id", "agent:"),
    *("0000-00-00", "9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00+23:59"),
    *([], {}, [[]], [None], [{}], [1, "a"], {"": None}, {"id": []}, {"a": {"b": [1]}}),
)
_ODD_WORDS = (
    *(json.dumps(value).encode() for value in _ODD_VALUES),
    *(b"~", b"&a x", b"*a", b"<<", b"!!binary x", b"? ", b"- ", b"|", b"---", b"```", b"{{x}}"),
    *(b"[", b"]", b"{", b"}", b"(", b"'", b'"', b"`", b"\\", b":", b",", b"#", b"@", b"**", b"[!"),
    *(b"\n", b"\t", b"\r", b"\0", b"\xff", b"\xef\xbb\xbf", b"9" * 5000, b"0-99999999", b"../.."),
    *(word.encode() for word in ("²", "٣", "İ", "\u2028", "\x85", "😀", "[z-a]", "%00", "//[")),
)
_WORD = re.compile(rb"[\w./#-]+")
_VALUE = re.compile(rb"(?<=[:=] ).*|\[[^\[\]\n]*\]|\{[^{}\n]*\}")


def mutated(content: bytes, random: Random) -> bytes:
    for _ in range(random.choice((1, 1, 2, 4))):
        way = random.choice((_bytes, _lines, _words, _words, _values, _values, _values))
        content = way(content, random)
    return content


def _bytes(content: bytes, random: Random) -> bytes:
    at = random.randint(0, len(content))
    head, tail = content[:at], content[at:]
    return head + random.choice(
        (
            b"",
            random.randbytes(1) + tail[1:],
            random.choice(_ODD_WORDS) + tail,
            tail[random.randint(1, 20) :],
        )
    )


def _lines(content: bytes, random: Random) -> bytes:
    lines = content.split(b"\n")
    at, other = random.randrange(len(lines)), random.choice(lines)
    line = lines[at]
    lines[at : at + 1] = random.choice(([], [other, line], [b"  " + line], [line.lstrip()]))
    return b"\n".join(lines)


def _words(content: bytes, random: Random, pattern: re.Pattern[bytes] = _WORD) -> bytes:
    if not (found := list(pattern.finditer(content))):
        return _bytes(content, random)
    word = random.choice(found)
    other = random.choice(found)[0] if random.random() < 0.3 else random.choice(_ODD_WORDS)
    return content[: word.start()] + other + content[word.end() :]


def _values(content: bytes, random: Random) -> bytes:
    """Stays well formed, so that it reaches the code behind the syntax."""
    for texts in ([content], content.splitlines()):
        try:
            documents = [json.loads(text) for text in texts]
        except ValueError:
            continue
        if slots := _slots(documents):
            holder, key = random.choice(slots)
            other, other_key = random.choice(slots)
            if random.random() < 0.15:
                del holder[key]
            else:
                value = other[other_key] if random.random() < 0.2 else random.choice(_ODD_VALUES)
                holder[key] = json.loads(json.dumps(value))
            return "\n".join(map(json.dumps, documents)).encode()
    return _words(content, random, _VALUE)


def _slots(value: Any) -> list[tuple[Any, Any]]:
    if not isinstance(value, dict | list):
        return []
    keys = list(value) if isinstance(value, dict) else range(len(value))
    # A JSON-LD context is far larger than the records, and would draw every change.
    inner = (slot for key in keys if key != "@context" for slot in _slots(value[key]))
    return [*((value, key) for key in keys), *inner]
