"""A model, whichever protocol its server speaks."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from codex.chat.llm.approval import is_approved
from codex.chat.llm.config import ModelEndpoint, endpoint
from codex.chat.llm.errors import ApprovalError, ModelError
from codex.chat.llm.messages import Message, Reply, Tool
from codex.chat.llm.stopping import Stop
from codex.settings import CONFIG_FILE, Settings
from codex.support.loopback import is_loopback

if TYPE_CHECKING:
    import httpx2

_PAUSES = (0.5, 1.5)
_LONGEST_PAUSE = 5
_PLAIN_HEADERS = {"host", "accept", "content-type", "content-length", "anthropic-version"}


def connect(settings: Settings) -> "Model":
    """The configured model. Nothing is sent until it is asked."""
    chosen = endpoint(settings)
    if chosen.needs_approval and not is_approved(settings, chosen.needs_approval):
        raise ApprovalError(
            f"{CONFIG_FILE} asks to {chosen.needs_approval}. "
            "If you want that, run `codex chat --approve`"
        )
    return Model(chosen)


class Model:
    def __init__(self, endpoint: ModelEndpoint) -> None:
        self.endpoint = endpoint
        self.name = endpoint.name
        self._key = endpoint.key()

    def complete(
        self, messages: Sequence[Message], *, system: str = "", tools: Sequence[Tool] = ()
    ) -> Reply:
        """The whole reply at once."""
        *_, reply = self.stream(messages, system=system, tools=tools)
        assert isinstance(reply, Reply)
        return reply

    def stream(
        self,
        messages: Sequence[Message],
        *,
        system: str = "",
        tools: Sequence[Tool] = (),
        stop: Stop | None = None,
    ) -> Iterator[str | Reply]:
        """Pieces of text as they arrive, then one `Reply`. Failures are `ModelError`.

        `stop` cuts the connection, which makes the server give up too.
        """
        import httpx2

        # Each SDK takes over a second to import, so only the one in use is.
        if self.endpoint.provider == "anthropic":
            from codex.chat.llm.anthropic_protocol import FAILURE, stream
        else:
            from codex.chat.llm.openai_protocol import FAILURE, stream

            if self.endpoint.uses_responses:
                from codex.chat.llm.responses_protocol import stream

        stop, key = stop or Stop(), self._key or "none"
        for pause in (*_PAUSES, None):
            with ExitStack() as stack:
                http = stack.enter_context(self._http(stop, stack))
                try:
                    yield from stream(self.endpoint, key, http, messages, system, tools)
                    return
                except (FAILURE, httpx2.HTTPError, ValueError) as error:
                    asked = _asked_pause(error)
                    if pause is None or not _may_pass(error) or (asked or 0) > _LONGEST_PAUSE:
                        raise ModelError(self._explained(error)) from None
            stop.check(after=pause if asked is None else asked)

    def _http(self, stop: Stop, stack: ExitStack) -> "httpx2.Client":
        import httpx2

        def watch(step: str, details: dict[str, Any]) -> None:
            if step.endswith(".connect_tcp.complete"):
                # Closing a socket wakes no thread that reads it, and TLS takes this one over.
                twin = stack.enter_context(details["return_value"].get_extra_info("socket").dup())
                stop.then(lambda: twin.shutdown(socket.SHUT_RDWR))

        def prepare(request: httpx2.Request) -> None:
            request.extensions["trace"] = watch
            if not self._key:
                _without_credentials(request)

        try:
            return httpx2.Client(
                follow_redirects=False,  # A redirect would carry the conversation elsewhere.
                trust_env=not is_loopback(self.endpoint.url),
                timeout=httpx2.Timeout(self.endpoint.table.timeout, connect=10),
                event_hooks={"request": [prepare]},
            )
        except (ImportError, ValueError, httpx2.InvalidURL):  # Their text may hold a password.
            raise ModelError(
                "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used: "
                "give it as http://, https://, socks5:// or socks5h://HOST:PORT"
            ) from None

    def _explained(self, error: Exception) -> str:
        import httpx2

        server = f"the model's server at {self.endpoint.url}"
        if any(isinstance(each, httpx2.ReadTimeout) for each in (error, error.__cause__)):
            seconds = self.endpoint.table.timeout
            return f"{server} sent nothing for {seconds:g} s. If it is slow, raise [model] timeout"
        status = getattr(error, "status_code", None)
        body = getattr(error, "body", None)
        body = body[0] if isinstance(body, list) and body else body
        while isinstance(body, dict):
            body = body.get("error") or body.get("message")
        cause = str(body or error.__cause__ or error) or type(error).__name__
        if self._key:
            cause = cause.replace(self._key, "[key]")
        what = f"answered {status}" if status and status != 200 else "gave no whole answer"
        hint = ""
        if status in (401, 403):
            variable = self.endpoint.key_variable
            hint = f". Check {variable}" if variable else ". Name its key in [model] api_key_env"
        elif "/v1/responses" in cause and not self.endpoint.uses_responses:
            hint = '. Set api = "responses" in [model]'
        elif (pause := _asked_pause(error) or 0) >= 1:
            hint = f". It asks to wait {pause:.0f} s"
        return f"{server} {what}: {cause[:500].rstrip('.')}{hint}"


def _may_pass(error: Exception) -> bool:
    """The SDKs would also repeat a request that timed out, and so triple the wait."""
    status = getattr(error, "status_code", None) or 0
    return status in (408, 409, 429) or status >= 500


def _asked_pause(error: Exception) -> float | None:
    headers = getattr(getattr(error, "response", None), "headers", {})
    for name, unit in (("retry-after", 1), ("retry-after-ms", 0.001)):
        with suppress(KeyError, ValueError):
            return max(0.0, float(headers[name]) * unit)
    return None


def _without_credentials(request: Any) -> None:
    """The SDKs add headers from the environment, which were meant for the vendor."""
    for name in request.headers.keys() - _PLAIN_HEADERS:
        del request.headers[name]
