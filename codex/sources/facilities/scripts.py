"""The packages that a script imports and the MDSplus trees that it opens.

Facilities hold Python 2, IDL and old Fortran, so this is a scanner and not a parser. It steps over
comments and strings, which therefore give no links.
"""

import re
import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

from codex.sources.facilities.layout import LANGUAGES
from codex.sources.facilities.values import package_key
from codex.sources.signals.references import SYNTAX

_PYTHON_2 = {"ConfigParser", "Queue", "StringIO", "Tkinter", "cPickle", "cStringIO", "urllib2"}
_BUILT_IN = sys.stdlib_module_names | _PYTHON_2 | {"__builtin__", "commands", "imp", "distutils"}
_NAME = r"\w{1,100}"
_ARGUMENT = (
    rf"""(?:[rub]?(?P<quote>['"])(?:[\w.:-]*::)?(?P<tree>{_NAME})(?P=quote)|(?P<variable>\w+))"""
)
_CONSTANT = (
    r"^[ \t]*(?P<constant>\w+)[ \t]*="
    rf"""(?:[ \t]*['"](?P<value>{_NAME})['"](?=[ \t]*(?:[#%;]|$)))?"""
)
_PYTHON = re.compile(
    rf"""
      \#[^\n]*
    | \"\"\"(?:[^\\]|\\.)*?(?:\"\"\"|\Z) | '''(?:[^\\]|\\.)*?(?:'''|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
    | (?:^|[;:])[ \t]*from[ \t]+(?P<module>\w[\w.]*)[ \t]+import\b
    | (?:^|[;:])[ \t]*import[ \t]+(?P<modules>(?:[\w., \t]|\\\n)+)
    | \b(?P<call>Tree|openTree|mdsopen)\s*\(\s*(?:(?:tree|name)\s*=\s*)?{_ARGUMENT}
      (?=\s*(?:(?P<shot>,\s*+(?:shot\b|(?!\w+\s*=)))|[,)]))
    | {_CONSTANT}
    """,
    re.M | re.S | re.X,
)
_MDSOPEN = rf"\b(?P<call>mdsopen)[ \t]*[(,]\s*{_ARGUMENT}(?=[ \t]*(?:[,);]|$))|{_CONSTANT}"
_MATLAB = re.compile(
    rf"""^[ \t]*%\{{[ \t]*$(?s:.*?)(?:^[ \t]*%\}}|\Z)|%.*"""
    rf"""|"[^"\n]*"|(?<![\w)\]}}.'])'[^'\n]*'|{_MDSOPEN}""",
    re.M | re.I,
)
_IDL = re.compile(rf""";.*|"[^"\n]*"|'[^'\n]*'|{_MDSOPEN}""", re.M | re.I)
_COMPILED_OPEN = (
    rf"\b(?P<call>mds_?open2?|treeopen)\s*\(\s*{_ARGUMENT}"
    rf"(?=\s*(?:[,)]|//\s*a?char\(0\)))|{_CONSTANT}"
)
_SCANNERS = {"python": _PYTHON, "matlab": _MATLAB, "idl": _IDL} | {
    language: re.compile("|".join((*SYNTAX[language], _COMPILED_OPEN)), re.M | re.I)
    for language in ("c", "fortran", "fixed-form fortran", "tdi")
}
_OPENS = re.compile("mds_?open|treeopen", re.I)


class Use(NamedTuple):
    kind: Literal["package", "tree"]
    name: str
    line: int


def language_of(path: str) -> str | None:
    return LANGUAGES.get(path.rpartition(".")[2].lower())


def uses(path: str, text: str) -> list[Use]:
    """Each package and tree once, with the first line that names it."""
    found: dict[tuple[str, str], Use] = {}
    language = language_of(path)
    if language is None or (language != "python" and not _OPENS.search(text)):
        return []
    for use in _scan(_SCANNERS[language], text):
        found.setdefault(use[:2], use)
    return list(found.values())


def _scan(scanner: re.Pattern[str], text: str) -> Iterator[Use]:
    constants: dict[str, str | None] = {}
    names_mdsplus = "mdsplus" in text.lower()
    line, counted = 1, 0
    for match in scanner.finditer(text):
        if match.lastgroup is None:
            continue
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        groups = match.groupdict()
        if groups["constant"]:
            constants[groups["constant"]] = groups["value"]
        elif groups["call"]:
            tree = groups["tree"] or constants.get(groups["variable"])
            # Other libraries have a `Tree` too, and give it no shot.
            if tree and (groups["call"] != "Tree" or names_mdsplus or groups["shot"]):
                yield Use("tree", tree.lower(), line)
        else:
            for module in (groups["module"] or groups["modules"]).replace("\\", " ").split(","):
                top = re.match(rf"\s*({_NAME})\b", module)
                if top and top[1] not in _BUILT_IN:
                    yield Use("package", package_key(top[1]), line)
