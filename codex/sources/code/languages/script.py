"""Files with no extension, whose `#!` line may name their language."""

import re
from collections.abc import Iterator, Sequence

from codex.errors import InputError
from codex.model.generated import make
from codex.sources.base import Offer
from codex.sources.code.languages import language_of
from codex.sources.code.languages.plain import directives
from codex.sources.code.mentions import Mention, Read, Referrer, Resolved
from codex.support.density import has_more_tokens

_INTERPRETERS = {
    "py": re.compile(r"#!.*\b(?:python|pypy|uv run|pipx run)"),
    "ts": re.compile(r"#!.*\b(?:tsx|ts-node|deno|bun)\b"),
    "js": re.compile(r"#!.*\b(?:node|nodejs|zx)\b"),
}
_MAX_TOKENS = 700_000


def read(text: str, path: str) -> Iterator[Read]:
    extension = next((key for key, line in _INTERPRETERS.items() if line.match(text)), None)
    if not extension:
        yield from directives(text)
        return
    if has_more_tokens(text, _MAX_TOKENS):
        raise InputError(f"has more than {_MAX_TOKENS:,} words and punctuation marks", path)
    language = language_of(f".{extension}")
    yield make.file(f"file:{path}", layer="code", language=language.name)
    yield Offer(f"script extension {path}", extension)
    yield from language.module.read(text, path)


def resolve(imports: Sequence[Mention], site: Referrer) -> Iterator[Resolved]:
    for extension in site.lookup.offered(f"script extension {site.path}"):
        yield from language_of(f".{extension}").module.resolve(imports, site)
