"""Removes the camera's own signal from a frame."""

from statistics import fmean

from .frames import Frame


def calibrate(raw: Frame, dark: Frame, flat: Frame) -> Frame:
    scale = raw.seconds / dark.seconds
    mean_response = fmean(flat.pixels)
    pixels = (
        (value - scale * current) * mean_response / response
        for value, current, response in zip(raw.pixels, dark.pixels, flat.pixels, strict=True)
    )
    return Frame(tuple(pixels), raw.seconds)
