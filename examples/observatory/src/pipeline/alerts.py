"""Decides whether a star changed enough to tell someone."""

from statistics import median

THRESHOLD_MAGNITUDES = 0.5


def is_outburst(curve: list[float]) -> bool:
    return median(curve) - curve[-1] > THRESHOLD_MAGNITUDES
