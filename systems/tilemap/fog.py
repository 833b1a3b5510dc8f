"""How well each tile is known, at any moment."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.tilemap.eases import Eases
from rampfire.systems.tilemap.fine_grid import darker_edges
from rampfire.systems.tilemap.reveals import Reveal

UNSEEN, EXPLORED, VISIBLE = 0, 127, 254

Mask = NDArray[np.bool_]


class Fog(Eases):
    """How well each tile is known. Its levels run from UNSEEN to VISIBLE."""

    def __init__(self, visible: NDArray[Any], explored: NDArray[Any], now: float) -> None:
        """What is known from the start shows at once."""
        self.visible, self._explored = visible.astype(bool), explored.astype(bool)
        super().__init__(_level(self.visible, self._explored), now)
        self.sweeping_until = self._glowing_until = now
        self._new_at: float | None = now
        self._glows = np.zeros((*visible.shape, 3), np.uint8)
        """The color with which each tile's sweep lights it."""

    def sync(self, visible: NDArray[Any], explored: NDArray[Any], now: float) -> None:
        """Start an ease on each tile that the host has changed."""
        visible, explored = visible.astype(bool, copy=False), explored.astype(bool, copy=False)
        changed = (visible != self.visible) | (explored != self._explored)
        if not changed.any():
            return
        tiles = np.unravel_index(np.flatnonzero(changed), changed.shape)
        self.visible[tiles], self._explored[tiles] = visible[tiles], explored[tiles]
        target = _level(visible[tiles], explored[tiles])
        differs = target != self.target[tiles]
        tiles = (tiles[0][differs], tiles[1][differs])
        self.aim(tiles, target[differs], now)
        self._glows[tiles] = 0

    def sweep(self, reveal: Reveal, now: float) -> None:
        """Hold back the tiles of the mask that are still coming in, and let them in by the pattern."""
        mask, pattern, front, seconds, glow, replay = reveal
        tiles = np.nonzero(mask & (self.target > UNSEEN))
        shown = np.rint(self.levels(tiles, now)) * (not replay and now != self._new_at)
        is_new = shown < EXPLORED
        rows, columns = tiles = (tiles[0][is_new], tiles[1][is_new])
        if len(rows) == 0:
            return
        turns = pattern(columns, rows)
        turns -= turns.min()
        front = front if turns.any() else 1
        self.origin[tiles], self._glows[tiles] = shown[is_new], glow
        self.retime(tiles, now + turns / (turns.max() or 1) * seconds * (1 - front), seconds * front)
        self.sweeping_until = max(self.sweeping_until, round(now + seconds, 6))
        self._glowing_until = self.sweeping_until if any(glow) else self._glowing_until

    def settle(self, now: float) -> None:
        """Finish every ease and every reveal."""
        super().settle(now)
        self._glows = np.zeros(self._glows.shape, np.uint8)
        self._new_at, self.sweeping_until = None, now

    def texels(self, rect: tuple[slice, slice], now: float, *, is_fine: bool) -> NDArray[np.uint8]:
        """For each tile in a rectangle, or each point of its fine grid, its level and the color of its glow."""
        left = self.left(rect, now)
        centers = np.zeros((*left.shape, 4), np.uint8)
        centers[..., 0] = self.blend(rect, left) + np.float32(0.5)
        if now < self._glowing_until:
            centers[..., 1:] = (4 * left * (1 - left))[..., np.newaxis] * self._glows[rect]
        return darker_edges(centers) if is_fine else centers


def _level(visible: Mask, explored: Mask) -> NDArray[np.uint8]:
    return np.where(visible, np.uint8(VISIBLE), explored * np.uint8(EXPLORED))
