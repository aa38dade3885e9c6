"""What can go wrong while exploring."""

from codex.errors import CodexError


class StateError(CodexError):
    """A move that the state of a path or exploration does not allow."""

    code = "illegal_move"


class RemoteError(CodexError):
    """The facility could not be reached, or stopped answering."""

    code = "remote_failure"
