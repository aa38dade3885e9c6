"""From the name that a user gives to a facility's files."""

from contextlib import suppress

from codex.errors import InputError, NotFoundError
from codex.settings import Settings
from codex.sources.facilities.config import read_config
from codex.sources.facilities.layout import Site, sites
from codex.sources.listing import Listing


def find_site(settings: Settings, facility_id: str) -> Site:
    """The facility with this file name, or else with this `facility:` key, in any case."""
    listing = Listing(settings)
    known = sites(settings, listing)
    if listing.faults:
        raise listing.faults[0]
    wanted = facility_id.removeprefix("facility:")
    for site in sorted(known, key=lambda site: site.stem != wanted):
        if site.stem.lower() == wanted.lower():
            return site
    for site in known:
        with suppress(InputError):
            if read_config(site).id.lower() == wanted.lower():
                return site
    names = ", ".join(site.stem for site in known)
    hint = (
        f"there are: {names}" if known else f"describe one in {settings.paths.facilities}/ID.yaml"
    )
    raise NotFoundError(f"there is no facility `{facility_id}`; {hint}")
