"""Stats that stand for a file's content, and when they can be relied on."""

import os
import time
from operator import attrgetter

Stamp = tuple[int, int, int, int] | None
UNSETTLED: Stamp = (-1, -1, -1, -1)

# A file saved twice within one tick of its file system's clock can keep its stats.
_FINE_TICK_NS = 50 * 10**6
_COARSE_TICK_NS = 2 * 10**9
_stamp = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")


def stamps_of(paths: list[str]) -> list[Stamp]:
    try:
        return list(map(_stamp, map(os.stat, paths)))
    except OSError:
        half = len(paths) // 2
        return stamps_of(paths[:half]) + stamps_of(paths[half:]) if half else [None]


def is_settled(modified_ns: int, changed_ns: int, now_ns: int) -> bool:
    """Whether any later change is sure to give other stats."""
    tick = _FINE_TICK_NS if changed_ns % 10**9 else _COARSE_TICK_NS
    return now_ns - tick >= changed_ns and abs(now_ns - modified_ns) >= tick


def differing(before: list[Stamp], after: list[Stamp]) -> list[int]:
    if before == after:
        return []
    return [n for n, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


def settled(stamp: Stamp, now_ns: int) -> Stamp:
    """A stamp to compare with later. One that cannot be relied on equals none."""
    return stamp if stamp is None or is_settled(stamp[0], stamp[1], now_ns) else UNSETTLED


def stamp_now(path: str) -> Stamp:
    now_ns = time.time_ns()
    return settled(stamps_of([path])[0], now_ns)
