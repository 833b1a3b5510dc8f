"""What lies over a set of tiles, or over all that are in view: areas, highlights and weather."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HIGHLIGHT_STYLES = ("warning", "fill", "path")
SHAPE_STYLES = ("blaze", "wave", "cloud", "sigil", "rays", *HIGHLIGHT_STYLES)
OVER_BODIES = ("blaze", "cloud")
UNDER_BODIES = tuple(it for it in SHAPE_STYLES if it != "blaze")
"""A cloud is both: most of it lies behind whoever stands in it, and a few puffs in front."""
WEATHERS = ("rain", "snow", "ash")


class ShapePlan(NamedTuple):
    """Some tiles, drawn as one shape."""

    style: str
    corner: tuple[int, int]
    """The x and y of its first tile."""
    texels: NDArray[np.float32]
    """Four numbers for each tile. The first is over 0.5 inside the shape, and the second is its age there, to 1.

    An area has two more: 1 if it may spill onto the tile, and the straight way there from its origin.
    """
    colors: NDArray[np.uint8]
    """Its ramp, at eight even levels."""
    density: tuple[int, int]
    """Its pixels across and up a tile."""
    opacity: float = 1
    origin: tuple[float, float] = (0, 0)
    """In tiles, from the corner of its first."""
    depth_tiles: float = 1
    """How far behind its front it is over."""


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
