"""The order in which a map reveal lets its tiles in."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.systems.transitions.tile_wipe import TileWipe
from rampfire.systems.transitions.transition import Transition

Tiles = NDArray[np.intp]
Pattern = Callable[[Tiles, Tiles], NDArray[np.floating]]
"""From the tiles' x and y, to when each one's turn comes, in any unit."""

CURVE_SAMPLES = 1001


def nearest_first(origin: tuple[float, float]) -> Pattern:
    """The pattern that spreads out in a circle from `origin`, which is in tiles."""
    return lambda x, y: np.hypot(x - origin[0], y - origin[1])


def wipe_pattern(transition: Transition, origin: tuple[float, float] | None) -> Pattern:
    """The pattern that follows a tile wipe, whose shape spans the tiles that come in.

    An `origin` moves the shape's middle onto that tile.
    """
    wipe = transition.kind
    if not isinstance(wipe, TileWipe):
        raise RampfireError(f"a reveal's pattern must be a tile wipe, such as tiles_circle, not {wipe.name}")
    times = np.linspace(0, 1, CURVE_SAMPLES)
    # Ground that has come in stays in, even where the curve swings back.
    reached = np.maximum.accumulate([transition.eased(time) for time in times.tolist()])

    def turns(x: Tiles, y: Tiles) -> NDArray[np.floating]:
        left, bottom = x.min() - 0.5, y.min() - 0.5
        width, height = size = float(np.ptp(x) + 1), float(np.ptp(y) + 1)
        moved = {"origin": ((origin[0] - left) / width, (origin[1] - bottom) / height)} if origin else {}
        thresholds = wipe.thresholds(x - left, y - bottom, size, transition.seed, transition.options | moved)
        return np.asarray(np.interp(1 - thresholds if transition.backward else thresholds, reached, times))

    # A broken shape then fails at the call, and not in a later update.
    turns(np.array([0, 1]), np.array([0, 1]))
    return turns
