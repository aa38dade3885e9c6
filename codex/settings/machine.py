"""What tells this machine from others, since macOS changes the host name with the network."""

import os
from contextlib import suppress

from codex.settings.approvals import user_folder
from codex.support.disk import replace_file

_FILE = "machine-1"  # The number is the format's version.


def machine_id() -> str:
    """Random, and made at first use. Empty where the user's folder cannot be written."""
    file = user_folder() / _FILE
    with suppress(OSError):
        if not file.exists():
            replace_file(file, os.urandom(16).hex())
        return file.read_bytes().decode(errors="replace")
    return ""
