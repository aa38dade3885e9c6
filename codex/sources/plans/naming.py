"""Gives plans, agents and features their ids, when two of them may want the same one."""

from collections.abc import Sequence
from typing import NamedTuple

from codex.sources.base import Lookup, Offer
from codex.sources.plans.layout import agent_number, is_archived, plan_number, split_name


class Identity(NamedTuple):
    id: str
    duplicate_of: str | None = None


def plan_offer(folder: str) -> Offer:
    return Offer(_plan_key(split_name(folder).digits), folder)


def agent_offer(folder: str, file: str) -> Offer:
    return Offer(_agent_key(folder, split_name(file).digits), file)


def member_id(kind: str, plan_id: str, number: str) -> str:
    """The id of an `agent` or a `feature` of a plan."""
    return f"{kind}:{plan_id.removeprefix('plan:')}#{number}"


def share_out(wanted: str, suffixes: Sequence[str]) -> list[Identity]:
    """The first rival gets the id. Each other gets `@` and its suffix, or else its position."""
    identities = {wanted: Identity(wanted)}
    for position, suffix in enumerate(suffixes[1:], 2):
        spare = f"{wanted}@{suffix or position}"
        while spare in identities:
            spare += f"-{position}"
        identities[spare] = Identity(spare, wanted)
    return list(identities.values())


class Names:
    """Who holds each number in the workspace."""

    def __init__(self, lookup: Lookup, plans: str) -> None:
        self._lookup = lookup
        self._plans = plans

    def folders(self, digits: str) -> list[str]:
        """The plan folders with this number: active ones first, then by path."""
        offered = self._lookup.offered(_plan_key(digits))
        return sorted(offered, key=lambda folder: is_archived(folder, self._plans))

    def agent_files(self, folder: str, digits: str) -> Sequence[str]:
        return self._lookup.offered(_agent_key(folder, digits))

    def plan(self, folder: str) -> Identity:
        digits = split_name(folder).digits
        return _identity(f"plan:{plan_number(digits)}", folder, self.folders(digits))

    def agent(self, folder: str, file: str) -> Identity:
        digits = split_name(file).digits
        wanted = member_id("agent", self.plan(folder).id, agent_number(digits))
        return _identity(wanted, file, self.agent_files(folder, digits))


def _identity(wanted: str, path: str, rivals: Sequence[str]) -> Identity:
    if path not in rivals[1:]:
        return Identity(wanted)
    return share_out(wanted, [split_name(rival).rest for rival in rivals])[rivals.index(path)]


def _plan_key(digits: str) -> str:
    return f"plan {plan_number(digits)}"


def _agent_key(folder: str, digits: str) -> str:
    return f"agent {agent_number(digits)} of {folder}"
