"""What a model may do at a facility, where it would act with the user's keys."""

import hashlib
import os
from contextlib import suppress

from codex.settings import CONFIG_FILE
from codex.settings.boundary import Request, UntrustedError
from codex.sources.facilities.config import read_config
from codex.sources.facilities.layout import Site


def exploring(site: Site) -> str:
    """Names all that the workspace's files decide of where a probe goes and what it runs."""
    config = read_config(site)
    where = f"over SSH to {config.ssh_host!r}" if config.ssh_host else "on this machine"
    if config.ssh_host and site.options.ssh_config:
        where += f" with the settings in {site.options.ssh_config!r}"
    commands = f", running {config.setup_commands!r}" if config.setup_commands else ""
    return f"let the model probe and scan the facility {site.stem!r} {where}{commands}"


def requests_to_visit(site: Site) -> list[Request]:
    """What the files that git tracks have decided about a visit."""
    root, boundary = site.settings.root, site.settings.boundary
    found = [Request(root / (site.config_file or site.folder_name), exploring(site))]
    if (name := site.options.ssh_config) and read_config(site).ssh_host:
        found.append(Request(root / CONFIG_FILE, exploring(site)))
        file = root / os.path.expanduser(name)
        with suppress(OSError):
            if file.is_file():  # It can name commands, so a yes covers one content.
                with file.open("rb") as stream:
                    digest = hashlib.file_digest(stream, "sha256").hexdigest()[:32]
                action = f"let ssh obey {name!r} and run any command in it (SHA-256 {digest})"
                found.append(Request(file, action))
    return [request for request in found if boundary.came_with_clone(request.origin)]


def require_trust(site: Site) -> None:
    """For a visit that the user did not type."""
    boundary = site.settings.boundary
    for request in requests_to_visit(site):
        # What is kept from before is not recorded, since chat always asked and shares the record.
        if not (boundary.allows(request, inherit=False) or boundary.predates_trust(request.origin)):
            raise UntrustedError(request, site.settings.root)
