"""One graph of plans, code and facility notes.

    with codex.open("path/to/workspace") as ws:
        conflicts = ws.check().data.conflicts

The names in `__all__`, whatever they return, and `codex.plugins` are public. The rest may change.
"""

# Every command imports this module, so it imports nothing, not even `typing`.
TYPE_CHECKING = False

__all__ = [
    "CodexError",
    "DatabaseError",
    "InputError",
    "NotFoundError",
    "OwnershipError",
    "Result",
    "UsageError",
    "Workspace",
    "init",
    "open",
]

if TYPE_CHECKING:
    from codex.api.result import Result
    from codex.api.workspace import Workspace, init, open
    from codex.errors import (
        CodexError,
        DatabaseError,
        InputError,
        NotFoundError,
        OwnershipError,
        UsageError,
    )
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'codex' has no attribute {name!r}")
        from importlib import import_module

        module = "codex.errors" if name.endswith("Error") else "codex.api.workspace"
        return getattr(import_module(module), name)

    def __dir__():
        return [*globals(), *__all__]
