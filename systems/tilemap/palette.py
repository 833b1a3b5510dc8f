"""A map's palette, as rows of the plan and as arrays by tile number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError, Tile
from rampfire.components.color import to_unit
from rampfire.systems.assets import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import Window
from rampfire.systems.ramps import Ramps


class Palette:
    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, entries: tuple[Tile | None, ...]) -> None:
        self._plan, self.entries = plan, entries
        weights = [(tile and tile.variants) or (1,) for tile in entries]
        looks = [
            _resolve(plan, images, ramps, tile, frame)
            for tile, shares in zip(entries, weights, strict=True)
            for frame in range(len(shares))
        ]
        self._rows = np.array([plan.tiles.add(**fields) for fields in looks], np.intp)
        # Tile number n owns the stretch from n to n + 1, which its variants share out by weight.
        ends = [number + np.cumsum(shares) / sum(shares) for number, shares in enumerate(weights)]
        self._ends = np.concatenate(ends).round(9) if len(looks) > len(entries) else None
        self._last: tuple[Window, NDArray[Any], NDArray[np.intp]] | None = None
        self.opaque = np.array([bool(tile and tile.opaque) for tile in entries])
        glows = np.array([to_unit((tile and tile.light) or "black") for tile in entries], np.float32).reshape(-1, 4)
        self.glows = glows[:, :3] * glows[:, 3:]

    def rows(self, tiles: NDArray[Any], window: Window, seed: int) -> NDArray[np.intp]:
        """See `GroundPlan.tile_rows`."""
        if self._last is None or self._last[0] != window or not np.array_equal(self._last[1], tiles):
            check_tiles(tiles, len(self.entries))
            looks = tiles if self._ends is None else self._ends.searchsorted(tiles + tile_luck(window, seed), "right")
            self._last = window, tiles.copy(), self._rows.take(looks)
        return self._last[2]

    def release(self) -> None:
        for row in self._rows.tolist():
            self._plan.tiles.remove(row)


def tile_luck(window: Window, seed: int) -> NDArray[np.float64]:
    """From 0 to just under 1, and the same for a tile whatever the window."""
    y, x = (np.arange(side.start, side.stop, dtype=np.uint32) for side in window)
    bits = y[:, np.newaxis] * np.uint32(0x9E3779B1) + x * np.uint32(0x85EBCA6B) + np.uint32(seed * 0xC2B2AE35 % 2**32)
    bits = (bits ^ (bits >> 16)) * np.uint32(0x45D9F3B5)
    bits = (bits ^ (bits >> 15)) * np.uint32(0x2C1B3C6D)
    return np.asarray((bits >> 16) / 2**16)


def check_tiles(tiles: NDArray[Any], palette_size: int) -> None:
    for tile in (tiles.min(), tiles.max()):
        if not 0 <= tile < palette_size:
            raise RampfireError(f"the map holds the tile {int(tile)}, but its palette has only 0 to {palette_size - 1}")


def _resolve(plan: DrawPlan, images: Images, ramps: Ramps, tile: Tile | None, variant: int) -> dict[str, int]:
    """Animated tiles all play from the clock's start, so that they keep in step."""
    picture = images.get(tile.image, variant if tile.variants else tile.frame) if tile else None
    ramp = ramps.first_of(tile.ramp, images.own_ramp(tile.image)) if tile else None
    plays = bool(picture and picture.timing)
    plan.has_animations |= plays
    return {"image": plan.images.number(picture), "ramp": plan.ramps.number(ramp), "plays": plays}
