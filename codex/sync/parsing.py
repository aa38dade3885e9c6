"""Parses sources. Given many, a second process works from the end of the list until the two meet.

That process is only an optimisation: whatever it fails to read is read here.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

import msgspec

from codex.sources.base import BaseLoader, Draft, Notice, Parsed, Source
from codex.support.text import noting_guesses

_WORTH_A_PROCESS = 60
# They read many small files, and need nothing that their `find` has worked out.
_SHARED_LOADERS = frozenset({"backlog", "inference", "plans", "symbols"})

Job = tuple[BaseLoader, Source]
_Reading = list[Parsed] | None


def readings(jobs: Sequence[Job]) -> Generator[tuple[int, Iterable[Parsed]], None, None]:
    """Each job's index with what it gives, in any order. Close it to end the second process."""
    shared = deque(at for at, (loader, _) in enumerate(jobs) if loader.name in _SHARED_LOADERS)
    others = sorted(set(range(len(jobs))).difference(shared))
    with _second_process([jobs[at] for at in reversed(shared)]) as done:
        for at in others:
            yield at, _parsed(*jobs[at])
        while shared:
            at, items = (shared.pop(), done.popleft()) if done else (shared.popleft(), None)
            yield at, _parsed(*jobs[at]) if items is None else items


def _parsed(loader: BaseLoader, source: Source) -> Iterator[Parsed]:
    """What the loader gives, and a notice for each encoding that was guessed to give it."""
    said_something = False
    with noting_guesses() as guesses:
        for item in loader.parse(source):
            said_something = True
            yield item
    for file, guess in guesses.items() if said_something else ():
        yield Notice(guess if file in (None, source.name) else f"{file} {guess}")


@contextmanager
def _second_process(jobs: list[Job]) -> Iterator[deque[_Reading]]:
    """Its readings arrive in the order of `jobs`."""
    done: deque[_Reading] = deque()
    process = _start() if len(jobs) >= _WORTH_A_PROCESS and (os.cpu_count() or 1) > 1 else None
    if process is None:
        yield done
        return

    def collect() -> None:
        assert process.stdin
        assert process.stdout
        with suppress(Exception), process:
            work = [(type(loader), source) for loader, source in jobs]
            with process.stdin:
                pickle.dump((__file__, jobs[0][0].settings, work), process.stdin)
            while True:
                done.append(pickle.load(process.stdout))

    collector = threading.Thread(target=collect, daemon=True)
    collector.start()
    try:
        yield done
    finally:
        process.kill()
        collector.join()


def _start() -> "subprocess.Popen[bytes] | None":
    # Without -P, Python would import from the current folder, which may be anybody's repository.
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with suppress(OSError):
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    return None


def _serve() -> None:
    gc.set_threshold(700_000, 10, 10)
    installation, settings, work = pickle.load(sys.stdin.buffer)
    loader_of = cache(lambda kind: kind(settings))
    for kind, source in work if installation == __file__ else ():
        try:
            reading = pickle.dumps(list(map(_encoded, _parsed(loader_of(kind), source))))
        except Exception:
            reading = pickle.dumps(None)
        sys.stdout.buffer.write(reading)
        sys.stdout.flush()


def _encoded(item: Parsed) -> Parsed:
    if isinstance(item, Draft):
        return Draft(msgspec.Raw(msgspec.json.encode(item.data, enc_hook=str)))
    return item


if __name__ == "__main__":
    _serve()
