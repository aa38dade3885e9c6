"""Plans: numbered folders, each with a plan file, task files and side documents."""

from collections.abc import Iterable, Iterator
from weakref import WeakKeyDictionary

from codex.errors import InputError
from codex.model.generated import make
from codex.sources.base import BaseLoader, Draft, Linked, Lookup, Parsed, Source
from codex.sources.listing import Listing
from codex.sources.plans import layout
from codex.sources.plans.naming import Names, plan_offer

_LAYOUTS: WeakKeyDictionary[Listing, layout.Layout] = WeakKeyDictionary()


def _layout_of(listing: Listing, plans: str) -> layout.Layout:
    """Worked out once for both loaders, since every command pays for it."""
    if listing not in _LAYOUTS:
        _LAYOUTS[listing] = layout.lay_out(listing.under(plans), plans)
    return _LAYOUTS[listing]


class PlanFolders(BaseLoader):
    """A folder's name makes a plan, so a missing or broken plan file cannot move its number."""

    name = "plan-folders"
    precedence = 60

    def find(self, listing: Listing) -> Iterable[Source]:
        found = _layout_of(listing, self.settings.paths.plans)
        cause = (
            "is not read as a task: those are named `NNN-name.md`, directly in a plan's `agents/`"
        )
        listing.skipped += (InputError(cause, file) for file in found.strays)
        return (Source(f"{each}/", ()) for each in found.folders)

    def parse(self, source: Source) -> Iterable[Parsed]:
        folder = source.name.removesuffix("/")
        return plan_offer(folder), Draft(folder)

    def link(self, source: Source, draft: str, lookup: Lookup) -> Iterator[Linked]:
        plans = self.settings.paths.plans
        identity = Names(lookup, plans).plan(draft)
        yield make.plan(
            identity.id,
            name=layout.last_part(draft),
            number=layout.plan_number(layout.split_name(draft).digits),
            folder=draft,
            path=draft,
            archived=layout.is_archived(draft, plans),
            duplicate_of=identity.duplicate_of,
        )


class PlanFiles(BaseLoader):
    """Plan files and task files."""

    name = "plans"
    version = 4
    precedence = 70
    consults = ("plan-folders", "plans")

    def find(self, listing: Listing) -> Iterable[Source]:
        found = _layout_of(listing, self.settings.paths.plans)
        return map(Source.of, found.plan_files + found.agent_files)

    def parse(self, source: Source) -> Iterable[Parsed]:
        from codex.sources.markdown_file import read_markdown
        from codex.sources.plans.parsing import parse_agent, parse_plan

        parse = parse_agent if layout.holds_agents(layout.parent(source.name)) else parse_plan
        return parse(read_markdown(self.settings.root, source.name), source.name)

    def link(self, source: Source, draft: object, lookup: Lookup) -> Iterable[Linked]:
        from codex.sources.plans.linking import link_document

        return link_document(source.name, draft, lookup, self.settings.paths.plans)


LOADERS = (PlanFolders, PlanFiles)
