"""Rewrites the `knowledge:` section of a configuration, and no other byte of it."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from codex.errors import InputError
from codex.support.disk import replace_file
from codex.support.text import decode, text_and_encoding
from codex.support.yaml import parse_yaml

_MAX_ITEMS_ON_A_LINE = 8
_SECTION = re.compile(
    r"""^["']?knowledge["']?[ \t]*:.*(?:\n(?:[ \t]*(?:#.*)?\n)*[ \t]+[^\s#].*|\n[\]}].*)*\n?""",
    re.M | re.I,
)


def rewrite(path: Path, file: str, edit: Callable[[Any, str], None]) -> None:
    """Call `edit` with the mapping that holds the section, and its key. None is ever added."""
    raw = path.read_bytes()
    text = decode(raw, file)
    before = parse_yaml(text, file)
    key = next((str(key) for key in before if key.lower() == "knowledge"), None)
    if key is None:
        return
    section = _SECTION.search(text)
    # The section cannot be read alone when it uses an anchor from outside, or the file is JSON.
    for start, end in (*([section.span()] if section else []), (0, len(text))):
        try:
            part = _edited(text[start:end], key, edit)
            after = parse_yaml(new := text[:start] + part + text[end:], file)
        except (YAMLError, yaml.YAMLError, InputError):
            continue
        if {**after, key: None} == {**before, key: None}:
            if after != before:
                replace_file(path, _encoded_like(raw, new, file))
            return
    raise InputError("it cannot be changed without changing the rest of the file", file)


def _edited(text: str, key: str, edit: Callable[[Any, str], None]) -> str:
    editor = YAML()
    editor.preserve_quotes, editor.allow_duplicate_keys, editor.width = True, True, 4096
    nested = re.search(r"^( *)\w.*:[ \t]*(?:#.*)?\n(?:\s*#.*\n)*\1( +)[^\s#-]", text, re.M)
    dashed = re.search(r"^( *)\w.*:[ \t]*(?:#.*)?\n(?:\s*#.*\n)*\1( *)- ", text, re.M)
    offset = len(dashed[2]) if dashed else 2
    editor.indent(mapping=len(nested[2]) if nested else 2, sequence=offset + 2, offset=offset)
    document = editor.load(text)
    sizes = {id(each): (each, len(each)) for each in _collections(document[key])}
    edit(document, key)
    for each, size in sizes.values():
        if len(each) > max(size, _MAX_ITEMS_ON_A_LINE):
            _unfold(document[key], each)
    written = io.StringIO()
    editor.dump(document, written)
    # A comment belongs to a value, and would go with one that is removed or replaced.
    lost = _comments(text) - _comments(written.getvalue())
    return written.getvalue() + "".join(f"  {comment}\n" for comment in lost.elements())


def _collections(value: Any) -> Iterator[Any]:
    if isinstance(value, CommentedMap | CommentedSeq):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from _collections(item)


def _unfold(section: Any, grown: Any) -> None:
    """Give each item a line, which those around `grown` must then do too."""
    for each in _collections(section):
        if any(inner is grown for inner in _collections(each)):
            each.fa.set_block_style()


def _comments(text: str) -> Counter[str]:
    """Whatever follows a `#` between tokens."""
    gaps, position = [], 0
    for token in yaml.scan(text, Loader=yaml.BaseLoader):
        gaps.append(text[position : token.start_mark.index])
        position = max(position, token.end_mark.index)
    return Counter(comment.strip() for gap in gaps for comment in re.findall("#.*", gap))


def _encoded_like(raw: bytes, text: str, file: str) -> bytes:
    before, encoding = text_and_encoding(raw, file)
    if "\r\n" in before:
        text = text.replace("\n", "\r\n")
    if raw.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return text.encode()
