"""Chat's view of the approvals, which it shares with `codex trust`."""

from codex.settings import Settings, approvals


def is_approved(settings: Settings, action: str) -> bool:
    return approvals.is_approved(settings.root, action)


def approve(settings: Settings, action: str) -> None:
    approvals.approve(settings.root, action)
