"""A tile wipe that closes in on two upright lines."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """Each tile's distance to the nearer of the lines at 1/4 and 3/4 of the width."""
    return np.minimum(np.abs(x - width / 4), np.abs(x - width * 3 / 4))
