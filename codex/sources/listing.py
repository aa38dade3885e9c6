"""The names of a workspace's files."""

import os
from functools import cached_property
from pathlib import Path

from codex.errors import InputError
from codex.settings import Settings
from codex.settings.boundary import CONFIG_FILE, Request, UntrustedError
from codex.support.git import GitError, git, repository_of

# Outside git nothing says what is generated or borrowed, so these names stand in for .gitignore.
NOT_THE_USERS = frozenset({"node_modules", "__pycache__", "site-packages", "venv"})


class Listing:
    """Paths start at the workspace root, use forward slashes, and come sorted."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._root = f"{settings.root}/"
        self._walked: dict[str, list[str]] = {}
        self._crossed: set[Path] = set()
        self.taken: set[str] = set()
        """The files of essential loaders, which choose first."""
        self.faults: list[InputError] = []
        """The folders that could not be listed, or that wait for `codex trust`."""
        self.skipped: list[InputError] = []
        """Names that were passed over, with the reason."""
        self._sparse: list[str] = []
        self.looked_in: set[str] = set()
        """The folders that were read without git. A loader that reads one itself adds it."""
        self.remarks: list[InputError] = []
        """As `skipped`, for what depends on more than names."""

    @property
    def depends_on_names_alone(self) -> bool:
        """False where permissions or the user's trust had a part in it."""
        return not (self.faults or self._crossed)

    def under(self, folder: str) -> list[str]:
        """Every file below `folder` that is not hidden, whether git ignores it or not."""
        if folder not in self._walked:
            allowed = self.may_open(CONFIG_FILE) and self.may_open(folder)
            self._walked[folder] = sorted(self._walk(folder)) if allowed else []
        return self._walked[folder]

    @cached_property
    def files(self) -> list[str]:
        """The files that git does not ignore; outside git, those that are not hidden."""
        listed = self._listed_by_git()
        return self.under(".") if listed is None else listed

    @cached_property
    def free(self) -> list[str]:
        """The code and documents: `files`, less those that an essential loader reads."""
        return [path for path in self.files if path not in self.taken]

    @cached_property
    def absent(self) -> list[str]:
        """The files that git tracks and a sparse checkout leaves off the disk."""
        present = set(self.files)
        unlisted = (path for path in self._sparse if path not in present and self._is_text(path))
        return sorted(path for path in unlisted if not os.path.lexists(self._root + path))

    def is_essential(self, fault: InputError) -> bool:
        """Whether an unlisted folder may hold plans, facilities or the user's records."""
        paths = self._settings.paths
        folders = (f"{folder}/" for folder in (paths.plans, paths.facilities, paths.data))
        return isinstance(fault, UntrustedError) or f"{fault.file}/".startswith(("./", *folders))

    def may_open(self, path: str) -> bool:
        """For a file that is found without a listing. A refusal is added to `faults`."""
        return all(map(self._may_cross, self._settings.requests(path)))

    def _may_cross(self, request: Request, *, inherit: bool = True) -> bool:
        allowed = self._settings.boundary.allows(request, inherit=inherit)
        self._crossed.add(request.origin)
        fault = UntrustedError(request, self._settings.root)
        if not (allowed or str(fault) in map(str, self.faults)):
            self.faults.append(fault)
        return allowed

    def _walk(self, top: str) -> list[str]:
        found: list[str] = []
        pending = [top]
        while pending:
            folder = pending.pop()
            if folder in self._walked:
                found += self._walked[folder]
                continue
            prefix = "" if folder == "." else f"{folder}/"
            for entry in self._entries(folder):
                name = entry.name
                path = prefix + name
                if name[0] == "." or not (name.isascii() or self._is_text(path)):
                    continue
                if entry.is_file(follow_symlinks=False):
                    found.append(path)
                elif entry.is_dir(follow_symlinks=False):
                    if name not in NOT_THE_USERS:
                        pending.append(path)
                elif top != "." and (request := self._request_of(path)):
                    is_new = request.origin not in self._crossed  # Or a loop would never end.
                    if self._may_cross(request, inherit=False):
                        if os.path.isfile(entry):
                            found.append(path)
                        elif is_new:
                            pending.append(path)
                elif self._is_safe_link(path):
                    found.append(path)
        return found

    def _request_of(self, link: str) -> Request | None:
        return self._settings.boundary.request_of(self._settings.root / link)

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        self.looked_in.add(folder)
        try:
            with os.scandir(self._root + folder) as entries:
                return list(entries)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.faults.append(InputError(f"cannot be listed: {error.strerror}", folder))
            return []

    def _listed_by_git(self) -> list[str] | None:
        root = self._settings.root
        if repository_of(root) is None:
            return None
        try:
            listed = git(root, "ls-files", "-zt", "--cached", "--others", "--exclude-standard")
        except GitError as error:
            if (root / ".gitignore").exists():
                self.skipped.append(InputError(f"not applied: {error}", ".gitignore"))
            return None
        if not listed:  # As when an outer repository ignores the whole workspace.
            return None
        walked = {path for paths in self._walked.values() for path in paths}
        tagged = listed.split("\0")[:-1]
        self._sparse = [entry[2:] for entry in tagged if entry[0] == "S"]
        names = {entry[2:] for entry in tagged}
        return sorted(path for path in names if path in walked or self._is_usable(path))

    def _is_usable(self, path: str) -> bool:
        """Git also lists deleted files, submodules and links."""
        if not self._is_text(path):
            return False
        if os.path.islink(self._root + path):
            return Path(self._root + path) not in self._crossed and self._is_safe_link(path)
        return os.path.isfile(self._root + path)

    def _is_safe_link(self, path: str) -> bool:
        target = os.path.realpath(self._root + path)
        if not target.startswith(self._root):
            self._skip("the link leads out of the workspace", path)
        elif os.path.isdir(target):
            self._skip("links to folders are not followed", path)
        return target.startswith(self._root) and os.path.isfile(target)

    def _is_text(self, path: str) -> bool:
        readable = path if path.isascii() else path.encode(errors="replace").decode()
        if readable != path:
            self._skip("the name is not UTF-8", readable)
        return readable == path

    def _skip(self, reason: str, path: str) -> None:
        self.skipped.append(InputError(f"skipped: {reason}", path))
