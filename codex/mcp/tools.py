"""Makes a tool of each operation that declares an effect."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from codex.mcp.answers import NOT_IN_CHAT, PRESENTERS, TOOL_DEFAULTS, TOOL_NEEDS, WITH_GRAPHS
from codex.mcp.results import Reply, explaining, result
from codex.operations import operations
from codex.operations._call import Call
from codex.operations._declaration import About, Operation, Parameter

if TYPE_CHECKING:
    from codex.session import Session

_HINTS = {
    "reads": ToolAnnotations(read_only_hint=True, open_world_hint=False),
    "records": ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False),
    "visits": ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=True),
}
_ATTACH = About("Attach the result as a graph. By default, only if it is small.")
_WITH_GRAPH = Parameter("with_graph", bool | None, None, False, False, _ATTACH)


def add_tools(server: MCPServer, session: "Session", for_chat: bool) -> None:
    for operation in operations():
        if operation.effect and not (for_chat and operation in NOT_IN_CHAT):
            server.add_tool(
                explaining(_tool(operation, session, for_chat)),
                name=operation.tool,
                description=" ".join(f"{operation.help} {operation.advice}".split()),
                annotations=_HINTS[operation.effect],
            )


def _tool(
    operation: Operation[..., Any], session: "Session", for_chat: bool
) -> Callable[..., CallToolResult]:
    offered = operation.remote_parameters

    def tool(with_graph: bool | None = None, **arguments: Any) -> CallToolResult:
        call = Call.within(session)
        if operation.effect == "reads":  # Its graph is a second question.
            call.session = call.session.syncing_once()
        values = {offered[name].name: value for name, value in arguments.items()}
        if "holder" not in values:
            call.renew_claims()
        if operation.effect == "visits":
            from codex.sources.facilities.exploring.consent import require_trust
            from codex.sources.facilities.exploring.sites import find_site

            require_trust(find_site(call.settings, values["facility"]))
        present = PRESENTERS.get(operation)
        reply = present(call, values) if present else Reply(operation.perform(call, values))
        return result(reply, with_graph, for_chat)

    declared = [_for_the_sdk(operation, name, each) for name, each in offered.items()]
    if operation in WITH_GRAPHS and not for_chat:
        declared.append(_for_the_sdk(operation, _WITH_GRAPH.name, _WITH_GRAPH))
    tool.__signature__ = inspect.Signature(declared, return_annotation=CallToolResult)  # type: ignore[attr-defined]
    tool.__name__ = operation.tool or ""
    return tool


def _for_the_sdk(
    operation: Operation[..., Any], name: str, parameter: Parameter
) -> inspect.Parameter:
    about, kind = parameter.about, parameter.plain_type
    default = parameter.default
    if parameter.many:
        kind, default = list[kind], inspect.Parameter.empty if parameter.required else None  # type: ignore[valid-type]
    default = TOOL_DEFAULTS.get((operation, name), default)
    if name in TOOL_NEEDS:
        default = inspect.Parameter.empty
    elif default is None or parameter.optional:
        kind |= None
    field = Field(description=about.help or None, ge=about.least, le=about.most)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, field]
    )
