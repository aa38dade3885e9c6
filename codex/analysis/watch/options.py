"""The `[watch]` table."""

import os
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta

from codex.errors import InputError, UsageError
from codex.settings import CONFIG_FILE, Settings, Table, approvals
from codex.settings.boundary import Request
from codex.support.loopback import is_loopback

WEBHOOK_VARIABLE = "CODEX_GRAPH_WEBHOOK"


class WatchSettings(Table, frozen=True):
    settle: Annotated[float, Meta(ge=0, le=600)] = 0.5
    """Seconds without a change that end a batch."""
    recheck: Annotated[float, Meta(ge=1, le=86_400)] = 600
    """Seconds between checks while nothing changes: work goes stale by itself."""
    checks: tuple[str, ...] = ()
    file: str | None = None
    webhook: str | None = None
    webhook_timeout: Annotated[float, Meta(gt=0, le=600)] = 5
    webhook_retries: Annotated[int, Meta(ge=0, le=10)] = 3


def watch_settings(settings: Settings, *, approve: bool = False, **given: Any) -> WatchSettings:
    """The table, overridden by the environment, and that by whatever of `given` is not None.

    `approve` records that this user lets `codex.toml` send reports to its webhook.
    """
    table = settings.table("watch", WatchSettings)
    if table.file and not _is_own_log(settings, table.file):
        cause = "in [watch]: `file` must be a .jsonl or .log file in the workspace; or use --file"
        raise InputError(cause, CONFIG_FILE)
    values = msgspec.structs.asdict(table)
    values["webhook"] = os.environ.get(WEBHOOK_VARIABLE) or table.webhook
    values |= {key: value for key, value in given.items() if value is not None}
    try:
        options = msgspec.convert(values, WatchSettings)
    except msgspec.ValidationError as error:
        raise UsageError(str(error).replace("`$.", "`")) from None
    if options.webhook and not _is_web_address(options.webhook):
        raise UsageError("the webhook must be an http:// or https:// address")
    if options.webhook and not (given.get("webhook") or os.environ.get(WEBHOOK_VARIABLE)):
        if approve and (request := webhook_request(settings)):
            approvals.approve(settings.root, request.action)
        if refusal := withheld_webhook(settings):
            if not is_loopback(options.webhook):
                raise UsageError(refusal)
            return msgspec.structs.replace(options, webhook=None)
    return options


def host_of(url: str) -> str:
    """All that messages show of a webhook's address, since the rest is often a secret."""
    return urlsplit(url).netloc.rpartition("@")[2]


def webhook_request(settings: Settings) -> Request | None:
    """What the webhook in `codex.toml` needs. Only the user's own, on loopback, needs nothing."""
    url, config = settings.table("watch", WatchSettings).webhook, settings.root / CONFIG_FILE
    if not (url and _is_web_address(url)):
        return None
    if is_loopback(url) and not settings.boundary.came_with_clone(config):
        return None
    return Request(config, f"post conflicts to {url}")


def withheld_webhook(settings: Settings) -> str | None:
    """Why the webhook in `codex.toml` gets nothing, if that is so."""
    request, url = webhook_request(settings), settings.table("watch", WatchSettings).webhook
    if not (request and url) or settings.boundary.allows(request, inherit=is_loopback(url)):
        return None
    return (
        f"{CONFIG_FILE} asks to post conflicts to {host_of(url)}. "
        "If you want that, run `codex trust` or `codex watch --approve`"
    )


def _is_own_log(settings: Settings, file: str) -> bool:
    """A cloned `codex.toml` must not have text appended to a script or a shell's profile."""
    path = (settings.root / file).resolve()
    return path.is_relative_to(settings.root) and path.suffix in (".jsonl", ".log")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and url.isprintable()
        return usable and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
