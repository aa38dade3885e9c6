"""Neo4j Browser for one project: where it is, and the two files to drop on it."""

from dataclasses import dataclass
from pathlib import Path

from codex.analysis.checks.conflict import Conflict
from codex.analysis.checks.run import check
from codex.browser.favourites import archive, dated_checks, favourites
from codex.browser.style import style_sheet
from codex.database.local import manage
from codex.errors import CodexError
from codex.session import Session
from codex.support.answer import Answer
from codex.support.disk import ignored_folder, replace_file


@dataclass(frozen=True)
class Browser(manage.BrowserAddress):
    project: str
    style: str
    favourites: str


def browser(
    session: Session, folder: Path | str | None = None, *, sync: bool = True
) -> Answer[Browser]:
    """Start the server, and write the style sheet and the favourites into `folder`."""
    settings = session.settings
    site = manage.browser(session.progress)
    found = _dated_findings(session, sync)
    place = Path(folder).absolute() if folder else ignored_folder(settings.state_folder) / "browser"
    style, saved = place / "codex.grass", place / "favourites.zip"
    replace_file(style, style_sheet())
    replace_file(saved, archive(settings.project, favourites(settings, found.data)))
    files = {"project": settings.project, "style": str(style), "favourites": str(saved)}
    return Answer(
        Browser(**vars(site.data), **files), site.warnings + found.warnings, found.complete
    )


def _dated_findings(session: Session, sync: bool) -> Answer[tuple[Conflict, ...] | None]:
    """Browser is of use even when this checkout cannot sync, or has no password for the server."""
    names = dated_checks(session.settings)
    try:
        if not names:
            return session.answer(lambda _: (), sync=sync)
        answer = check(session, names, sync=sync)
    except CodexError as error:
        return Answer(None, (str(error), f"there are no favourites for {', '.join(names)}"), False)
    return Answer(answer.data.conflicts, answer.warnings, answer.complete)
