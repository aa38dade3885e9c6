"""Neo4j's jars: listed in a lock file, fetched once, and verified before every start."""

import hashlib
import re
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from filelock import FileLock

from codex.database.local.home import Release, cache_folder
from codex.database.local.mirror import Mirror, chosen_mirror
from codex.errors import DatabaseError
from codex.support.disk import replacing
from codex.support.progress import Advance, Progress

LOCKS = Path(__file__).with_name("locks")
_THREADS = 8
_ATTEMPTS = 3


@dataclass(frozen=True)
class Jar:
    path: str  # In a Maven repository.
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def is_whole_in(self, folder: Path) -> bool:
        try:
            with (folder / self.name).open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


def locked_jars(release: Release) -> list[Jar]:
    lines = (LOCKS / f"{release.version}.txt").read_text("ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(path, int(size), sha256) for sha256, size, path in rows]


def jar_folder(release: Release) -> Path:
    return cache_folder() / f"neo4j-{release.version}"


def fetch(jars: Sequence[Jar], folder: Path, progress: Progress) -> list[Path]:
    """Give each jar's place in `folder`, fetching those that are missing or damaged."""
    if missing := [jar for jar in jars if not jar.is_whole_in(folder)]:
        folder.mkdir(parents=True, exist_ok=True)
        size = sum(jar.size for jar in missing)
        with (
            progress.task(f"Fetching Neo4j ({max(size // 10**6, 1)} MB, once)", size) as advance,
            FileLock(folder / "fetch.lock"),
        ):
            for leftover in folder.glob(".*.tmp"):
                leftover.unlink(missing_ok=True)
            _fetch_all(missing, folder, advance)
    return [folder / jar.name for jar in jars]


def servable(jar: Path, scratch: Path) -> Path:
    """The jar; or Browser unpacked in `scratch`, where its path is one that Jetty cannot serve."""
    if not jar.name.startswith("neo4j-browser-") or re.fullmatch(r"[\w ./\\:-]+", str(jar), re.A):
        return jar
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.unpack_archive(jar, scratch, "zip")
    return scratch


def _fetch_all(jars: Sequence[Jar], folder: Path, advance: Advance) -> None:
    mirror = chosen_mirror()
    waiting = sorted(jars, key=lambda jar: jar.size)  # Taken from the end: largest first.
    outcomes: SimpleQueue[Exception | None] = SimpleQueue()

    def work() -> None:
        try:
            while jar := _next(waiting):
                if jar.is_whole_in(folder):  # Another command fetched it while this one waited.
                    advance(jar.size)
                else:
                    _fetch_one(jar, folder, mirror, advance)
        except Exception as error:
            outcomes.put(error)
        else:
            outcomes.put(None)

    # Not an executor: its threads are joined on exit, so a stalled download would outlast Ctrl-C.
    for _ in range(_THREADS):
        threading.Thread(target=work, daemon=True).start()
    try:
        for _ in range(_THREADS):
            if error := outcomes.get():
                raise error
    finally:
        waiting.clear()
        mirror.close()


def _next(waiting: list[Jar]) -> Jar | None:
    try:
        return waiting.pop()
    except IndexError:
        return None


def _fetch_one(jar: Jar, folder: Path, mirror: Mirror, advance: Advance) -> None:
    for attempts_left in reversed(range(_ATTEMPTS)):
        received = 0
        try:
            with replacing(folder / jar.name) as stream:
                for chunk in _verified(jar, mirror):
                    received += stream.write(chunk)
                    advance(len(chunk))
            return
        except DatabaseError:
            # A transfer that broke off is worth another try; one that never began is not.
            if not (attempts_left and received):
                raise
            advance(-received)


def _verified(jar: Jar, mirror: Mirror) -> Iterator[bytes]:
    digest, size = hashlib.sha256(), 0
    with closing(mirror.read(jar.path)) as chunks:
        for chunk in chunks:
            digest.update(chunk)
            size += len(chunk)
            if size > jar.size:
                break
            yield chunk
    if digest.hexdigest() != jar.sha256:
        raise mirror.failure(jar.path, "its SHA-256 is not the pinned one, so it was not kept")
