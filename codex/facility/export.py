"""One facility as records, straight from its files."""

from collections.abc import Iterator

from codex.facility.sites import find_site
from codex.loaders.facility.graph import records
from codex.loaders.facility.knowledge import read_knowledge
from codex.model.records import Record
from codex.settings import Settings


def facility_records(settings: Settings, facility_id: str) -> Iterator[Record]:
    """Stream one record for each entity and relationship, with both ends of every relationship.

    An unknown facility, or a damaged configuration or record, raises before the first record.
    """
    return records(read_knowledge(find_site(settings, facility_id)))
