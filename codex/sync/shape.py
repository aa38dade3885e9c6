"""Tells by stats alone that a workspace would be listed as it was, without asking git.

No watcher is involved, because a watcher's events can arrive after the next command has begun.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from codex.support.git import GitError, common_folder, git, git_folder, repository_of
from codex.support.stamps import Stamp, differing, stamp_now, stamps_of


class Shape:
    """The names in every folder that a listing looks at, and the files that git goes by.

    Take it before the listing, so that a change during the listing is not missed.
    """

    def __init__(self, root: Path, walked: Iterable[str], skipped: frozenset[str]) -> None:
        """`walked` are folders that are listed even where git ignores them."""
        self.root = root
        self._folders: list[str] = []
        self._stamps: list[Stamp] = []
        self._entries: list[dict[str, bool | str] | None] = []
        rules = _rules_of_git(root)
        self._rule_stamps = list(map(stamp_now, rules))
        self._rules = rules
        ignored = _ignored_folders(root)
        pending = [str(root), *(os.path.normpath(f"{root}/{folder}") for folder in walked)]
        seen = set()
        while pending:
            if (folder := pending.pop()) in seen:
                continue
            seen.add(folder)
            self._folders.append(folder)
            self._stamps.append(stamp_now(folder))
            self._entries.append(entries := _entries(folder))
            if entries is None or (
                ignored is not None and ".git" in entries and folder != str(root)
            ):
                continue  # Git lists nothing of another repository or worktree.
            for name, is_folder in entries.items():
                path = f"{folder}/{name}"
                if name == ".gitignore":
                    self._rules.append(path)
                    self._rule_stamps.append(stamp_now(path))
                elif is_folder is True and _is_listed(name, path, ignored, skipped):
                    pending.append(path)

    def covers(self, folders: Iterable[str]) -> bool:
        return {os.path.normpath(f"{self.root}/{each}") for each in folders} <= set(self._folders)

    def holds(self) -> bool:
        """An editor that saves by renaming changes a folder's stats, and none of its names."""
        if stamps_of(self._rules) != self._rule_stamps:
            return False
        for index in differing(self._stamps, stamps_of(self._folders)):
            stamp = stamp_now(self._folders[index])
            if _entries(self._folders[index]) != self._entries[index]:
                return False
            self._stamps[index] = stamp
        return True


def _entries(folder: str) -> dict[str, bool | str] | None:
    """Whether each name is a folder, or where its link leads."""
    try:
        with os.scandir(folder) as entries:
            return {
                each.name: os.readlink(each) if each.is_symlink() else each.is_dir()
                for each in entries
            }
    except OSError:
        return None


def _is_listed(name: str, path: str, ignored: set[str] | None, skipped: frozenset[str]) -> bool:
    if ignored is None:
        return name[0] != "." and name not in skipped
    return name not in (".git", ".codex-graph") and path not in ignored


def _ignored_folders(root: Path) -> set[str] | None:
    """The folders that a rule ignores whole. None without git."""
    if repository_of(root) is None:
        return None
    options = ("--porcelain", "-z", "--ignored=matching", "-uall", "--ignore-submodules")
    try:
        entries = git(root, "status", *options, "--no-renames", ".").split("\0")
    except GitError:
        return None
    top = repository_of(root)
    return {f"{top}/{each[3:-1]}" for each in entries if each[:2] == "!!" and each[-1] == "/"}


def _rules_of_git(root: Path) -> list[str]:
    """The files outside the workspace's folders that decide what git lists."""
    own, common, top = git_folder(root), common_folder(root), repository_of(root)
    above = [folder / name for folder in root.parents for name in (".git", ".gitignore")]
    if not (own and common and top):
        return [str(path) for path in above if path.name == ".git"]
    home = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config").expanduser() / "git"
    files = [own / "index", own / "info/sparse-checkout", own / "config.worktree"]
    files += [common / "config", common / "info/exclude", home / "config", home / "ignore"]
    files += [Path(os.environ.get("GIT_CONFIG_GLOBAL") or "~/.gitconfig").expanduser()]
    files += [path for path in above if path.name != ".git" and path.is_relative_to(top)]
    with suppress(GitError):
        files.append(Path(git(root, "config", "--path", "core.excludesFile").strip()))
    return [str(path) for path in files if path != Path(os.devnull)]
