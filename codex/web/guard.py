"""Keeps out other sites and other users of the machine."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from codex.support.loopback import bears_token
from codex.web.envelope import failure

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types layout"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")


class Guard:
    """The token is a header, never a cookie: browsers send cookies to every port of a host."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith("/api/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = {"cache-control": "no-store" if is_api else "no-cache"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), is_api)
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, is_api: bool) -> Response | None:
        host = headers.get("host", "").lower()
        name, _, port = host.partition(":")
        # Any port will do, since an SSH tunnel may change it.
        if name not in _LOOPBACK_NAMES or (port and not port.isdigit()):
            return failure("this server answers only at 127.0.0.1 and localhost", "bad_host", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return failure("this server answers only its own page", "bad_origin", 403)
        if is_api and not bears_token(headers, self._token):
            return failure("open the address that `codex serve` printed", "bad_token", 401)
        return None
