"""Reads one file alone: its own record, its offers, and the mentions to resolve later."""

from collections.abc import Iterator
from pathlib import Path

from codex.errors import InputError
from codex.model.generated import make
from codex.sources.base import Draft, Notice, Offer, Parsed
from codex.sources.code import gist
from codex.sources.code.languages import language_of
from codex.sources.code.layers import declaration_key, place_by_path
from codex.sources.code.mentions import DeclaredLayer, Mention
from codex.sources.code.options import DEFAULT_FILE_BYTES, InferenceOptions
from codex.support.density import has_more_tokens
from codex.support.text import NotTextError, decode

_LONG_LINE = 1000
_MAX_LINES = 100_000
_MAX_TOKENS = 700_000


class SkippedError(Exception):
    """The file is sound, but not one to read. Unlike after a fault, its earlier facts go."""


def parse_file(root: Path, path: str, options: InferenceOptions) -> Iterator[Parsed]:
    language = language_of(path)
    try:
        text = readable_text(root, path, options)
    except SkippedError as reason:
        if language.role != "other":
            yield Notice(f"skipped: {reason} (`exclude` under [inference] silences this)")
        return
    layer = place_by_path(path, options.layers).layer
    mentions = []
    for item in language.module.read(text, path):
        if isinstance(item, Mention):
            mentions.append(item)
        elif isinstance(item, DeclaredLayer):
            layer = item.layer
            yield Offer(declaration_key(path), item.layer)
        else:
            yield item
    if mentions or language.role != "other":
        words = gist.of_document(text) if language.role == "document" else None
        yield make.file(f"file:{path}", layer=layer, language=language.name, text=words)
    if mentions:
        yield Draft(list(dict.fromkeys(mentions)))


def readable_text(root: Path, path: str, options: InferenceOptions) -> str:
    file, language = root / path, language_of(path)
    if (size := file.stat().st_size) > options.max_file_bytes:
        limit = f"the limit, `max_file_bytes`, is {options.max_file_bytes:,}"
        raise SkippedError(f"it is too large: it has {size:,} bytes, and {limit}")
    try:
        text = decode(file.read_bytes(), path)
    except NotTextError:
        raise SkippedError("it is binary") from None
    except InputError as error:
        if language.role == "other":
            raise SkippedError(error.cause) from None
        raise
    if language.name in ("javascript", "typescript") and _is_minified(path, text):
        raise SkippedError("it is minified")
    if language.role != "other" and language.module_name != "plain":
        _refuse_dense(text, max(1, options.max_file_bytes / DEFAULT_FILE_BYTES))
    return text


def _refuse_dense(text: str, scale: float) -> None:
    """A syntax tree takes up to 1 KB for each token."""
    lines, tokens = int(_MAX_LINES * scale), int(_MAX_TOKENS * scale)
    hint = "a higher `max_file_bytes` raises that limit"
    if text.count("\n") > lines:
        raise SkippedError(f"it has more than {lines:,} lines; {hint}")
    if has_more_tokens(text, tokens):
        raise SkippedError(f"it has more than {tokens:,} words and punctuation marks; {hint}")


def _is_minified(path: str, text: str) -> bool:
    """Mostly very long lines, which are code and not one long string."""
    if ".min." in path.rpartition("/")[2]:
        return True
    packed = "".join(line for line in text.split("\n") if len(line) > _LONG_LINE)
    return len(packed) * 2 > len(text) and sum(map(packed.count, ";({")) * 100 > len(packed)
