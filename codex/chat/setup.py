"""What chat has to work with, and what still needs the user's yes. Nothing here calls out."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from codex.chat.llm import NoModelError, connect
from codex.chat.llm.approval import is_approved
from codex.chat.llm.config import checked_url, endpoint
from codex.errors import CodexError, UsageError
from codex.settings import Settings
from codex.sources.facilities.exploring.consent import exploring
from codex.sources.facilities.exploring.sites import find_site
from codex.sources.facilities.layout import sites
from codex.sources.graphs.config import ChatTable, ServerTable
from codex.sources.listing import Listing
from codex.support.answer import Answer

OWN_SERVER = "codex"


@dataclass(frozen=True)
class ToolServerStatus:
    name: str
    blocked: bool
    approved: bool


@dataclass(frozen=True)
class ChatStatus:
    ready: bool
    model: str | None
    problem: str | None
    """Why it is not ready, and what to do about it."""
    servers: list[ToolServerStatus]


def chat_status(settings: Settings) -> Answer[ChatStatus]:
    model = problem = None
    try:
        model = connect(settings).name
    except CodexError as error:
        problem = str(error)
    table = chat_table(settings)
    servers = [ToolServerStatus(OWN_SERVER, OWN_SERVER in table.blocked, approved=True)]
    servers += [
        ToolServerStatus(name, name in table.blocked, is_approved(settings, action_of(server)))
        for name, server in table.servers.items()
    ]
    return Answer(ChatStatus(problem is None, model, problem, servers))


def chat_table(settings: Settings) -> ChatTable:
    table = settings.table("chat", ChatTable)
    if OWN_SERVER in table.servers:
        raise UsageError(
            f"[chat.servers.{OWN_SERVER}] has the name of codex's own tools: rename it"
        )
    return table


def awaiting_approval(
    settings: Settings, visiting: Iterable[str], blocked: Iterable[str] = ()
) -> list[str]:
    """What the workspace asks for and the user has not allowed. `llm.approval.approve` does.

    `visiting` names codex's own tools that reach a facility.
    """
    table = chat_table(settings)
    try:
        actions = [endpoint(settings).needs_approval]
    except NoModelError:
        actions = []
    off = {*table.blocked, *blocked}
    actions += [action_of(server) for name, server in table.servers.items() if name not in off]
    if OWN_SERVER not in off and not off >= {f"{OWN_SERVER}.{tool}" for tool in visiting}:
        for site in sites(settings, Listing(settings)):
            with suppress(CodexError):  # Nothing can explore a facility that cannot be read.
                actions.append(exploring(site))
    return [action for action in actions if action and not is_approved(settings, action)]


def refusal_to_explore(settings: Settings, facility: object) -> str | None:
    """Why the model may not explore this facility, which it would do with the user's keys."""
    try:
        action = exploring(find_site(settings, str(facility)))
    except CodexError as error:
        return str(error)
    if is_approved(settings, action):
        return None
    cure = "run `codex trust` or `codex chat --approve`"
    return f"it needs the user's approval to {action}. To allow it, {cure}"


def action_of(server: ServerTable) -> str:
    if server.url:
        token = f" and the token in {server.token_env}" if server.token_env else ""
        return f"send tool calls{token} to {checked_url(server.url)}"
    variables = f" with the variables {shlex.join(server.env)}" if server.env else ""
    # Quoted as a literal, so that a line break in it cannot hide what follows.
    return f"run {shlex.join([server.command or '', *server.args])!r}{variables}"
