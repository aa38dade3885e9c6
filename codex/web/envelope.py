"""Requests and responses as JSON, in the envelope that `--json` prints."""

from typing import Any, TypeVar, get_origin

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from codex.errors import CodexError, UsageError
from codex.operations._declaration import Operation
from codex.support.answer import Answer, envelope

T = TypeVar("T")

MAX_BODY_BYTES = 16 * 2**20

_STATUS = {"not_found": 404, "not_owner": 409, "model_error": 502, "database_unavailable": 503}


def encoded(document: object) -> bytes:
    return msgspec.json.encode(document, enc_hook=str)


def success(answer: Answer[Any]) -> Response:
    return Response(encoded(envelope(answer)), media_type="application/json")


def failure(message: str, code: str, status: int) -> Response:
    text = message.encode(errors="replace").decode()
    document = {"success": False, "error": text, "code": code}
    return Response(encoded(document), status, media_type="application/json")


def explained(error: Exception) -> tuple[str, str, int]:
    """The message, the code and the HTTP status."""
    if isinstance(error, CodexError):
        return str(error), error.code, _STATUS.get(error.code, 400)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}", "io_error", 500
    return "codex failed unexpectedly: see the terminal that runs `codex serve`", "internal", 500


async def body(request: Request, kind: type[T]) -> T:
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > MAX_BODY_BYTES:
            raise UsageError(f"the request is larger than {MAX_BODY_BYTES // 2**20} MiB")
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise UsageError(f"the request cannot be read: {error}") from None


def parameters(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), kind, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"the address cannot be read: {error}") from None


def arguments(request: Request, operation: Operation[..., Any]) -> dict[str, Any]:
    """An operation's arguments from the address, where one that takes several is repeated."""
    values, offered = {}, operation.remote_parameters
    if unknown := sorted(request.query_params.keys() - offered.keys()):
        raise UsageError(f"there is no parameter `{unknown[0]}`; there are: {', '.join(offered)}")
    for name, parameter in offered.items():
        try:
            given = [
                _value(text, parameter.plain_type) for text in request.query_params.getlist(name)
            ]
        except (msgspec.DecodeError, RecursionError) as error:
            raise UsageError(f"`{name}` in the address cannot be read: {error}") from None
        if given:
            values[parameter.name] = given if parameter.many else given[-1]
        elif parameter.required:
            raise UsageError(f"the address lacks `{name}`")
    return values


def _value(text: str, kind: Any) -> Any:
    if get_origin(kind) is dict:
        return msgspec.json.decode(text, type=kind)
    return msgspec.convert(text, kind, strict=False)
