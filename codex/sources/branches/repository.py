"""Asks git about worktrees and refs, and makes trial objects that the repository never sees."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from codex.support.git import GitError, git, git_folder, path_in_repository, repository_of

_READ_ONLY = {
    "core.hooksPath": os.devnull,
    "core.splitIndex": "false",
    "core.safecrlf": "false",
    "core.compression": "0",
    "core.fsync": "none",
}
_PLAIN_PROGRAMS = {
    **dict.fromkeys(("clean", "smudge", "process"), ""),
    "required": "false",
    "driver": "git merge-file %A %O %B",
}
# Fixed, so that the same files always make the same trial commit.
_AUTHORSHIP = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "codex"), ("EMAIL", "codex"), ("DATE", "4000000000 +0000"))
}


class Checkout(NamedTuple):
    """A worktree, or a ref without one."""

    name: str
    head: str
    worktree: str | None = None
    merging: str | None = None
    """The other parent of a merge that is not yet committed."""
    rebasing: bool = False
    git_files: tuple[str, ...] = ()
    """Those of git's own files on which its status depends."""


class Base(NamedTuple):
    name: str
    tips: tuple[str, ...]
    """The local branch and the remote's, either of which may be ahead."""


class Repository:
    """To be closed, which removes the trial objects."""

    def __init__(self, root: Path, common: Path) -> None:
        self.top = repository_of(root) or root
        self.prefix = path_in_repository(root)
        self.missing: list[str] = []
        """The `.git` of each worktree that is listed, but is not on the disk."""
        self.is_shallow = (common / "shallow").exists()
        self._common = common
        self._config = _READ_ONLY | self._without_own_programs()
        self._scratch = tempfile.TemporaryDirectory(prefix="codex-trial-")
        self.scratch = Path(self._scratch.name)
        (self.scratch / "objects/info").mkdir(parents=True)
        (self.scratch / "objects/info/alternates").write_bytes(os.fsencode(common / "objects"))

    def close(self) -> None:
        self._scratch.cleanup()

    def git(
        self,
        *arguments: str,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        stdin: str = "",
        answers: Iterable[int] = (),
    ) -> str:
        variables = {
            "GIT_OBJECT_DIRECTORY": str(self.scratch / "objects"),
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_DIFF_OPTS": "",
            **_AUTHORSHIP,
            **(environment or {}),
        }
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        for number, (key, value) in enumerate(self._config.items(), first):
            variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        variables["GIT_CONFIG_COUNT"] = str(first + len(self._config))
        return git(
            folder or self.top, *arguments, environment=variables, stdin=stdin, answers=answers
        )

    def refs(self) -> dict[str, str]:
        """The commit of each branch by its full name; for a symbolic ref, the name of another."""
        form = "--format=%(refname) %(if)%(symref)%(then)%(symref)%(else)%(objectname)%(end)"
        lines = self.git("for-each-ref", form, "refs/heads", "refs/remotes").split("\n")
        return {name: value for name, _, value in (line.partition(" ") for line in lines) if name}

    def worktrees(self, refs: Mapping[str, str]) -> list[Checkout]:
        """Those that exist and have a commit, the first one first."""
        found: dict[str, Checkout] = {}
        for block in self.git("worktree", "list", "--porcelain").split("\n\n"):
            said = {key: rest for key, _, rest in (x.partition(" ") for x in block.split("\n"))}
            folder = Path(said.get("worktree", "")).resolve()
            if folder == self._common == git_folder(self.top):  # As a submodule names itself.
                folder = self.top
            own = git_folder(folder) if os.path.lexists(folder / ".git") else None
            if "HEAD" in said and not os.path.lexists(folder / ".git"):
                self.missing.append(str(folder / ".git"))
            if not (own and said.get("HEAD", "").strip("0")):
                continue
            rebased = _line(own / "rebase-merge/head-name") or _line(own / "rebase-apply/head-name")
            rebasing = rebased in refs
            ref = rebased if rebasing else said.get("branch", "")
            name = ref.removeprefix("refs/heads/") or f"@{folder.name}"
            name = f"@{folder.name}" if name in found else name
            name = f"@{folder}" if name in found else name
            head = refs[ref] if rebasing else said["HEAD"]
            merging = None if rebasing else _line(own / "MERGE_HEAD") or None
            files = (f"{own}/index", f"{self._common}/config", f"{self._common}/info/exclude")
            found[name] = Checkout(as_text(name), head, str(folder), merging, rebasing, files)
        return list(found.values())

    def merge_base(self, first: str, second: str) -> str | None:
        return self.git("merge-base", first, second, answers=[1]).strip() or None

    def changed(self, old: str, new: str) -> set[str]:
        """The workspace's paths that differ between two commits or trees."""
        return set(self.diff(old, new, "--name-only").split("\0")) - {""}

    def diff(self, old: str, new: str, *options: str) -> str:
        inside = [f"--relative={self.prefix}"] if self.prefix else []
        return self.git("diff-tree", "-r", "-z", *inside, *options, old, new)

    def _without_own_programs(self) -> dict[str, str]:
        """The user's filters and merge drivers run, but not those that a repository brings."""
        pattern = r"^(filter|merge)\..*\.(clean|smudge|process|required|driver)$"
        asked = ("config", "-z", "--show-scope", "--name-only", "--get-regexp", pattern)
        try:
            fields = git(self.top, *asked, answers=[1]).split("\0")
        except GitError as error:
            raise GitError(f"its configuration cannot be read: {error}") from error
        return {
            key: _PLAIN_PROGRAMS[key.rpartition(".")[2]]
            for scope, key in zip(fields[::2], fields[1::2], strict=False)
            if scope in ("local", "worktree")
        }


def base_of(refs: Mapping[str, str], named: str | None) -> Base | None:
    """The branch that is named, else the one that `origin/HEAD` names, `main` or `master`."""
    default = refs.get("refs/remotes/origin/HEAD", "").removeprefix("refs/remotes/origin/")
    for name in [named] if named else filter(None, (default, "main", "master")):
        places = (f"refs/heads/{name}", f"refs/remotes/{name}", f"refs/remotes/origin/{name}")
        if found := [ref for ref in places if ref in refs]:
            tips = (refs.get(refs[ref], refs[ref]) for ref in found)
            return Base(short_name(found[0]), tuple(dict.fromkeys(tips)))
    return None


def short_name(ref: str) -> str:
    return as_text(ref.split("/", 2)[2])


def as_text(name: str) -> str:
    """A name that is not UTF-8, made fit to be stored and shown."""
    return name.encode(errors="replace").decode()


def _line(file: Path) -> str:
    with suppress(OSError):
        return os.fsdecode(file.read_bytes()).partition("\n")[0]
    return ""
