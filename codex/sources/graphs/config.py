"""`[chat]` in `codex.toml`."""

from typing import Annotated

from msgspec import Meta

from codex.settings import Table

_ServerName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,30}$")]


class ServerTable(Table, frozen=True):
    """`[chat.servers.NAME]`: a program to start, or an address."""

    command: str | None = None
    args: tuple[str, ...] = ()
    env: tuple[str, ...] = ()
    """The names of the environment variables that the program is given."""
    url: str | None = None
    token_env: str | None = None

    def __post_init__(self) -> None:
        if bool(self.command) == bool(self.url):
            raise ValueError("a server needs either `command` or `url`")


class ChatTable(Table, frozen=True):
    context_budget: Annotated[int, Meta(gt=0)] = 16_000
    max_steps: Annotated[int, Meta(gt=0)] = 12
    tool_timeout: Annotated[float, Meta(gt=0, le=86_400)] = 120.0
    blocked: tuple[str, ...] = ()
    servers: dict[_ServerName, ServerTable] = {}  # noqa: RUF012  msgspec copies an empty default.
