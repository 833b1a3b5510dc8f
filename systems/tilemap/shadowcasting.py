"""Which tiles can be seen from one, by symmetric shadowcasting, with every ray followed at once in numpy.

The answer is that of tcod's `FOV_SYMMETRIC_SHADOWCAST`. Importing tcod for it would put SDL into every shipped game.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.tilemap.fog import Mask

KEPT_FANS = 256
"""More than there are reaches of a light, times the nine tiles that its eye may be on."""


def seen_from(opaque: Mask, row: int, column: int) -> Mask:
    """The walls that a ray from this tile touches, and the other tiles whose middles one passes through.

    The cost grows with the cube of the array's side, so give it only the square within a light's reach.
    """
    tiles, is_central = _fan(opaque.shape, row, column)
    is_wall = np.append(opaque, True)[tiles]
    shows = is_wall | is_central
    shows[1:] &= ~np.logical_or.accumulate(is_wall[:-1])
    seen = np.zeros(opaque.size + 1, bool)
    seen[tiles[shows]] = seen[row * opaque.shape[1] + column] = True
    return seen[:-1].reshape(opaque.shape)


@lru_cache(KEPT_FANS)
def _fan(shape: tuple[int, int], row: int, column: int) -> tuple[NDArray[np.intp], Mask]:
    """By step and by ray: the tile that the ray is on, as a flat index, and whether it passes through its middle.

    One ray stands for each wedge between the slopes at which a shadow can begin. Off the array, the index is its size.
    """
    height, width = shape
    depth = np.arange(1, max(row, column, height - 1 - row, width - 1 - column) + 1)[:, np.newaxis]
    sides = (np.arange(-len(depth), len(depth)) + 0.5) / depth
    slopes = np.array(sorted({-1, 1, *sides[np.abs(sides) < 1].tolist()}))
    low, high = slopes[:-1], slopes[1:]
    across = np.rint(depth * (low + high) / 2).astype(np.intp)
    is_central = (low <= across / depth) & (across / depth <= high)
    ahead = np.broadcast_to(depth, across.shape)
    y, x = row + np.hstack([ahead, -ahead, across, across]), column + np.hstack([across, across, ahead, -ahead])
    is_inside = (y >= 0) & (y < height) & (x >= 0) & (x < width)
    return np.where(is_inside, y * width + x, height * width), np.tile(is_central, 4)
