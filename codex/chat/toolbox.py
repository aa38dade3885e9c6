"""The MCP servers of a chat. The SDK is asynchronous, so its clients have their own thread."""

import os
import re
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import anyio
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client, types
from mcp.client.oauth import BearerAuth
from mcp.shared.exceptions import ConnectionClosedError
from pydantic import RootModel

from codex.chat.llm import Tool, ToolCall
from codex.chat.llm.approval import is_approved
from codex.chat.llm.stopping import Stop
from codex.chat.results import Outcome, read_result
from codex.chat.setup import OWN_SERVER, action_of, chat_table, refusal_to_explore
from codex.settings import CONFIG_FILE, Settings
from codex.support.disk import ignored_folder

T = TypeVar("T")

_START_SECONDS = 30.0
_RETRY_SECONDS = 60.0
_MAX_TOOL_PAGES = 20
# The SDK's own result model drops the `artifacts` list that some servers return.
_WholeResult = RootModel[dict[str, Any]]


@dataclass(frozen=True)
class Offered:
    """A tool under the name that the model knows it by."""

    tool: Tool
    server: str
    name_there: str
    explores: bool
    """It is codex's own, and needs the user's approval of the facility that it names."""


@dataclass(frozen=True)
class _Connection:
    client: Client
    tools: list[types.Tool]
    stack: ExitStack


class Toolbox:
    """Starts a server when it is first needed, and keeps it until `close`."""

    def __init__(self, settings: Settings, own_server: Any) -> None:
        self._settings = settings
        self._table = chat_table(settings)
        self._own_server = own_server
        self._lock = threading.RLock()
        self._stack = ExitStack()
        self._portal: BlockingPortal | None = None
        self._connections: dict[str, _Connection] = {}
        self._failures: dict[str, tuple[float, str]] = {}

    def offer(self, blocked: Collection[str]) -> tuple[dict[str, Offered], list[str]]:
        """The tools in a stable order, and why any server is missing."""
        offered: dict[str, Offered] = {}
        notices = []
        own = [] if self._own_server is None else [OWN_SERVER]
        for server in (name for name in (*own, *self._table.servers) if name not in blocked):
            connection = self._connection(server)
            if isinstance(connection, str):
                notices.append(f"the tools of `{server}` are not available: {connection}")
                continue
            for tool in sorted(connection.tools, key=lambda tool: tool.name):
                if f"{server}.{tool.name}" not in blocked:
                    name = _unique_name(server, tool.name, offered)
                    schema = {"properties": {}, **tool.input_schema}
                    described = Tool(name, tool.description or tool.name, schema)
                    explores = server == OWN_SERVER and _explores(tool)
                    offered[name] = Offered(described, server, tool.name, explores)
        return offered, notices + [
            f"`{name}` blocks nothing: give a server's name, or SERVER.TOOL"
            for name in sorted(blocked)
            if not self._may_exist(name)
        ]

    def call(self, call: ToolCall, offered: dict[str, Offered], stop: Stop) -> Outcome:
        """A failure is an outcome too: the model is told, and may try something else."""
        if (target := offered.get(call.name)) is None:
            return Outcome(f"There is no tool called {call.name}.", is_error=True)
        if (arguments := call.parsed()) is None:
            return Outcome("The arguments were not a JSON object.", is_error=True)
        facility = arguments.get("facility")
        if target.explores and (cause := refusal_to_explore(self._settings, facility)):
            refusal = f"{call.name} was not run: {cause}"
            return Outcome(refusal, is_error=True, faults=(refusal,))
        connection = self._connection(target.server)
        if isinstance(connection, str):
            return Outcome(f"The tool's server is not available: {connection}", is_error=True)
        params = types.CallToolRequestParams(name=target.name_there, arguments=arguments)
        request, seconds = types.CallToolRequest(params=params), self._table.tool_timeout
        try:
            result = self._run(
                lambda: connection.client.session.send_request(request, _WholeResult, seconds), stop
            ).root
        except Exception as error:  # Another program's failure can take any form.
            if isinstance(error, ConnectionClosedError):
                self._disconnect(target.server)
            return Outcome(f"The tool failed: {_cause(error)}", is_error=True)
        if result.get("resultType") == "input_required":
            return Outcome("The tool asked for input, which this chat cannot give.", is_error=True)
        return read_result(call.name, result, ours=target.server == OWN_SERVER)

    def close(self) -> None:
        with self._lock:
            for server in list(self._connections):
                self._disconnect(server)
            if self._portal:
                self._portal.call(self._portal.stop, True)
            self._stack.close()
            self._portal = None

    def _may_exist(self, name: str) -> bool:
        server, _, tool = name.partition(".")
        if tool and (connection := self._connections.get(server)):
            return any(each.name == tool for each in connection.tools)
        return server == OWN_SERVER or server in self._table.servers

    def _connection(self, server: str) -> _Connection | str:
        """The connection, or why there is none."""
        with self._lock:
            if server in self._connections:
                return self._connections[server]
            if server != OWN_SERVER:
                action = action_of(self._table.servers[server])
                if not is_approved(self._settings, action):
                    return (
                        f"{CONFIG_FILE} asks to {action}. To allow it, run `codex chat --approve`"
                    )
            retry_at, cause = self._failures.get(server, (0.0, ""))
            if time.monotonic() < retry_at:
                return cause
            stack = ExitStack()
            try:
                opening = self._started_portal().wrap_async_context_manager(self._open(server))
                client, tools = stack.enter_context(opening)
            except Exception as error:
                cause = _cause(error)
                if self._log(server).exists() and self._log(server).stat().st_size:
                    cause += f". See {self._settings.relative(self._log(server))}"
                self._failures[server] = (time.monotonic() + _RETRY_SECONDS, cause)
                return cause
            self._connections[server] = _Connection(client, tools, stack)
            return self._connections[server]

    def _disconnect(self, server: str) -> None:
        with self._lock, suppress(Exception):  # A server that has died cannot say goodbye.
            self._connections.pop(server).stack.close()

    @asynccontextmanager
    async def _open(self, server: str) -> AsyncIterator[tuple[Client, list[types.Tool]]]:
        limit = anyio.current_time() + min(_START_SECONDS, self._table.tool_timeout)
        with anyio.CancelScope(deadline=limit) as starting:
            async with AsyncExitStack() as stack:
                client = await stack.enter_async_context(self._client(server, stack))
                tools, cursor = [], None
                for _ in range(_MAX_TOOL_PAGES):
                    page = await client.list_tools(cursor=cursor)
                    tools += page.tools
                    if not (cursor := page.next_cursor):
                        break
                starting.deadline = float("inf")
                yield client, tools
        if starting.cancelled_caught:
            raise TimeoutError("it did not answer in time")

    def _client(self, server: str, stack: AsyncExitStack) -> Client:
        if server == OWN_SERVER:
            return Client(self._own_server)
        table = self._table.servers[server]
        if table.url:
            auth = BearerAuth(_variable(table.token_env)) if table.token_env else None
            return Client(table.url, auth=auth, keep_open_on_network_error=True)
        program = StdioServerParameters(
            command=table.command or "",
            args=list(table.args),
            env={name: _variable(name) for name in table.env},
            cwd=self._settings.root,
        )
        self._log(server).parent.mkdir(exist_ok=True)
        return Client(stdio_client(program, stack.enter_context(self._log(server).open("w"))))

    def _log(self, server: str) -> Path:
        return ignored_folder(self._settings.state_folder) / "chat" / f"{server}.log"

    def _started_portal(self) -> BlockingPortal:
        with self._lock:
            self._portal = self._portal or self._stack.enter_context(start_blocking_portal())
            return self._portal

    def _run(self, work: Callable[[], Awaitable[T]], stop: Stop) -> T:
        stop.check()
        future = self._started_portal().start_task_soon(work)
        stop.then(future.cancel)
        return future.result()


def _variable(name: str) -> str:
    if not os.environ.get(name):
        raise ValueError(f"{name} is not set")
    return os.environ[name]


def _explores(tool: types.Tool) -> bool:
    """It reaches another machine, or takes a lease that is of no use without doing so."""
    visits = bool(tool.annotations and tool.annotations.open_world_hint)
    return visits or tool.name == "facility_explore"


def _unique_name(server: str, tool: str, taken: Collection[str]) -> str:
    """Both protocols allow 64 letters, digits, `_` and `-`."""
    wanted = re.sub(r"[^A-Za-z0-9_-]", "_", tool if server == OWN_SERVER else f"{server}__{tool}")
    name, number = wanted[:64], 1
    while name in taken:
        number += 1
        name = f"{wanted[:58]}_{number}"
    return name


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error)[:500] or type(error).__name__
