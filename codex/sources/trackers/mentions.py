"""The files that a task's text says it will change. This is a guess."""

import re
from collections.abc import Iterator

from codex.model.ids import normal_path
from codex.sources.base import Lookup

_SEGMENT = r"(?:[\w@.+$-]|\[{1,2}[\w.-]+\]{1,2}|(?<=/)\([\w.-]+\)(?=/))++"
_CANDIDATE = re.compile(rf"(?<![\w@.+$/\\:~*<>{{}}%\]-])(?:{_SEGMENT}[/\\])*+{_SEGMENT}(?![/*<{{])")
_HAS_EXTENSION = re.compile(r"\.[A-Za-z]")
_NAME = re.compile(r".*[\w\]]\.(?:[a-z][a-z0-9]{0,9}|[A-Z])|\.[a-z][\w.-]+")
_ROOT_NAME = re.compile(
    r"[\w.-]+\.(?:md|json|toml|ya?ml|txt|cfg|ini|xml|mod|gradle|kts|sln|slnx|props|lock|html|css"
    r"|sh|py|go|rs|rb|php|c|h|cpp|[cm]?[jt]sx?)|\.[a-z]+(?:ignore|rc|attributes)|\.env\.\w+"
)
_NO_FILE = re.compile(
    r"\.\./|.*\.\.\./|\$|(?:www\.)?[\w-]+\.(?:com|org|io|net|dev|ai)/|(?:node_modules|path/to)/"
    r"|@|.*\.(?:md|json|[jt]sx?|py|ya?ml|cs)/|.*\b(?:Node|Next|Vue|React|Three)\.js$"
    # The documents beside a list of tasks are named from its folder, and mostly to be read.
    r"|(?:contracts|checklists)/[^/]*\.(?:md|ya?ml|json)$"
)
_READ_BEFORE = re.compile(
    r"\b(?:see|per|like|unlike|cf|refs?|references?|similar to|same as|as in|based on|according to"
    r"|follow(?:s|ing)?|mirror(?:s|ing)?|match(?:es|ing)|us(?:e|es|ing)|reus(?:e|es|ing)|against"
    r"|from|via|import(?:s|ing)?|call(?:s|ing)?|run(?:s|ning)?|read(?:s|ing)?|load(?:s|ing)?|e\.g"
    r"|pytest|python3?|node|bash|link(?:s|ing)? to|point(?:s|ing)? (?:to|at)|referenc(?:ing|ed in)"
    r"|(?:patterns?|defined|described|documented|specified|listed|exists?) (?:in|of|at)"
    r"|(?:not|never|n't|without) (?:touch|chang|modify|edit)\w*)"
    r"(?:\W++(?:the|existing|patterns?|of|in|file)\b)*+\W*+$",
    re.IGNORECASE,
)
_READING = re.compile(
    r"\W*+(?:[\w.]*\d\S*\s+|\[\w+\]\s*|\(P\)\s*|x\]\s*)*+\W*+"
    r"(?:read|skim|review|inspect|study|run|verify"
    r"|confirm|check|ensure|assert|validate|audit|examine|observe"
    r"|test that|investigate|analy[sz]e)\b",
    re.IGNORECASE,
)
_WRITING = re.compile(
    r"\b(?:add|creat|updat|writ|implement|modif|edit|remov|delet|mov|renam|extend|fix|refactor"
    r"|replac|record|document|extract)(?:e|y)?\b",
    re.IGNORECASE,
)
_AND_ANOTHER = re.compile(r"[\s`,/+&]*+(?:(?:and|or)[\s`]++)?")
_SENTENCE_END = re.compile(r"[.;]\s")
_LONGEST_LINE = 5000
_LONGEST_PATH = 300


def changed_paths(text: str) -> Iterator[tuple[str, int]]:
    """Each with its line, from 0."""
    in_fence = False
    for index, line in enumerate(text.split("\n")):
        if "```" in line and line.lstrip().startswith("```"):
            in_fence = not in_fence
        elif not in_fence and _HAS_EXTENSION.search(line):
            yield from ((path, index) for path in _on_line(line[:_LONGEST_LINE]))


def in_workspace(path: str, lookup: Lookup) -> str | None:
    """Texts often leave out the first folders. A name alone must be a file at the root."""
    first, _, rest = path.partition("/")
    if not rest:
        return path if lookup.is_file(path) else None
    if lookup.is_folder(first):
        return path
    longer = [each for each in lookup.named(rest.rpartition("/")[2]) if each.endswith(f"/{path}")]
    return longer[0] if len(longer) == 1 else path


def _on_line(line: str) -> Iterator[str]:
    end, is_read = 0, False
    for found in _CANDIDATE.finditer(line):
        if "." not in found[0] or not (path := _as_path(found[0])):
            continue
        if not (end and _AND_ANOTHER.fullmatch(line, end, found.start())):
            is_read = _is_only_read(_SENTENCE_END.split(line[: found.start()])[-1])
        end = found.end()
        if not is_read and not line.startswith("(", end):
            yield path


def _as_path(word: str) -> str | None:
    path = word.rstrip(".-").replace("\\", "/")
    if path.startswith("[") and path.endswith("]"):
        path = path[1:-1]
    if len(path) > _LONGEST_PATH or _NO_FILE.match(path):
        return None
    path = normal_path(path)
    name = path.rpartition("/")[2]
    return path if (_NAME if "/" in path else _ROOT_NAME).fullmatch(name) else None


def _is_only_read(before: str) -> bool:
    if cue := _READ_BEFORE.search(before[-60:]):
        return not (cue[0].lower().startswith("from") and _takes_away(before))
    return bool(_READING.match(before)) and not _WRITING.search(before)


def _takes_away(before: str) -> bool:
    return bool(re.search(r"\b(?:remove|delete|move|extract|drop|export)\b", before, re.IGNORECASE))
