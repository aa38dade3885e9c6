"""A model, whichever protocol its server speaks."""

from collections.abc import Iterator, Sequence
from typing import Any

from codex.chat.llm.approval import is_approved
from codex.chat.llm.config import ModelEndpoint, endpoint
from codex.chat.llm.errors import ApprovalError, ModelError
from codex.chat.llm.messages import Message, Reply, Tool
from codex.settings import CONFIG_FILE, Settings
from codex.support.loopback import is_loopback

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
        self, messages: Sequence[Message], *, system: str = "", tools: Sequence[Tool] = ()
    ) -> Iterator[str | Reply]:
        """Pieces of text as they arrive, then one `Reply`. Failures are `ModelError`."""
        import httpx2

        # Each SDK takes over a second to import, so only the one in use is.
        if self.endpoint.provider == "anthropic":
            from codex.chat.llm.anthropic_protocol import FAILURE, stream
        else:
            from codex.chat.llm.openai_protocol import FAILURE, stream

        http = httpx2.Client(
            follow_redirects=False,  # A redirect would carry the conversation to a new address.
            trust_env=not is_loopback(self.endpoint.url),
            timeout=httpx2.Timeout(self.endpoint.table.timeout, connect=10),
            event_hooks={"request": [] if self._key else [_without_credentials]},
        )
        with http:
            try:
                yield from stream(self.endpoint, self._key or "none", http, messages, system, tools)
            except (FAILURE, httpx2.HTTPError, ValueError) as error:
                raise ModelError(self._explained(error)) from None

    def _explained(self, error: Exception) -> str:
        status = getattr(error, "status_code", None)
        body = getattr(error, "body", None)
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
        return f"the model's server at {self.endpoint.url} {what}: {cause[:500].rstrip('.')}{hint}"


def _without_credentials(request: Any) -> None:
    """The SDKs add headers from the environment, which were meant for the vendor."""
    for name in request.headers.keys() - _PLAIN_HEADERS:
        del request.headers[name]
