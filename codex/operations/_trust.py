"""All that a workspace's files ask for, to be allowed or withdrawn at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from codex.analysis.watch.options import webhook_request
from codex.chat.llm import NoModelError
from codex.chat.llm.config import endpoint
from codex.chat.setup import action_of, chat_table
from codex.errors import CodexError, UsageError
from codex.settings import CONFIG_FILE, Settings, approvals
from codex.settings.boundary import UntrustedError
from codex.sources.facilities.exploring.consent import exploring, requests_to_visit
from codex.sources.facilities.layout import sites
from codex.sources.listing import Listing
from codex.sources.registry import loaders_for
from codex.support.answer import Answer


@dataclass(frozen=True)
class Trust:
    """Each entry is one thing that the workspace's files may do, in words."""

    allowed: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()
    """After a dry run, what is asked for and not yet allowed."""
    revoked: tuple[str, ...] = ()


def trust(settings: Settings, *, revoke: bool = False, dry_run: bool = False) -> Answer[Trust]:
    """Allow what the workspace's files ask for now, or withdraw all that they were allowed."""
    root = settings.root
    if revoke and dry_run:
        raise UsageError("give either --revoke or --dry-run")
    if revoke:
        still = f"{approvals.TRUST_VARIABLE} is set, and still allows everything"
        warnings = (still,) if approvals.trusts_everything() else ()
        return Answer(Trust(revoked=tuple(approvals.revoke(root))), warnings)
    granted: set[str] = set()
    while True:  # A folder that has just been allowed may hold facilities, which ask for more.
        actions, faults = _asked(Settings.find(root))
        if dry_run or granted.issuperset(actions):
            break
        for action in actions:
            approvals.approve(root, action)
        granted.update(actions)
    allowed = tuple(action for action in actions if approvals.is_approved(root, action))
    waiting = tuple(action for action in actions if action not in allowed)
    return Answer(Trust(allowed, waiting), faults, not faults)


def _asked(settings: Settings) -> tuple[list[str], tuple[str, ...]]:
    """The actions, and the faults of files that may ask for others."""
    actions: list[str] = []
    faults: list[str] = []
    for source in (_paths, _webhook, _servers, _model, _facilities):
        try:
            actions.extend(source(settings))
        except UntrustedError as error:
            actions.append(error.request.action)
        except CodexError as error:
            faults.append(str(error))
    return list(dict.fromkeys(actions)), tuple(dict.fromkeys(faults))


def _paths(settings: Settings) -> Iterator[str]:
    paths = settings.paths
    names = [CONFIG_FILE, paths.plans, paths.facilities, paths.data, settings.facility_folder]
    requests = [each for name in names for each in settings.requests(name, within=True)]
    yield from (request.action for request in requests)
    listing = Listing(settings)
    for loader in loaders_for(settings):  # A plugin's folders are known only to the plugin.
        list(loader.find(listing))
    yield from (each.request.action for each in listing.faults if isinstance(each, UntrustedError))


def _webhook(settings: Settings) -> Iterator[str]:
    if request := webhook_request(settings):
        yield request.action


def _servers(settings: Settings) -> Iterator[str]:
    table = chat_table(settings)
    return (action_of(each) for name, each in table.servers.items() if name not in table.blocked)


def _model(settings: Settings) -> Iterator[str]:
    try:
        if action := endpoint(settings).needs_approval:
            yield action
    except NoModelError:
        return


def _facilities(settings: Settings) -> Iterator[str]:
    faults = []
    for site in sites(settings, Listing(settings)):
        try:
            yield exploring(site)
            yield from (request.action for request in requests_to_visit(site))
        except CodexError as error:
            faults.append(error)
    if faults:
        raise faults[0]
