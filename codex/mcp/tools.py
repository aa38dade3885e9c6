"""Makes a tool of each operation that declares an effect."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import Field

from codex.mcp.answers import PRESENTERS, TOOL_DEFAULTS, TOOL_NEEDS
from codex.mcp.results import explaining, result
from codex.operations import operations
from codex.operations._call import Call
from codex.operations._declaration import Operation, Parameter
from codex.session import Session
from codex.sources.facilities.exploring.consent import require_trust
from codex.sources.facilities.exploring.sites import find_site

_HINTS = {
    "reads": ToolAnnotations(read_only_hint=True, open_world_hint=False),
    "records": ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False),
    "visits": ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=True),
}


def add_tools(server: MCPServer, session: Session) -> None:
    for operation in operations():
        if operation.effect:
            server.add_tool(
                explaining(_tool(operation, session)),
                name=operation.tool,
                description=" ".join(f"{operation.help} {operation.advice}".split()),
                annotations=_HINTS[operation.effect],
            )


def _tool(operation: Operation[..., Any], session: Session) -> Callable[..., CallToolResult]:
    offered = operation.remote_parameters

    def tool(**arguments: Any) -> CallToolResult:
        call = Call.within(session)
        values = {offered[name].name: value for name, value in arguments.items()}
        if operation.effect == "visits":
            require_trust(find_site(call.settings, values["facility"]))
        if present := PRESENTERS.get(operation):
            return present(call, values)
        return result(operation.perform(call, values))

    declared = [_for_the_sdk(operation, name, each) for name, each in offered.items()]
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
