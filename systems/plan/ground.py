"""The map, as the renderer asks about it: only where a camera looks. Asking changes no answer."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

TileRect = tuple[slice, slice]
"""Rows and columns of the map."""

CELL_MARGIN = 2
"""`Cells` cover this many more all round than were asked for, since terrain looks at its neighbors."""

# fmt: off
STAMP = np.dtype([
    # box: its left, bottom, width and height in world pixels. It repeats every `period` of them.
    ("box", "f4", 4), ("tint", "f4", 4), ("period", "f4", 2),
    # The x and y of the cell whose light and depth it has, if it `stands`. row: of the plan's tiles.
    ("cell", "f4", 2), ("stands", "f4"), ("row", "f4"), ("unused", "f4", 2),
])
"""A picture on a layer that does not just fill one cell: a tall tile, a pebble or a whole image."""
# fmt: on


class Terrain(IntEnum):
    """The flags of a cell of generated terrain. The bits below them hold its tile number."""

    ORGANIC = 1 << 16
    RAISED = 1 << 17
    GRASS = 1 << 18
    FOAM = 1 << 19
    CRUST = 1 << 20
    UNKNOWN = 1 << 21
    TUFTS = 1 << 22
    ROCK_BELOW = 1 << 23
    """The cell one row down is a wall or unknown. A wall's top depends on cells two rows down, and sees them so."""


class Cells(NamedTuple):
    """What one layer shows in a rectangle. It is the same object for as long as nothing there has changed."""

    rows: NDArray[np.intp]
    """For each cell, its row of the plan's tiles, or -1."""
    words: NDArray[np.uint32] | None
    """Two more numbers for each: a terrain's flags and the color of its rim, or a glyph's two colors."""
    stamps: NDArray[Any]
    """In the order in which they are drawn, over the cells."""


class LayerPlan(Protocol):
    """One layer of the map."""

    is_terrain: bool
    passes: tuple[str, ...]
    """The baker's programs that draw it, in order."""
    stands: bool
    """May any of it stand in front of a body?"""
    color: tuple[float, ...]
    offset: tuple[float, float]
    """In world pixels."""

    def cells(self, rect: TileRect, now: float) -> Cells:
        """What it shows there. The rectangle may reach past the map."""


class CoverPlan(NamedTuple):
    """Fire or gas, where the camera looks."""

    is_gas: bool
    ramp: int
    rect: TileRect
    density: NDArray[np.uint8]


class ViewLight(NamedTuple):
    """The light in one camera's view. Each array is the same object for as long as nothing has changed."""

    ground: NDArray[np.uint8]
    """Its color and the ground's opacity, at each tile's center, edges and corners."""
    above: NDArray[np.uint8]
    """The same for the layers above the bodies, which thin out over creatures."""
    bodies: NDArray[np.float32] | None
    """Its color on each row of the bodies table, if the map is lit."""


class GroundPlan(Protocol):
    """The map."""

    tile_size: tuple[float, float]
    shape: tuple[int, ...]
    fog: Any
    """The `tilemap.fog.Fog`, whose `texels` stay the same for as long as its `moment` does."""
    remembered: tuple[float, ...]
    unseen: tuple[float, ...]
    softness: float
    """These three are the map's `FogStyle`. `unseen` is premultiplied."""
    bounds: TileRect
    """The cells that anything may be drawn on, which offsets and tall tiles take past the map."""
    reach: int
    """How many cells from its own a standing tile may show."""

    @property
    def density(self) -> tuple[int, int]:
        """The pixels across and up one cell that keep all the detail of its art."""

    @property
    def stacks(self) -> tuple[Sequence[LayerPlan], Sequence[LayerPlan]]:
        """The layers under the bodies and those above, from the bottom up. A new pair means that all is drawn anew."""

    def walls_in(self, rect: TileRect) -> NDArray[np.bool_]:
        """The tiles there that are walls, or are off the map."""

    def glows(self, rect: TileRect, now: float) -> NDArray[np.float32]:
        """The color that each visible tile there gives off."""

    def light(self, rect: TileRect, now: float) -> ViewLight | None:
        """The light there, or `None` if the fog's own texels will do."""

    def cover_plans(self, rect: TileRect, now: float) -> list[CoverPlan]:
        """The fire and gas that can be seen there."""
