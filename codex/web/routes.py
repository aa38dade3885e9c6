"""The page's JSON routes. Each calls the library off the event loop."""

from typing import Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from codex.analysis.subgraph import with_own_ids
from codex.chat.conversations import pin_conversation_graph
from codex.errors import NotFoundError
from codex.operations import graphs, operations
from codex.operations._declaration import Operation
from codex.sources.graphs.document import as_graph
from codex.sources.graphs.named import add_graph
from codex.sources.graphs.pin import pinned
from codex.support.answer import Answer
from codex.web import chat
from codex.web.envelope import arguments, body, parameters, success
from codex.web.live import Live
from codex.web.views import VIEWS, Question


class _Pin(Struct, forbid_unknown_fields=True):
    name: str | None = None
    conversation: str | None = None
    number: int | None = None


class _Saving(Struct):
    name: str
    graph: dict[str, Any]
    title: str | None = None


def routes() -> list[Route]:
    return [
        Route("/api/workspace", _workspace),
        Route("/api/views/{kind}", _view),
        *(_route(each) for each in operations() if each.effect == "reads"),
        Route("/api/graphs", _graphs),
        Route("/api/graphs", _save, methods=["POST"]),
        Route("/api/pin", _pin, methods=["PUT"]),
        Route("/api/chat", chat.read),
        Route("/api/chat", chat.send, methods=["POST"]),
    ]


def _route(operation: Operation[..., Any]) -> Route:
    def respond(request: Request) -> Response:
        return success(operation.perform(Live.of(request).call(), arguments(request, operation)))

    return Route(f"/api/{operation.tool}", respond)


def _workspace(request: Request) -> Response:
    settings = Live.of(request).settings
    found = {"name": settings.root.name, "project": settings.project, "pinned": pinned(settings)}
    return success(Answer(found))


def _view(request: Request) -> Response:
    kind = request.path_params["kind"]
    if kind not in VIEWS:
        raise NotFoundError(f"there is no view `{kind}`; there are: {', '.join(VIEWS)}")
    return success(VIEWS[kind](Live.of(request).call(), parameters(request, Question)))


def _graphs(request: Request) -> Response:
    return success(graphs.list_graphs(Live.of(request).call()))


async def _save(request: Request) -> Response:
    given = await body(request, _Saving)

    def save() -> Answer[Any]:
        settings, graph = Live.of(request).settings, with_own_ids(as_graph(given.graph))
        note = "saved from the page"
        return add_graph(settings, given.name, graph, title=given.title, note=note, replace=True)

    return success(await run_in_threadpool(save))


async def _pin(request: Request) -> Response:
    given = await body(request, _Pin)

    def move() -> Answer[Any]:
        call = Live.of(request).call()
        if given.conversation:
            return pin_conversation_graph(call.settings, given.conversation, given.number)
        return graphs.move_pin(call, given.name)

    return success(await run_in_threadpool(move))
