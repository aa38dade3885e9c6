"""The failures that a user can act on. Any other exception is a bug in codex."""


class CodexError(Exception):
    """A failure whose message names the cause and, where there is one, the cure."""

    code = "error"
    exit_code = 2


class UsageError(CodexError):
    """A request that cannot be carried out as it was put."""

    code = "usage"


class NotFoundError(CodexError):
    """An id, path or name that the workspace does not have."""

    code = "not_found"


class InputError(CodexError):
    """A file that cannot be read."""

    code = "bad_input"

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        return located(self.cause, self.file, self.line)


class OwnershipError(CodexError):
    """Another checkout writes this project."""

    code = "not_owner"


class DatabaseError(CodexError):
    """Neo4j cannot be started, reached or used."""

    code = "database_unavailable"
    exit_code = 3


def located(message: str, file: str | None, line: int | None) -> str:
    """Put the place before a message, in the form that editors can follow."""
    if file is None:
        return message if line is None else f"line {line}: {message}"
    return f"{file}: {message}" if line is None else f"{file}:{line}: {message}"
