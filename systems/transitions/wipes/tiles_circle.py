"""A tile wipe that closes in on the center."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """Each tile's distance to the center."""
    return np.hypot(x - width / 2, y - height / 2)
