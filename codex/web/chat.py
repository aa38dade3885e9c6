"""The page's chat routes."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Generator
from contextlib import closing, suppress

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from codex.chat.conversations import list_conversations, transcript
from codex.chat.events import Event, Failed
from codex.chat.llm.stopping import Stop
from codex.chat.setup import chat_status
from codex.support.answer import Answer
from codex.web.envelope import body, encoded, explained, parameters, success
from codex.web.live import Live


class _Opening(Struct):
    conversation: str | None = None


class _Message(Struct):
    message: str
    conversation: str | None = None


def read(request: Request) -> Response:
    settings = Live.of(request).settings
    chosen = parameters(request, _Opening).conversation
    status, saved = chat_status(settings), list_conversations(settings)
    events = transcript(settings, chosen).data.events if chosen else []
    found = {"status": status.data, "conversations": saved.data.conversations, "events": events}
    complete = status.complete and saved.complete
    return success(Answer(found, status.warnings + saved.warnings, complete))


async def send(request: Request) -> Response:
    given = await body(request, _Message)
    live = Live.of(request)
    chat = await run_in_threadpool(live.chat)
    stop = Stop()
    live.answering.add(stop)
    lines = _lines(chat.send(given.message, given.conversation, stop=stop), stop, request)
    return StreamingResponse(lines, media_type="application/x-ndjson")


async def _lines(
    events: Generator[Event, None, None], stop: Stop, request: Request
) -> AsyncIterator[bytes]:
    """One thread drives the exchange, which is stopped when the browser leaves."""
    loop = asyncio.get_running_loop()
    queue: asyncio.Queue[Event | None] = asyncio.Queue()

    def put(event: Event | None) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(queue.put_nowait, event)

    def drive() -> None:
        try:
            with closing(events):
                for event in events:
                    put(event)
        except Exception as error:
            logging.getLogger("uvicorn.error").exception("chat failed")
            put(Failed(*explained(error)[:2]))
        finally:
            put(None)

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        stop.set()

    watching = asyncio.create_task(watch())
    threading.Thread(target=drive, daemon=True).start()
    try:
        while event := await queue.get():
            yield encoded(event) + b"\n"
    finally:
        watching.cancel()
        stop.set()
