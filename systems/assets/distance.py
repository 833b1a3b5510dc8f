"""Distance fields: how far each pixel is from a sprite's shape. One field gives outlines and glows of any radius."""

import math

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Picture, Pixels

LEAST_MARGIN_PX = 8
_FARTHEST = 1 << 14


def margin_for(reach: float) -> int:
    """The margin, in pixels, that a field needs for an outline or glow of `reach` pixels.

    It is a power of two, so a changing radius seldom needs a new field.
    """
    return max(LEAST_MARGIN_PX, 1 << (math.ceil(reach) - 1).bit_length())


def distance_field(sprite: Picture, margin: int) -> Picture:
    """A picture of each pixel's distance to a sprite's shape, out to `margin` pixels all round.

    It is clear where the shape covers. The squared distance is its red plus 256 times its green.
    """
    return Picture(np.array([_field(frame, margin) for frame in sprite.frames]), sprite.timing, margin=margin)


def _field(frame: Pixels, margin: int) -> Pixels:
    alpha = np.pad(frame[..., 3], margin)
    counts = np.bincount(alpha[alpha < 255], minlength=256)
    counts[0], counts[255] = 0, np.count_nonzero(alpha == 255)
    # The median, so that a ghost has a shape too.
    usual_alpha = max(int(counts.cumsum().searchsorted(counts.sum() / 2, "right")), 1)
    shape = alpha >= (usual_alpha + 1) // 2
    # The field runs on under a soft edge, or the background would show between the two as a fringe.
    is_soft_edge = (alpha < usual_alpha) & (_squared_distances(~shape, 1) <= 1)
    pixels = _squared_distances(shape, margin + 1).astype("<u4").view(np.uint8).reshape(*alpha.shape, 4)
    pixels[..., 3] = (~shape | is_soft_edge) * np.uint8(255)
    return pixels


def _squared_distances(mask: NDArray[np.bool_], reach: int) -> NDArray[np.int16]:
    """Each pixel's squared distance to the nearest pixel of the mask, which is exact up to `reach` pixels."""
    squared = ~mask * np.int16(_FARTHEST)
    for _axis in range(2):
        nearest = squared.copy()
        for step in range(1, reach + 1):
            farther = squared + np.int16(step**2)
            np.minimum(nearest[step:], farther[:-step], out=nearest[step:])
            np.minimum(nearest[:-step], farther[step:], out=nearest[:-step])
        squared = np.ascontiguousarray(nearest.T)
    return squared
