"""A byte for each tile, which eases to each new value. Nothing is stepped per frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

EASE_SECONDS = 0.25
# Shorter than the clock can tell, yet safe to divide by.
_EPSILON_SECONDS = 1e-9


class Eases:
    """A grid in which each tile eases from one level to another over a span of time. `tiles` is any numpy index."""

    def __init__(self, levels: NDArray[np.uint8], now: float) -> None:
        self.target, self.origin = levels, levels.copy()
        self.version = 0
        self.until = now
        self._end = np.full(levels.shape, now)
        self._seconds = np.full(levels.shape, _EPSILON_SECONDS, np.float32)

    def aim(self, tiles: Any, target: NDArray[np.uint8], now: float) -> None:
        """Start these tiles toward new levels, from wherever they are now."""
        self.origin[tiles], self.target[tiles] = np.rint(self.levels(tiles, now)), target
        self.retime(tiles, now, EASE_SECONDS)

    def retime(self, tiles: Any, start: Any, seconds: float) -> None:
        """Set when these tiles' eases start, and how long they take."""
        self._end[tiles], self._seconds[tiles] = start + seconds, max(seconds, _EPSILON_SECONDS)
        self.until = max(self.until, float(np.max(start)) + seconds)
        self.version += 1

    def settle(self, now: float) -> None:
        """Finish every ease."""
        if now < self.until:
            self.origin[:], self.until = self.target, now
            self.version += 1

    def moment(self, now: float) -> object:
        """A value that is equal for as long as every level would be."""
        return self.version, min(now, self.until)

    def levels(self, tiles: Any, now: float) -> NDArray[np.float32]:
        """The levels of these tiles at a moment."""
        return self.blend(tiles, self.left(tiles, now))

    def left(self, tiles: Any, now: float) -> NDArray[np.float32]:
        """The share of each ease that is yet to come. Counted from its end, one of no length is over as it starts."""
        ends = self._end[tiles]
        left = np.subtract(ends, now, out=np.empty(ends.shape, np.float32), casting="same_kind")
        left /= self._seconds[tiles]
        return np.asarray(left.clip(0, 1, out=left))

    def blend(self, tiles: Any, left: NDArray[np.float32]) -> NDArray[np.float32]:
        """The levels of these tiles, given the share of each ease that is `left`."""
        target = self.target[tiles].astype(np.float32)
        levels = self.origin[tiles] - target
        levels *= left * left * (3 - 2 * left)
        return np.asarray(levels + target)
