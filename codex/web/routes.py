"""The page's JSON routes. Each calls the library off the event loop."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from codex.analysis.subgraph import with_own_ids
from codex.chat.conversations import pin_conversation_graph
from codex.errors import NotFoundError, UsageError
from codex.operations import graphs, operations
from codex.operations._declaration import Operation
from codex.sources.graphs.document import as_graph, parse_json, title_of
from codex.sources.graphs.loader import PAGE_NOTE, is_view
from codex.sources.graphs.named import add_graph
from codex.sources.graphs.pin import pinned
from codex.support.answer import Answer
from codex.support.text import decode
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
    view: Annotated[str, Meta(pattern="^[a-z0-9]{1,20}$")] | None = None
    """The page's digest of the view that it saves."""


class _Named(Struct):
    name: str


class _Upload(_Named):
    file: str
    content: bytes


def routes() -> list[Route]:
    return [
        Route("/api/workspace", _workspace),
        Route("/api/views/{kind}", _view),
        *(_route(each) for each in operations() if each.effect == "reads"),
        Route("/api/graphs", _graphs),
        Route("/api/graphs", _save, methods=["POST"]),
        Route("/api/graphs", _upload, methods=["PATCH"]),
        Route("/api/graphs", _remove, methods=["DELETE"]),
        Route("/api/pin", _carried),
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
    call = Live.of(request).call()
    call.session = call.session.syncing_once()
    return success(VIEWS[kind](call, parameters(request, Question)))


def _graphs(request: Request) -> Response:
    return success(graphs.list_graphs(Live.of(request).call()))


async def _save(request: Request) -> Response:
    given = await body(request, _Saving)

    def save() -> Answer[Any]:
        settings, graph = Live.of(request).settings, with_own_ids(as_graph(given.graph))
        note = f"{PAGE_NOTE}, state {given.view}" if given.view else PAGE_NOTE
        if is_view(given.name, note) and not graph["nodes"]:
            raise UsageError("this view shows nothing, so there is nothing to pin")
        return add_graph(settings, given.name, graph, title=given.title, note=note, replace=True)

    return success(await run_in_threadpool(save))


async def _upload(request: Request) -> Response:
    given = await body(request, _Upload)

    def add() -> Answer[Any]:
        document = parse_json(decode(given.content, given.file), given.file)
        graph, note = as_graph(document, given.file), f"merged {given.file}"
        settings = Live.of(request).settings
        return add_graph(settings, given.name, graph, title=title_of(document), note=note)

    return success(await run_in_threadpool(add))


def _remove(request: Request) -> Response:
    return success(graphs.remove(Live.of(request).call(), parameters(request, _Named).name))


def _carried(request: Request) -> Response:
    live = Live.of(request)
    return success(live.carried(live.settings))


async def _pin(request: Request) -> Response:
    given = await body(request, _Pin)

    def move() -> Answer[Any]:
        call = Live.of(request).call()
        if given.conversation:
            return pin_conversation_graph(call.settings, given.conversation, given.number)
        return graphs.move_pin(call, given.name)

    return success(await run_in_threadpool(move))
