"""One exposure of the camera."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Frame:
    pixels: tuple[float, ...]
    seconds: float
