"""Links that a language model proposes. Nothing here runs unless it is asked for."""

from codex.chat.enrich.proposing import DEFAULT_LIMIT, Enrichment, Rejection, propose
from codex.chat.enrich.records import Proposal
from codex.chat.enrich.reviewing import Proposals, proposals, withdraw, withdraw_all

__all__ = [
    "DEFAULT_LIMIT",
    "Enrichment",
    "Proposal",
    "Proposals",
    "Rejection",
    "proposals",
    "propose",
    "withdraw",
    "withdraw_all",
]
