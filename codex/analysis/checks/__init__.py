"""Checks: each is a Cypher file, ours or the user's, whose rows are conflicts."""

from codex.analysis.checks.accepting import Recorded, ack, baseline, withdraw_acks
from codex.analysis.checks.conflict import Conflict, Severity
from codex.analysis.checks.run import CheckResult, check

__all__ = [
    "CheckResult",
    "Conflict",
    "Recorded",
    "Severity",
    "ack",
    "baseline",
    "check",
    "withdraw_acks",
]
