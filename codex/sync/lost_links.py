"""What would still link to some files or definitions, had they not been deleted."""

from collections import defaultdict
from collections.abc import Iterable

from codex.model.ids import file_id
from codex.model.records import Record
from codex.settings import Settings
from codex.sources.base import Offer, Source
from codex.sources.registry import loaders_for
from codex.support.progress import SILENT
from codex.sync.claims import Claims
from codex.sync.ledger import Ledger
from codex.sync.lookups import Directory, RecordingLookup
from codex.sync.workspace_lock import with_ledger


def links_to_deleted(
    settings: Settings, paths: list[str], symbols: Iterable[str] = (), offers: Iterable[Offer] = ()
) -> list[Record]:
    """Link again, as if `paths` were there, the sources that looked for them. Nothing is kept.

    The same goes for the ids of `symbols`, given the `offers` that their files once made.
    """
    targets = {*map(file_id, paths), *symbols}
    loaders = {loader.name: loader for loader in loaders_for(settings)}

    def relink(ledger: Ledger) -> list[Record]:
        claims = Claims(ledger, withhold_private=False)
        former = defaultdict(list)
        for offer in offers:
            if offer.value not in claims.offered(offer.key):
                former[offer.key].append(offer.value)
        keys = {key for path in paths for key in Directory.keys_of(path)}
        askers = claims.askers(keys | Directory([], claims.offered).changed_keys([], former))
        if not askers:
            return []
        directory = Directory(
            sorted({*ledger.files(), *paths}),
            lambda key: (*claims.offered(key), *former.get(key, ())),
        )
        return [
            item
            for state in ledger.sources.values()
            if state.linked in askers and state.loader in loaders and not state.link_fault
            for draft in claims.drafts(state.parsed)
            for item in loaders[state.loader].link(
                Source.of(state.name), draft, RecordingLookup(directory)
            )
            if isinstance(item, dict) and item.get("target") in targets
        ]

    return with_ledger(settings, SILENT, relink)
