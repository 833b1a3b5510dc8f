"""A tile wipe that falls from the top to the bottom edge."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """Each tile's distance to the bottom edge."""
    return np.copy(y)
