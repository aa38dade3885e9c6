"""How people type the number of a plan, task or feature: `42`, `0042#003`, `task 3 of plan 42`."""

import re

from codex.sources.plans.layout import agent_number, plan_number

_PLAN = r"(?:plan[ :]?)?(?P<plan>\d{1,9})(?P<suffix>@[^#]+)?"
_KIND = r"(?P<kind>agent|task|feature)"
_PART = r"(?P<part>[\w.]+)"
_SPELLINGS = [
    re.compile(spelling, re.IGNORECASE)
    for spelling in (
        rf"{_PLAN}(?:(?: ?#|,? {_KIND} #?){_PART})?",
        rf"(?:the )?{_KIND}[ :]{_PLAN} ?#{_PART}",
        rf"{_KIND} #?{_PART} (?:of|in) {_PLAN}",
    )
]


def numbered_ids(text: str) -> list[str]:
    """The ids that the text may spell, the likeliest first."""
    found = next(filter(None, (each.fullmatch(text) for each in _SPELLINGS)), None)
    if not found:
        return []
    plan, part = plan_number(found["plan"]) + (found["suffix"] or ""), found["part"]
    if part is None:
        return [f"plan:{plan}"]
    task, feature = f"agent:{plan}#{agent_number(part)}", f"feature:{plan}#{part}"
    if found["kind"]:
        return [feature if found["kind"].lower() == "feature" else task]
    return [task, feature] if len(part) >= 3 else [feature, task]  # Tasks have three digits.
