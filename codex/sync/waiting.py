"""Lets a question that needs no symbols go ahead of their first reading and writing."""

import msgspec

from codex.sync.ledger import Ledger, SourceKey
from codex.sync.scan import Scan

_FACT = "waiting"


class Waiting:
    """The sources whose linked claims are kept out of the graph, and those that were until now.

    The ledger keeps one that is not even read with its stats, but with no reading and no fault.
    """

    def __init__(self, scan: Scan, ledger: Ledger, hurried: bool, is_graph_empty: bool) -> None:
        """Takes what need not be read out of `scan.changed`, and puts in what now must be."""
        changed = {found.state[:2]: found for found in scan.changed}
        never_read = (*ledger.never_read(), *(key for key in changed if key not in ledger.sources))
        unread = {key: scan.sources[key] for key in never_read if key in scan.sources}
        before = msgspec.json.decode(ledger.fact(_FACT, b"[]"), type=set[SourceKey])
        self.held = before & scan.sources.keys() if hurried else set()
        changed |= unread
        unwritten = scan.sources if is_graph_empty else unread
        for name, loader in scan.loaders.items() if hurried and unwritten else ():
            own = [found.source for key, found in unwritten.items() if key[0] == name]
            waiting = [(name, source.name) for source in loader.may_wait(own)]
            self.held.update(waiting)
            if (left := [key for key in waiting if key in unread]) and not loader.is_consulted():
                ledger.save_sources(changed.pop(key).state for key in left)
        self.released = (before - self.held) & scan.sources.keys()
        if self.held != before:
            ledger.set_fact(_FACT, msgspec.json.encode(self.held))
        scan.changed = list(changed.values())
        scan.touched = [found for found in scan.touched if found.state[:2] not in changed]
