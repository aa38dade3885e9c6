"""Plans with one feature or one agent each."""

import json

from codex.analysis.resolution import resolve


def write_features(sandbox, *titles):
    for number, title in enumerate(titles, 1):
        sandbox.write(f"plans/{number:04}-p/plan.md", f"# Plan\n\n### #1: {title}\n")


def write_agent(sandbox, plan, agent=0, **lists):
    front = "".join(f"{key}: {json.dumps(values)}\n" for key, values in lists.items())
    sandbox.write(f"plans/{plan:04}-p/agents/{agent:03}.md", f"---\n{front}---\n# Task\n")


def matches(sandbox, **options):
    found = resolve(sandbox.session, **options).data.matches
    return {frozenset((match.source_name, match.target_name)): match for match in found}


def overlaps(sandbox):
    conflicts = sandbox.cli("check", "feature_overlap", "--json").data["conflicts"]
    return [sorted(conflict["entities"]) for conflict in conflicts]
