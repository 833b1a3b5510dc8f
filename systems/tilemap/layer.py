"""One layer of a map: its tiles, and its palette as rows of the plan."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError, Tile
from rampfire.components.color import to_unit
from rampfire.systems.assets import Images
from rampfire.systems.plan import DrawPlan, TileRect, Writer
from rampfire.systems.ramps import Ramps


class Layer:
    """A grid of tile numbers, and what each number stands for. The grid is the host's, and is read where it shows."""

    def __init__(
        self, palette: tuple[Tile | None, ...], plan: DrawPlan, writer: Writer, images: Images, ramps: Ramps, seed: int
    ) -> None:
        self._plan, self.palette, self._seed = plan, palette, seed
        self.tiles: NDArray[Any] = np.zeros((0, 0), int)
        weights = [(tile and tile.variants) or (1,) for tile in palette]
        looks = [
            _resolve(plan, images, ramps, tile, frame)
            for tile, shares in zip(palette, weights, strict=True)
            for frame in range(len(shares))
        ]
        self._rows = np.array([writer.add(values) for values in looks], np.intp)
        # Tile number n owns the stretch from n to n + 1, which its variants share out by weight.
        ends = [number + np.cumsum(shares) / sum(shares) for number, shares in enumerate(weights)]
        self._ends = np.concatenate(ends).round(9) if len(looks) > len(palette) else None
        self._last: tuple[TileRect, NDArray[Any], NDArray[np.intp]] | None = None
        # By tile number, with one more at the end for -1, which is off the map.
        self.opaque = np.array([bool(tile and tile.opaque) for tile in (*palette, None)])
        glows = np.array([to_unit((tile and tile.light) or "black") for tile in (*palette, None)], np.float32)
        self.glows = glows[:, :3] * glows[:, 3:]

    def tile_rows(self, rect: TileRect) -> NDArray[np.intp]:
        """For each tile there, its row of the plan. It is the same array for as long as nothing has changed."""
        tiles = self.tiles[rect]
        if self._last is None or self._last[0] != rect or not np.array_equal(self._last[1], tiles):
            check_tiles(tiles, len(self.palette))
            ends = self._ends
            looks = tiles if ends is None else ends.searchsorted(tiles + tile_noise(rect, self._seed), "right")
            self._last = rect, tiles.copy(), self._rows.take(looks)
        return self._last[2]

    def release(self) -> None:
        """Give its rows back."""
        for row in self._rows.tolist():
            self._plan.tiles.remove(row)


def tile_noise(rect: TileRect, seed: int) -> NDArray[np.float64]:
    """A random number for each tile, from 0 to just under 1, and the same for a tile whatever the rect."""
    y, x = (np.arange(side.start, side.stop, dtype=np.uint32) for side in rect)
    bits = y[:, np.newaxis] * np.uint32(0x9E3779B1) + x * np.uint32(0x85EBCA6B) + np.uint32(seed * 0xC2B2AE35 % 2**32)
    bits = (bits ^ (bits >> 16)) * np.uint32(0x45D9F3B5)
    bits = (bits ^ (bits >> 15)) * np.uint32(0x2C1B3C6D)
    return np.asarray((bits >> 16) / 2**16)


def check_tiles(tiles: NDArray[Any], palette_size: int) -> None:
    """Raise if the palette lacks one of these numbers."""
    for tile in (tiles.min(), tiles.max()):
        if not 0 <= tile < palette_size:
            raise RampfireError(f"the map holds the tile {int(tile)}, but its palette has only 0 to {palette_size - 1}")


def _resolve(plan: DrawPlan, images: Images, ramps: Ramps, tile: Tile | None, variant: int) -> tuple[float, ...]:
    """Its row. Animated tiles all play from the clock's start, so that they keep in step."""
    picture = images.get(tile.image, variant if tile.variants else tile.frame) if tile else None
    ramp = ramps.first_of(tile.ramp, images.own_ramp(tile.image)) if tile else None
    return 0 if picture and picture.timing else math.nan, math.inf, plan.images.number(picture), plan.ramps.number(ramp)
