"""Measures how bright a star is."""

from math import log10
from statistics import median

from .calibration import calibrate
from .frames import Frame

ZERO_POINT = 24.6


def magnitude(raw: Frame, dark: Frame, flat: Frame, aperture: slice) -> float:
    frame = calibrate(raw, dark, flat)
    sky = median(frame.pixels)
    counts = sum(value - sky for value in frame.pixels[aperture])
    return ZERO_POINT - 2.5 * log10(counts / frame.seconds)
