"""The checks of a workspace: ours and the user's, as `[checks]` in `codex.toml` tunes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, cast

import msgspec

from codex.analysis.checks.conflict import Severity
from codex.analysis.checks.rule import Rule, parse_rule
from codex.database.queries import cypher, with_rules
from codex.database.reader import QUERY_SECONDS
from codex.errors import InputError, UsageError
from codex.settings import Settings, Table
from codex.sources.listing import Listing
from codex.support.disk import shipped
from codex.support.text import read_text

MAX_RULE_BYTES = 2**20

_NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)


class _Options(Table, frozen=True):
    timeout: Annotated[float, msgspec.Meta(ge=0.01, le=86_400)] = QUERY_SECONDS


class _Tuning(Table, frozen=True):
    severity: Literal[Severity, "off"] | None = None


@dataclass(frozen=True)
class Catalogue:
    rules: dict[str, Rule]
    faults: dict[str, InputError]
    """The user's rules that could not be read, by name."""
    timeout: float

    def select(self, names: Iterable[str]) -> "Catalogue":
        """The named checks, even if they are off; without names, all that are on."""
        known = [*self.rules, *self.faults]
        wanted = {_known_name(name, known) for name in names}
        if not wanted:
            wanted = {name for name, rule in self.rules.items() if rule.enabled} | {*self.faults}
        return replace(
            self,
            rules={name: rule for name, rule in self.rules.items() if name in wanted},
            faults={name: fault for name, fault in self.faults.items() if name in wanted},
        )


def read_catalogue(settings: Settings) -> Catalogue:
    ours = sorted(file.stem for file in (shipped("cypher") / "checks").glob("*.cypher"))
    rules = {name: parse_rule(name, cypher(f"checks/{name}")) for name in ours}
    listing = Listing(settings)
    files = listing.under(f"{settings.paths.data}/rules")
    faults = {str(fault.file): fault for fault in listing.faults + listing.skipped}
    for file in map(PurePosixPath, files):
        if file.suffix.lower() == ".cypher":
            try:
                rules[file.stem] = _read_rule(settings, file, rules)
            except InputError as error:
                faults[file.stem] = error
    options = settings.table("checks", _table_for(rules, faults))
    tunings = dict(zip(rules, msgspec.structs.astuple(options)[1:], strict=False))
    tuned = {name: _tuned(rule, tunings[name]) for name, rule in rules.items()}
    return Catalogue(tuned, faults, options.timeout)


def _read_rule(settings: Settings, file: PurePosixPath, others: dict[str, Rule]) -> Rule:
    if not _NAME.fullmatch(file.stem):
        raise InputError("a rule's name takes only letters, digits, `_`, `.` and `-`", str(file))
    if file.stem in others or file.stem in _Options.__struct_fields__:
        raise InputError(f"the name `{file.stem}` is taken: rename the file", str(file))
    text = read_text(settings.root / file, str(file), MAX_RULE_BYTES)
    return parse_rule(file.stem, with_rules(text), str(file))


def _table_for(rules: dict[str, Rule], faults: Iterable[str]) -> type[_Options]:
    """Declare `[checks]` with a table for each rule, so that a misspelt key is refused."""
    kinds: dict[str, Any] = {
        name: msgspec.defstruct(
            name,
            [(key, int | float, value) for key, value in rule.thresholds.items()],
            bases=(_Tuning,),
        )
        for name, rule in rules.items()
    }
    kinds |= {name: dict for name in faults if name not in {*rules, *_Options.__struct_fields__}}
    fields = [
        (f"rule_{number}", kind, msgspec.field(default_factory=kind, name=name))
        for number, (name, kind) in enumerate(kinds.items())
    ]
    return cast("type[_Options]", msgspec.defstruct("checks", fields, bases=(_Options,)))


def _tuned(rule: Rule, tuning: _Tuning) -> Rule:
    thresholds = {name: getattr(tuning, name) for name in rule.thresholds}
    if tuning.severity == "off":
        return replace(rule, thresholds=thresholds, enabled=False)
    return replace(rule, thresholds=thresholds, forced_severity=tuning.severity)


def _known_name(name: str, known: list[str]) -> str:
    for spelling in (name, name.lower().replace("-", "_")):
        if spelling in known:
            return spelling
    near = get_close_matches(name, known, 1)
    hint = f"Did you mean `{near[0]}`?" if near else f"There are: {', '.join(known)}"
    raise UsageError(f"there is no check called `{name}`. {hint}")
