"""Closes in on two upright lines."""

import numpy as np

from rampfire.systems.transitions.tile_wipe import Places


def distance(x: Places, y: Places, width: float, height: float) -> Places:
    return np.minimum(np.abs(x - width / 4), np.abs(x - width * 3 / 4))
