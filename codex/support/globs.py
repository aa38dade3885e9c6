"""Every glob that a user writes is matched here. New kinds of setting use `matcher`."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import groupby

MAX_ALTERNATIVES = 256

_ANY_FOLDER = "^(?:.+/)?"
_CHOICE = re.compile(r"\{([^{},]*+,[^{}]*+)\}")
_TOKEN = re.compile(r"\[([!^]?)((?:\w-\w|\w)++)\]|.", re.ASCII | re.DOTALL)


@cache
def matcher(globs: Sequence[str]) -> Callable[[str], bool]:
    """Tests a path against globs that are written as in `.gitignore`. May raise ValueError."""
    if not globs:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(globs).match_file
    except re.error as error:
        raise ValueError(f"a glob is not valid: {error.msg}") from None


def matcher_pattern(globs: Sequence[str]) -> str:
    """What `matcher` tests, as an expression with which Neo4j can match a whole path."""
    from pathspec import GitIgnoreSpec

    pattern = "(?!)"
    lines = [each for each in GitIgnoreSpec.from_lines(globs).patterns if each.regex]
    for includes, run in groupby(lines, lambda line: line.include):
        texts = [re.sub(r"\(\?P<\w+>", "(?:", str(x.regex and x.regex.pattern)) for x in run]
        # Skipping the folders once for all names, and not for each, is four times as fast.
        names = [text.removeprefix(_ANY_FOLDER) for text in texts if text.startswith(_ANY_FOLDER)]
        found = f"{_ANY_FOLDER}(?:{'|'.join(names) or '(?!)'})"
        found += "".join(f"|.*?(?:{text})" for text in texts if not text.startswith(_ANY_FOLDER))
        pattern = f"(?:{pattern}|(?={found}))" if includes else f"(?!{found}){pattern}"
    return f"(?s){pattern}.*"


def matches_whole(glob: str, path: str) -> bool:
    """As `find -path` does, so `*` crosses folders: for feeds' names and facilities' excludes."""
    return fnmatchcase(path, glob)


def is_glob(path: str) -> bool:
    """Brackets alone make none: `app/[id]/page.tsx` is a file."""
    return "*" in path or "?" in path or ("{" in path and _CHOICE.search(path) is not None)


def id_pattern(glob: str, repo: str | None) -> str:
    """Fully matches the ids of the files that a normalised glob of a task covers.

    The expression means the same to Python and to Neo4j. Every wildcard but the last of its kind
    takes its earliest match and never gives it back, so none can backtrack exponentially.
    """
    prefix = re.escape(f"file:{repo}:" if repo else "file:")
    if not repo and ":" not in glob:
        prefix += "(?!.*:)"  # A colon there ends the name of another repository.
    return f"{prefix}(?:{'|'.join(map(_path, _alternatives(glob)))})"


def _alternatives(glob: str) -> list[str]:
    finished: list[str] = []
    pending = [glob]
    while pending:
        text = pending.pop()
        if choice := _CHOICE.search(text):
            before, after = text[: choice.start()], text[choice.end() :]
            pending += [before + option + after for option in choice[1].split(",")]
        else:
            finished.append(text)
        if len(finished) + len(pending) > MAX_ALTERNATIVES:
            raise ValueError(f"its braces give more than {MAX_ALTERNATIVES} alternatives")
    return sorted(set(finished))


def _path(glob: str) -> str:
    runs = [""]  # The stretches between one `**` and the next.
    for name in re.sub(r"(?<![^/])\*\*(?=[^/*])", "**/*", glob).split("/"):
        if name == "**":
            runs.append("")
        else:
            runs[-1] += f"{_name(name)}/"
    if len(runs) == 1:
        return runs[0][:-1]
    first, *middle, last = runs
    ending = f"(?:.*/)?{last[:-1]}" if last else ".+"
    return first + "".join(f"(?>(?:.*?/)??{run})" for run in middle if run) + ending


def _name(glob: str) -> str:
    first, *others = (_TOKEN.sub(_token, part) for part in re.split(r"\*+", glob))
    if not others:
        return first
    return first + "".join(f"(?>[^/]*?{part})" for part in others[:-1]) + f"[^/]*{others[-1]}"


def _token(token: re.Match[str]) -> str:
    literal, negated, members = re.escape(token[0]), token[1], token[2]
    if token[0] == "?":
        return "[^/]"
    if not members or any(low > high for low, high in re.findall("(.)-(.)", members)):
        return literal
    # `[id]` is a set of letters to a shell, and a folder's name to a web framework.
    return f"(?>{literal}|[{'^/' if negated else ''}{members}])"
