"""The work on branches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from codex.operations._call import Call
from codex.operations._declaration import operation
from codex.operations._parameters import Refs, Sync, several
from codex.support.answer import Answer

if TYPE_CHECKING:
    from codex.analysis.branches import BranchList


@operation("branches", effect="reads")
def branches(call: Call, *, branch: Refs = (), sync: Sync = True) -> Answer[BranchList]:
    """List the branches at work, with their files and tasks, and an order to merge them in."""
    from codex.analysis import branches

    return branches.list_branches(branches.also_seeing(call.session, several(branch)), sync=sync)
