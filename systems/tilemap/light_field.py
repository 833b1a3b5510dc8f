"""The sum of all lamps over a part of the map. Only a lamp that has changed is worked out again."""

import math
from collections import Counter
from typing import NamedTuple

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


class _Shining(NamedTuple):
    """Some lamps that are all alike, and what is needed to take their light out again."""

    lamp: Lamp
    copies: int
    pool: NDArray[np.int32]
    """The part of one's pool that falls on the field."""
    onto: TileRect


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
        self._rows = b""
        self._lamps: dict[tuple[int, ...], _Shining] = {}
        """By their rows."""
        self._floats = Memo[NDArray[np.float32]]()

    @property
    def flickers(self) -> bool:
        """Does any of its lamps flicker?"""
        return any(it.lamp.flicker for it in self._lamps.values())

    def update(self, rows: NDArray[np.int64], opaque: NDArray[np.bool_], visible: NDArray[np.bool_]) -> None:
        """Shine with these `Lamp`s. The masks cover the rectangle with its margin."""
        is_same = opaque is self._opaque and visible is self._visible
        if is_same and rows.tobytes() == self._rows:
            return
        rebuilt = None if is_same else (opaque != self._opaque) | (visible != self._visible)
        wanted = Counter(map(tuple, rows.tolist()))
        for key, it in list(self._lamps.items()):
            if wanted.get(key) != it.copies or (rebuilt is not None and rebuilt[self._square(it.lamp)].any()):
                self._add(self._lamps.pop(key), -1)
        self._opaque, self._visible, self._rows = opaque, visible, rows.tobytes()
        for key in wanted.keys() - self._lamps.keys():
            self._lamps[key] = self._shining(Lamp._make(key), wanted[key])
            self._add(self._lamps[key], 1)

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

    def _square(self, lamp: Lamp) -> TileRect:
        (row, column), reach = lamp.tile, lamp.reach
        y, x = row - self.rect[0].start + MARGIN_TILES, column - self.rect[1].start + MARGIN_TILES
        return slice(y - reach, y + reach + 1), slice(x - reach, x + reach + 1)

    def _shining(self, lamp: Lamp, copies: int) -> _Shining:
        square = self._square(lamp)
        pool = pool_of(lamp, self._opaque[square], self._visible[square])
        rows, columns = (slice(2 * (it.start - MARGIN_TILES), 2 * (it.stop - MARGIN_TILES) + 1) for it in square)
        onto = widened((rows, columns), 0, self._layers.shape[1:3])
        return _Shining(lamp, copies, pool[within(onto, (rows, columns))], onto)

    def _add(self, shining: _Shining, sign: int) -> None:
        lamp, copies, pool, onto = shining
        self.pools_added += 1
        light = pool[..., np.newaxis] * np.array([lamp.red, lamp.green, lamp.blue], np.int32)
        self._layers[0][onto] += sign * copies * light
        if lamp.flicker:
            self._layers[1 + lamp.rhythm][onto] += sign * copies * (light * lamp.flicker >> 4)
