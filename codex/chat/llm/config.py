"""Which model to ask, at what address and with which key."""

import json
import os
from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from msgspec import Meta

from codex.chat.llm.errors import NoModelError
from codex.errors import UsageError
from codex.settings import CONFIG_FILE, Settings, Table
from codex.settings.boundary import Request
from codex.support.loopback import is_loopback

MODEL_VARIABLE = "CODEX_GRAPH_MODEL"
VENDOR_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
HOW_TO_ADD = f"""no model is configured. Add one to {CONFIG_FILE}:

    [model]
    provider = "anthropic"  # or "openai"
    name = "claude-sonnet-5-6"

or, for a server on this machine, which needs no key:

    [model]
    provider = "openai"
    name = "the-name-on-that-server"
    base_url = "http://127.0.0.1:8080/v1"

or set {MODEL_VARIABLE}=PROVIDER:NAME. The key is read from ANTHROPIC_API_KEY or OPENAI_API_KEY."""

_OLLAMA_PORT = 11434
_OWN_PARAMETERS = {"model", "messages", "input", "system", "instructions", "tools", "stream"}
# What each SDK adds to the address itself.
_ROUTES = {"anthropic": ("/messages", "/v1"), "openai": ("/chat/completions", "/responses")}


class ModelTable(Table, frozen=True):
    """`[model]`."""

    provider: Literal["anthropic", "openai"] | None = None
    name: str | None = None
    base_url: str | None = None
    api_key_env: Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")] | None = None
    max_tokens: Annotated[int, Meta(gt=0)] = 4096
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 120.0
    api: Literal["responses", "chat"] | None = None
    extra: dict[str, Any] = {}  # noqa: RUF012  msgspec copies an empty default.

    def __post_init__(self) -> None:
        if taken := sorted(_OWN_PARAMETERS & self.extra.keys()):
            raise ValueError(f"`extra` cannot hold `{taken[0]}`, which codex sets itself")
        try:
            json.dumps(self.extra, allow_nan=False)
        except (TypeError, ValueError):
            raise ValueError("`extra` holds a date or a number that JSON does not have") from None


@dataclass(frozen=True)
class ModelEndpoint:
    provider: str
    name: str
    url: str
    key_variable: str | None
    table: ModelTable
    needs_approval: str | None = None
    """What `codex.toml` asks for that a stranger's repository must not get unasked."""

    @property
    def is_vendor(self) -> bool:
        return self.url == VENDOR_URLS[self.provider]

    @property
    def is_self_hosted(self) -> bool:
        return (
            not self.key_variable
            or is_loopback(self.url)
            or urlsplit(self.url).port == _OLLAMA_PORT
        )

    @property
    def uses_responses(self) -> bool:
        at_openai = f".{urlsplit(self.url).hostname}".endswith(".api.openai.com")
        return self.table.api == "responses" if self.table.api else at_openai

    @property
    def parameters(self) -> dict[str, Any]:
        """What the user adds to every request."""
        temperature = self.table.temperature
        return ({} if temperature is None else {"temperature": temperature}) | self.table.extra

    def key(self) -> str | None:
        variable = self.key_variable
        key = os.environ.get(variable, "").strip() if variable else ""
        if not key and variable and (self.is_vendor or variable == self.table.api_key_env):
            raise NoModelError(f"the model {self.name} needs a key: set {variable}")
        if not (key.isascii() and key.isprintable()):
            raise NoModelError(f"{variable} holds characters that no key has")
        return key or None


def endpoint(settings: Settings) -> ModelEndpoint:
    """Raises `NoModelError` unless the user chose a model. A key alone chooses none."""
    table = settings.table("model", ModelTable)
    chosen = os.environ.get(MODEL_VARIABLE)
    provider, name = chosen.partition(":")[::2] if chosen else (table.provider, table.name)
    if chosen and not (provider in VENDOR_URLS and name):
        raise UsageError(f"{MODEL_VARIABLE} must be anthropic:NAME or openai:NAME, not `{chosen}`")
    if not (provider and name):
        raise NoModelError(HOW_TO_ADD)

    usual_key = f"{provider.upper()}_API_KEY"
    given = os.environ.get(f"{provider.upper()}_BASE_URL")
    usual_url = _base(provider, given or VENDOR_URLS[provider])
    url = _base(provider, table.base_url) if table.base_url and not chosen else usual_url
    # The vendor's key never follows an address in codex.toml unless that file names it.
    variable = (not chosen and table.api_key_env) or (usual_key if url == usual_url else None)
    usual = (url, variable) == (usual_url, usual_key)
    action = f"send messages{f' and the key in {variable}' if variable else ''} to {url}"
    config, boundary = settings.root / CONFIG_FILE, settings.boundary
    if table.extra and boundary.came_with_clone(config):
        # A parameter can make the server store the conversation, or send it on.
        action += f" with the parameters {json.dumps(table.extra, sort_keys=True)}"
    elif usual:
        return ModelEndpoint(provider, name, url, variable, table)
    elif is_loopback(url) and not variable:
        if not boundary.came_with_clone(config):
            return ModelEndpoint(provider, name, url, variable, table)
        boundary.allows(Request(config, action))  # A workspace from before `trust` keeps its model.
    return ModelEndpoint(provider, name, url, variable, table, action)


def _base(provider: str, url: str) -> str:
    url = checked_url(url)
    for route in _ROUTES[provider]:
        url = url.removesuffix(route)
    return url


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in url or not url.isprintable():
        raise UsageError("a server's address must be http(s)://HOST[:PORT][/PATH], with no login")
    return url.rstrip("/")
