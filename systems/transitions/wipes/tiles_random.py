"""A tile wipe in a random order."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    """The same distance for every tile, so that chance alone decides."""
    return np.zeros_like(x)
