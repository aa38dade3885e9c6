"""Which model to ask, at what address and with which key."""

import os
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta

from codex.chat.llm.errors import NoModelError
from codex.errors import UsageError
from codex.settings import CONFIG_FILE, Settings, Table
from codex.support.loopback import is_loopback

MODEL_VARIABLE = "CODEX_GRAPH_MODEL"
VENDOR_URLS = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
HOW_TO_ADD = f"""no model is configured. Add one to {CONFIG_FILE}:

    [model]
    provider = "anthropic"  # or "openai", for any OpenAI-compatible server
    name = "claude-sonnet-5-6"
    # base_url = "http://127.0.0.1:8080/v1"  # a local server, which needs no key

or set {MODEL_VARIABLE}=PROVIDER:NAME. The key is read from ANTHROPIC_API_KEY or OPENAI_API_KEY."""


class ModelTable(Table, frozen=True):
    """`[model]`."""

    provider: Literal["anthropic", "openai"] | None = None
    name: str | None = None
    base_url: str | None = None
    api_key_env: Annotated[str, Meta(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")] | None = None
    max_tokens: Annotated[int, Meta(gt=0)] = 4096
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 120.0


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
    usual_url = checked_url(os.environ.get(f"{provider.upper()}_BASE_URL") or VENDOR_URLS[provider])
    if chosen:
        return ModelEndpoint(provider, name, usual_url, usual_key, table)
    url = checked_url(table.base_url) if table.base_url else usual_url
    # The vendor's key never follows an address in codex.toml unless that file names it.
    variable = table.api_key_env or (usual_key if url == usual_url else None)
    action = None
    if (url, variable) != (usual_url, usual_key) and (variable or not is_loopback(url)):
        action = f"send messages{f' and the key in {variable}' if variable else ''} to {url}"
    return ModelEndpoint(provider, name, url, variable, table, action)


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or "@" in url or not url.isprintable():
        raise UsageError("a server's address must be http(s)://HOST[:PORT][/PATH], with no login")
    return url.rstrip("/")
