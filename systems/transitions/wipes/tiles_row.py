"""A tile wipe that closes like an eyelid."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """Each tile's distance to the line at half the height."""
    return np.abs(y - height / 2)
