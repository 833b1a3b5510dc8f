"""How well each tile is known, at any moment."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.transitions.patterns import Pattern

UNSEEN, EXPLORED, VISIBLE = 0, 127, 254
EASE_SECONDS = 0.25

Mask = NDArray[np.bool_]


class Reveal(NamedTuple):
    mask: Mask
    pattern: Pattern
    seconds: float
    front: float
    """The share of the sweep for which any one tile is fading in."""
    glows: bool
    replay: bool


class Fog:
    """Each tile holds one ease: from a level, to a level, over a span of time. Nothing is stepped per frame."""

    def __init__(self, visible: NDArray[Any], explored: NDArray[Any], now: float) -> None:
        """What is known from the start shows at once."""
        self.visible, self._explored = visible.astype(bool), explored.astype(bool)
        self.version = 0
        self.easing_until = self.sweeping_until = now
        self._target = _level(self.visible, self._explored)
        self._origin = self._target.copy()
        self._new_at: float | None = now
        self._start = np.full(visible.shape, now)
        self._seconds = np.zeros(visible.shape, np.float32)
        self._glows = np.zeros(visible.shape, bool)

    def notice(self, visible: NDArray[Any], explored: NDArray[Any], now: float) -> None:
        visible, explored = visible.astype(bool, copy=False), explored.astype(bool, copy=False)
        changed = (visible != self.visible) | (explored != self._explored)
        if not changed.any():
            return
        tiles = np.unravel_index(np.flatnonzero(changed), changed.shape)
        self.visible[tiles], self._explored[tiles] = visible[tiles], explored[tiles]
        target = _level(visible[tiles], explored[tiles])
        differs = target != self._target[tiles]
        tiles = (tiles[0][differs], tiles[1][differs])
        self._origin[tiles] = np.rint(self.levels(tiles, now))
        self._target[tiles] = target[differs]
        self._begin(tiles, now, EASE_SECONDS, glows=False)

    def sweep(self, reveal: Reveal, now: float) -> None:
        """Hold back the tiles of the mask that are still coming in, and let them in by the pattern."""
        mask, pattern, seconds, front, glows, replay = reveal
        tiles = np.nonzero(mask & (self._target > UNSEEN))
        # What changed at this very moment has not been on screen yet.
        shown = np.where(self._start[tiles] >= now, self._origin[tiles], np.rint(self.levels(tiles, now)))
        shown *= not replay and now != self._new_at
        is_new = shown < EXPLORED
        rows, columns = tiles = (tiles[0][is_new], tiles[1][is_new])
        if len(rows) == 0:
            return
        turns = pattern(columns, rows)
        turns -= turns.min()
        front = front if turns.any() else 1
        self._origin[tiles] = shown[is_new]
        delay = turns / (turns.max() or 1) * seconds * (1 - front)
        self._begin(tiles, now + delay, seconds * front, glows=glows)
        self.sweeping_until = max(self.sweeping_until, round(now + seconds, 6))

    def settle(self, now: float) -> None:
        self._new_at = None
        if now < self.easing_until:
            self._origin[:] = self._target
            self._glows[:] = False
            self.easing_until = self.sweeping_until = now
            self.version += 1

    def levels(self, tiles: Any, now: float) -> NDArray[np.float32]:
        """From UNSEEN to VISIBLE, for any numpy index."""
        return self._blend(tiles, self._progress(tiles, now))

    def texels(self, window: tuple[slice, slice], now: float) -> NDArray[np.uint8]:
        """See `GroundPlan.fog_texels`."""
        progress = self._progress(window, now)
        centers = np.empty((*progress.shape, 2), np.uint8)
        centers[..., 0] = np.rint(self._blend(window, progress))
        centers[..., 1] = progress * (1 - progress) * 1020 * self._glows[window]
        return centers

    def _begin(self, tiles: Any, start: Any, seconds: float, glows: bool) -> None:
        self._start[tiles], self._seconds[tiles], self._glows[tiles] = start, seconds, glows
        self.easing_until = max(self.easing_until, float(np.max(start)) + seconds)
        self.version += 1

    def _progress(self, tiles: Any, now: float) -> NDArray[np.float32]:
        # Counted back from the end, so that an ease of no length is over as it starts.
        seconds = self._seconds[tiles]
        left = (self._start[tiles] - now).astype(np.float32) + seconds
        return np.asarray(1 - np.clip(left / np.maximum(seconds, 1e-9), 0, 1))

    def _blend(self, tiles: Any, progress: NDArray[np.float32]) -> NDArray[np.float32]:
        eased = progress * progress * (3 - 2 * progress)
        return np.asarray(self._origin[tiles] * (1 - eased) + self._target[tiles] * eased)


def _level(visible: Mask, explored: Mask) -> NDArray[np.uint8]:
    return np.where(visible, np.uint8(VISIBLE), explored * np.uint8(EXPLORED))
