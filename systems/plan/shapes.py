"""What lies over a set of tiles, or over all that are in view: areas, highlights and weather."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SHAPE_STYLES = ("blaze", "wave", "cloud", "warning", "fill", "path")
OVER_BODIES = ("blaze", "cloud")
WEATHERS = ("rain", "snow", "ash")


class ShapePlan(NamedTuple):
    """Some tiles, drawn as one shape."""

    style: str
    corner: tuple[int, int]
    """The x and y of its first tile."""
    texels: NDArray[np.float32]
    """For each tile: 1 if the shape shows there, and how far through its time the shape is there, from 0 to 1."""
    colors: NDArray[np.uint8]
    """Its ramp, at eight even levels."""
    opacity: float = 1


class WeatherPlan(NamedTuple):
    """What falls on the ground that is in sight."""

    kind: int
    """Its place in `WEATHERS`."""
    strength: float
    wind: float
    color: tuple[float, ...]


def colors_of(table: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A shape's `colors`, from a ramp's table."""
    return table[np.linspace(0, 255, 8).astype(np.intp)]
