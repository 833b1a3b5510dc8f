"""The sum of all lamps over a part of the map. Only a lamp that has changed is worked out again."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.systems.plan import Memo, TileRect
from rampfire.systems.tilemap.lamps import FLICKER_RHYTHMS, STEPS_PER_COLOR, STEPS_PER_POOL, Lamp, pool_of
from rampfire.systems.tilemap.rects import widened, within

MARGIN_TILES = 2 * (MAX_LIGHT_TILES + 2)
"""A lamp may stand its reach outside the rect, and see as far again."""
# Two sines for each rhythm. All are under 3 Hz, so that no flicker is a flash.
_FLICKER_HZ = np.array([[1.13, 2.71], [1.37, 2.33], [0.89, 2.93]])


class LightField:
    """The light of all lamps on a rectangle of the map, summed in whole numbers."""

    def __init__(self, rect: TileRect) -> None:
        self.rect = rect
        self.pools_added = 0
        """Counts the work done, and so changes whenever the light does."""
        rows, columns = (side.stop - side.start for side in rect)
        # The first layer is all the light; each of the others is the part of it that flickers to one rhythm.
        self._layers = np.zeros((1 + FLICKER_RHYTHMS, 2 * rows + 1, 2 * columns + 1, 3), np.int32)
        self._opaque = np.zeros((rows + 2 * MARGIN_TILES, columns + 2 * MARGIN_TILES), bool)
        self._visible = self._opaque
        self._rows = np.zeros((0, len(Lamp._fields)), np.int64)
        self._lamps: Counter[Lamp] = Counter()
        self._floats = Memo[NDArray[np.float32]]()

    @property
    def flickers(self) -> bool:
        """Does any of its lamps flicker?"""
        return bool(self._rows[:, Lamp._fields.index("flicker")].any())

    def update(self, rows: NDArray[np.int64], opaque: NDArray[np.bool_], visible: NDArray[np.bool_]) -> None:
        """Shine with these `Lamp`s. The masks cover the rectangle with its margin."""
        rebuilt = (opaque != self._opaque) | (visible != self._visible)
        if np.array_equal(rows, self._rows) and not rebuilt.any():
            return
        lamps = Counter(map(Lamp._make, rows.tolist()))
        kept = self._lamps & lamps
        if rebuilt.any():
            kept = Counter({lamp: count for lamp, count in kept.items() if not rebuilt[self._square(lamp)].any()})
        for lamp, count in (self._lamps - kept).items():
            self._add(lamp, -count)
        self._opaque, self._visible = opaque, visible
        for lamp, count in (lamps - kept).items():
            self._add(lamp, count)
        self._rows, self._lamps = rows, lamps

    def at(self, part: tuple[slice, slice], now: float) -> NDArray[np.float32]:
        """The light on a part of the fine grid, at a moment."""
        scale, layers = np.float32(1 / (STEPS_PER_COLOR * STEPS_PER_POOL)), self._layers[:, part[0], part[1]]
        floats = self._floats.get((self.pools_added, part), lambda: layers.astype(np.float32) * scale)
        light = floats[0].copy()
        if self.flickers:
            dips = 0.5 + 0.25 * np.sin(math.tau * (_FLICKER_HZ * now % 1)).sum(axis=1)
            for dip, layer in zip(dips.tolist(), floats[1:], strict=True):
                light -= dip * layer
        return np.asarray(light)

    def _square(self, lamp: Lamp) -> tuple[slice, ...]:
        middles = (tile - side.start + MARGIN_TILES for tile, side in zip(lamp.tile, self.rect, strict=True))
        return tuple(slice(middle - lamp.reach, middle + lamp.reach + 1) for middle in middles)

    def _add(self, lamp: Lamp, count: int) -> None:
        self.pools_added += 1
        square = self._square(lamp)
        pool = pool_of(lamp, self._opaque[square], self._visible[square])
        rows, columns = (slice(2 * (it.start - MARGIN_TILES), 2 * (it.stop - MARGIN_TILES) + 1) for it in square)
        onto = widened((rows, columns), 0, self._layers.shape[1:3])
        inside = within(onto, (rows, columns))
        light = pool[inside[0], inside[1], np.newaxis] * np.array([lamp.red, lamp.green, lamp.blue], np.int32)
        self._layers[0, onto[0], onto[1]] += count * light
        if lamp.flicker:
            self._layers[1 + lamp.rhythm, onto[0], onto[1]] += count * (light * lamp.flicker // 16)
