"""Where bodies have lately been, for the particles that they leave behind."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

KEPT_SECONDS, MOST_KEYS = 8.0, 512


class Track:
    """One body's way, as places at moments, between which it goes in a straight line. A jump is two at one moment."""

    def __init__(self) -> None:
        self.keys: list[tuple[float, float, float]] = []
        """Each is a time, and an x and a y in world pixels."""

    def add(self, keys: list[tuple[float, float, float]]) -> None:
        """Have it stay where it was until the first of these, and then follow them. They replace any later ones."""
        start = keys[0][0]
        kept = [it for it in self.keys if it[0] < start]
        if self.keys:
            x, y = self.at(np.array([start - 1e-7]))[0].tolist()
            kept.append((start, x, y))
        recent = sum(it[0] < start - KEPT_SECONDS for it in kept)
        self.keys = [*kept[max(recent - 1, 0) :], *keys][-MOST_KEYS:]

    def at(self, moments: NDArray[Any]) -> NDArray[np.float64]:
        """Where it was at each of these."""
        times, x, y = np.array(self.keys).T
        return np.column_stack([np.interp(moments, times, x), np.interp(moments, times, y)])
