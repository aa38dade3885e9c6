"""Lets a question that needs no symbols go ahead of their first reading."""

from codex.sync.ledger import Ledger
from codex.sync.scan import Scan


def settle_waiting(scan: Scan, ledger: Ledger, hurried: bool) -> int:
    """Take what may wait out of `scan.changed`, put in what has waited, and count the former.

    The ledger keeps a waiting source with its stats, but with neither a reading nor a fault.
    """
    changed = {found.state[:2]: found for found in scan.changed}
    never_read = (*ledger.never_read(), *(key for key in changed if key not in ledger.sources))
    unread = {key: scan.sources[key] for key in never_read if key in scan.sources}
    waiting = [
        (name, source.name)
        for name, loader in (scan.loaders.items() if hurried and unread else ())
        for source in loader.may_wait([unread[key].source for key in unread if key[0] == name])
    ]
    changed |= unread
    ledger.save_sources(changed.pop(key).state for key in waiting)
    scan.changed = list(changed.values())
    scan.touched = [found for found in scan.touched if found.state[:2] not in changed]
    return len(waiting)
