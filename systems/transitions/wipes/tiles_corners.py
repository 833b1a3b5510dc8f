"""A tile wipe that opens from the middle, and ends in the four corners."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """Each tile's distance to the nearest corner."""
    return np.hypot(np.minimum(x, width - x), np.minimum(y, height - y))
