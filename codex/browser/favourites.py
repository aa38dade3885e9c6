"""The saved queries, made from the files in `cypher/`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from textwrap import indent
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from codex.analysis.checks.catalogue import read_catalogue
from codex.analysis.checks.conflict import Conflict
from codex.analysis.checks.rule import Rule
from codex.browser.literals import Expression, filled
from codex.database.queries import cypher
from codex.settings import Settings

MOST_DRAWN = 200
MOST_SEARCHES = 1000
MOST_REACHED = 500

_CYCLES = ("circular_dependency", "code_cycle")
_COUNTS = "RETURN kind, name, count ORDER BY kind, count DESC, name\n"
_DATED = """// This check needs git or the files: `codex db browser` renews its findings.
UNWIND $found AS found
WITH found.message AS message, found.fix AS fix, found.entities AS entities"""
_LIVE = {
    "archived": False,
    "now": Expression("toString(datetime())"),
    "most": MOST_DRAWN,
    "limit": 100,
    "searches": MOST_SEARCHES,
    "reach": MOST_REACHED,
    "paths": [],
}


@dataclass(frozen=True)
class Favourite:
    group: str
    title: str
    cypher: str


def dated_checks(settings: Settings) -> list[str]:
    """The checks that need git or the disk, which Browser cannot ask."""
    return [rule.name for rule in _rules(settings) if _is_dated(rule)]


def favourites(settings: Settings, found: Sequence[Conflict] | None) -> list[Favourite]:
    """`found` is what the dated checks find now. With None they are left out."""
    values = {**_LIVE, "project": settings.project}
    fixed = [
        ("tour", "1 What the graph holds", f"CALL () {{\n{_inner('status')}\n}}\n{_COUNTS}"),
        ("tour", "2 Open work and its files", _drawing("web/overview")),
        ("tour", "3 What waits for what", cypher("browser/waiting")),
        ("tour", "4 Code and documents", cypher("browser/files")),
        ("tour", "5 Impact of a change", cypher("browser/impact")),
        ("facilities", "Coverage", cypher("browser/coverage")),
        ("facilities", "Tools and trees", _drawing("web/facilities")),
        ("facilities", "Who uses which tree or tool", cypher("browser/facility_users")),
    ]
    return [
        *(Favourite(group, title, filled(query, values)) for group, title, query in fixed),
        *_checks(settings, values, found),
    ]


def archive(project: str, saved: Sequence[Favourite]) -> bytes:
    """A zip file as Browser imports it: its folders stay, and a first comment is the name."""
    content = BytesIO()
    with ZipFile(content, "w") as zipped:
        for each in saved:
            folder = f"{_plain(project)} {each.group}"
            entry = ZipInfo(f"{folder}/{_plain(each.title)}.cypher")
            zipped.writestr(entry, f"// {each.title}\n{each.cypher}", ZIP_DEFLATED)
    return content.getvalue()


def _checks(
    settings: Settings, values: dict[str, object], found: Sequence[Conflict] | None
) -> Iterator[Favourite]:
    for rule in _rules(settings):
        title, bound = rule.name, {**values, **rule.thresholds}
        if rule.name in _CYCLES:
            query = cypher(f"browser/{rule.name}")
        elif not _is_dated(rule):
            query = _findings(f"CALL () {{\n{_inner(f'checks/{rule.name}')}\n}}")
        elif found is not None:
            title += f", as of {datetime.now(UTC):%Y-%m-%d}"
            bound["found"] = [
                {"message": each.message, "fix": each.fix, "entities": each.entities}
                for each in found
                if each.type == rule.name
            ][:MOST_DRAWN]
            query = _findings(_DATED)
        else:
            continue
        yield Favourite("checks", title, filled(query, bound))


def _rules(settings: Settings) -> list[Rule]:
    """Never the user's: they arrive with a clone, and Browser would let them write."""
    rules = read_catalogue(settings).rules.values()
    return [rule for rule in rules if rule.enabled and not rule.file]


def _is_dated(rule: Rule) -> bool:
    return rule.name not in _CYCLES and bool(
        rule.parameters - {"project", *_LIVE, *rule.thresholds}
    )


def _findings(source: str) -> str:
    rows = "WITH message, fix, entities ORDER BY message LIMIT $most"
    return f"{source}\n{rows}\n{cypher('browser/draw')}RETURN message, fix, nodes, paths\n"


def _drawing(ids_query: str) -> str:
    ids = f"CALL () {{\n{_inner(ids_query)}\n}}\nWITH collect(id) AS entities"
    return f"{ids}\n{cypher('browser/draw')}RETURN nodes, paths\n"


def _inner(query: str) -> str:
    return indent(cypher(query).strip(), "  ")


def _plain(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)
