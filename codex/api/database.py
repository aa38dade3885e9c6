"""`ws.db` and `ws.projects`."""

from codex import projects
from codex.api.base import FilePath, Part, absolute
from codex.api.result import Result, result
from codex.browser import Browser, browser
from codex.localdb import manage
from codex.localdb.manage import Environment, Log, Status, Stopped


class Database(Part):
    """The local Neo4j, which all of this user's workspaces share."""

    def start(self) -> Result[Status]:
        """Start it, fetching it the first time. Any question does so too."""
        return result(manage.start())

    def stop(self) -> Result[Stopped]:
        """Stop it. Its data stays."""
        return result(manage.stop())

    def status(self) -> Result[Status]:
        """Which server is used, and whether it runs."""
        return result(manage.status())

    def env(self) -> Result[Environment]:
        """The connection settings. The password is in `data`, and is never displayed."""
        return result(manage.environment())

    def logs(self, *, lines: int = 100, debug: bool = False) -> Result[Log]:
        """The end of its log, or with `debug` of Neo4j's detailed one."""
        return result(manage.logs(lines, debug))

    def browser(self, output: FilePath | None = None, *, sync: bool = True) -> Result[Browser]:
        """Neo4j Browser's address. Its style sheet and favourites go in the folder `output`."""
        folder = None if output is None else absolute(output)
        return result(browser(self._session, folder, sync=sync))


class Projects(Part):
    """Every project in the database, whichever workspace it came from."""

    def list(self) -> Result[projects.Projects]:
        """Each project, with its owner."""
        return result(projects.list_projects(self._session))

    def drop(self, name: str, *, force: bool = False) -> Result[projects.Dropped]:
        """Delete a project from the database. No source file is touched."""
        return result(projects.drop_project(self._session, name, force=force))
