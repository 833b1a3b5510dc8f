"""How well each tile is known, at any moment."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Box
from rampfire.systems.tilemap.eases import Eases
from rampfire.systems.tilemap.fine_grid import darker_edges
from rampfire.systems.tilemap.reveals import Reveal

UNSEEN, EXPLORED, VISIBLE = 0, 127, 254

Mask = NDArray[np.bool_]


class FogChanges(NamedTuple):
    """Tiles, as numpy indexes, whose place in the player's memory has changed."""

    learned: Any
    """They were unseen, and are explored though not in sight."""
    hidden: Any
    """They have just gone out of sight."""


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
        self.was_seen = self.visible.copy()
        """The tiles that have ever been in sight."""
        self._find_view(slice(0, len(visible)), slice(0, visible.shape[1]))

    def sync(self, visible: NDArray[Any], explored: NDArray[Any], now: float) -> FogChanges | None:
        """Start an ease on each tile that the host has changed."""
        visible, explored = visible.astype(bool, copy=False), explored.astype(bool, copy=False)
        changed = (visible != self.visible) | (explored != self._explored)
        if not changed.any():
            return None
        tiles = np.unravel_index(np.flatnonzero(changed), changed.shape)
        self.visible[tiles], self._explored[tiles] = visible[tiles], explored[tiles]
        self.was_seen[tiles] |= visible[tiles]
        target = _level(visible[tiles], explored[tiles])
        (rows, columns), before = tiles, self.target[tiles]
        is_learned, is_hidden = (before == UNSEEN) & (target == EXPLORED), (before == VISIBLE) & (target < VISIBLE)
        changes = FogChanges((rows[is_learned], columns[is_learned]), (rows[is_hidden], columns[is_hidden]))
        was = self._view[0] if self._view[0][0].stop else [slice(int(it[0]), 0) for it in tiles]
        self._find_view(
            *(slice(min(old.start, it.min()), max(old.stop, it.max() + 1)) for old, it in zip(was, tiles, strict=True))
        )
        differs = target != before
        tiles = (tiles[0][differs], tiles[1][differs])
        self.aim(tiles, target[differs], now)
        self._glows[tiles] = 0
        return changes

    @property
    def view_rect(self) -> tuple[slice, slice]:
        """The rectangle round all the visible tiles."""
        return self._view[0]

    @property
    def middle_of_view(self) -> tuple[float, float]:
        """The row and the column in the middle of the visible tiles."""
        rows, columns = self._view[0]
        return (rows.start + rows.stop - 1) / 2, (columns.start + columns.stop - 1) / 2

    def watched(self, most_tiles: int) -> tuple[tuple[slice, slice], Mask | None] | None:
        """The rectangle round all visible tiles and its mask, if it has any others; unless it is too large."""
        (rows, columns), _ = self._view
        return self._view if (rows.stop - rows.start) * (columns.stop - columns.start) <= most_tiles else None

    def known(self, rect: tuple[slice, slice], now: float) -> Mask:
        """The tiles of which anything shows, or is about to."""
        is_known = self.target[rect] > UNSEEN
        if now < self.until and not is_known.all():
            is_known |= (self.origin[rect] > UNSEEN) & (self.left(rect, now) > 0)
        return is_known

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

    def _find_view(self, rows: slice, columns: slice) -> None:
        """Find the rectangle round the visible tiles, all of which lie in this one."""
        box = Box.around(self.visible[rows, columns])
        box = box.moved(int(columns.start), int(rows.start)) if box else Box(0, 0, 0, 0)
        rect = box.slices
        self._view = rect, None if self.visible[rect].all() else self.visible[rect]


def _level(visible: Mask, explored: Mask) -> NDArray[np.uint8]:
    return np.where(visible, np.uint8(VISIBLE), explored * np.uint8(EXPLORED))
