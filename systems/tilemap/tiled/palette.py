"""Turns Tiled's global ids into the numbers of one small palette."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError, Tile
from rampfire.components.color import Color, checked_color
from rampfire.components.tiles import MAX_PALETTE
from rampfire.systems.assets.picture import Box
from rampfire.systems.tilemap.tiled.cells import Gids
from rampfire.systems.tilemap.tiled.level import Properties
from rampfire.systems.tilemap.tiled.properties import is_on
from rampfire.systems.tilemap.tiled.tilesets import FLIP_DIAGONAL, FLIP_X, FLIP_Y, NUMBER, Art, Tilesets


class Palette:
    """The tiles that a map's layers use, each with its flips, in the order in which they were met."""

    def __init__(self, tilesets: Tilesets, cell_px: tuple[int, int]) -> None:
        self._tilesets, self._cell_px = tilesets, cell_px
        self._numbers: dict[int, int] = {}
        self.tiles: list[Tile | None] = [None]
        self.properties: list[Properties] = [{}]

    def number(self, gids: Gids, extent: Box) -> NDArray[np.uint16]:
        """A layer's cells as numbers of this palette, which grows to hold them."""
        # Most cells repeat the one before them, so only the first of each run is looked up.
        flat = gids.ravel()
        starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
        used = np.unique(runs := flat[starts])
        if len(used) > MAX_PALETTE:
            raise _too_many()
        numbers = np.zeros(len(used), np.uint16)
        for place, gid in enumerate(used.tolist()):
            try:
                numbers[place] = self._number_of(gid)
            except RampfireError as error:
                row, column = divmod(int(np.argmax(flat == gid)), extent.width)
                raise RampfireError(f"at {column + extent.left}, {row + extent.top}: {error}") from None
        return np.repeat(numbers[np.searchsorted(used, runs)], np.diff(starts, append=len(flat))).reshape(gids.shape)

    def _number_of(self, gid: int) -> int:
        if not gid & NUMBER:
            return 0
        if (key := gid & (FLIP_X | FLIP_Y | FLIP_DIAGONAL | NUMBER)) not in self._numbers:
            if len(self.tiles) == MAX_PALETTE:
                raise _too_many()
            art = self._tilesets.art(gid)
            self._numbers[key] = len(self.tiles)
            self.tiles.append(self._tile(art, gid))
            self.properties.append(art.properties)
        return self._numbers[key]

    def _tile(self, art: Art, gid: int) -> Tile:
        # Tiled's diagonal flip comes first, and is a quarter turn and then a flip from left to right.
        is_turned, properties = bool(gid & FLIP_DIAGONAL), art.properties
        size = art.size[::-1] if is_turned else art.size
        fills_cell = art.tileset.fits_grid or (size == self._cell_px and art.offset == (0, 0))
        return Tile(
            art.image, frame=art.frame,
            anchor=None if fills_cell else "corner", offset=(0, 0) if fills_cell else (art.offset[0], -art.offset[1]),
            turn=int(is_turned), flip_x=bool(gid & FLIP_X) != is_turned, flip_y=bool(gid & FLIP_Y),
            opaque=is_on(properties.get("opaque")), light=_light(properties),
            raised=fills_cell and is_on(properties.get("raised")),
            edges="organic" if fills_cell and properties.get("edges") == "organic" else None,
        )  # fmt: skip


def _light(properties: Properties) -> Color | None:
    """A tile's `light` property, if that is a color. A game may have its own of that name, such as a radius."""
    if isinstance(light := properties.get("light"), str | tuple):
        with suppress(RampfireError):
            return checked_color("light", light)
    return None


def _too_many() -> RampfireError:
    return RampfireError(f"a map may use {MAX_PALETTE - 1:,} different tiles, with each flip counted")
