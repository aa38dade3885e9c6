"""The run that follows each night."""

from .frames import Frame
from .photometry import magnitude


def light_curve(frames: list[Frame], dark: Frame, flat: Frame, aperture: slice) -> list[float]:
    return [magnitude(frame, dark, flat, aperture) for frame in frames]
