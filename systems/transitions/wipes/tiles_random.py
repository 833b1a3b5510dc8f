"""No tile is farther than another, so chance alone decides."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    return np.zeros_like(x)
