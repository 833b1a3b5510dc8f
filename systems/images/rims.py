"""Outlines and glows, worked out once for each image so that drawing one costs no more than drawing a sprite.

A rim is larger than its sprite by the same margin on every side, so the two share a center and nothing is clipped.
"""

import math

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.images.picture import Picture

RIPPLE_FRAMES = 8
# Past this many pixels a glow has fewer frames, so that it stays about the size of one large image.
RIPPLE_BUDGET_PX = 2048 * 2048


def outline(picture: Picture, width: float) -> Picture:
    distance, covered = _measure(picture, math.ceil(width))
    # The extra 0.3 rounds wide lines, yet keeps the corners off a one-pixel line as pixel artists do.
    line = (distance <= width + 0.3) & ~covered & (width > 0)
    return _gray_picture(np.ones((1, *line.shape)), line[np.newaxis])


def glow(picture: Picture, radius: float, ripples: bool) -> Picture:
    """Gray is how white-hot a pixel is, and alpha how strong."""
    distance, covered = _measure(picture, math.ceil(radius))
    frames = min(RIPPLE_FRAMES, max(1, RIPPLE_BUDGET_PX // distance.size)) if ripples else 1
    reach = (radius + 1) * (_ripples(distance.shape, radius, frames) if ripples else np.ones((1, 1, 1)))
    strength = np.clip(1 - (distance - 1) / np.maximum(reach - 1, 0.01), 0, 1) * ~covered * (radius > 0)
    return _gray_picture(0.55 * strength**6, 0.95 * strength**1.4)


def _ripples(shape: tuple[int, ...], radius: float, frames: int) -> NDArray[np.float64]:
    """Tongues from 0.45 to 1 that climb, and loop after `frames`."""
    turn, row, column = np.ogrid[:frames, : shape[0], : shape[1]]
    phase = turn * math.tau / frames
    x, y = column / max(radius, 2), row / max(radius, 2)
    waves = np.sin(2.6 * y + phase + 2.2 * np.sin(2.3 * x)) + np.sin(4.4 * x + 1.3 * np.sin(1.9 * y + phase))
    return np.asarray(0.725 + 0.1375 * waves)


def _measure(picture: Picture, margin: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Each pixel's distance to the shape, exact up to `margin` + 1, and where the rim must stay clear."""
    alpha = np.pad(picture.frames[0, :, :, 3], margin)
    usual_alpha = np.median(alpha[alpha > 0]) if alpha.any() else 255
    shape = alpha >= usual_alpha / 2
    # The rim runs on under a soft edge, or the background would show between them as a fringe.
    soft_edge = (alpha < usual_alpha) & (_distance_to(~shape, 1) <= 1)
    return _distance_to(shape, margin + 1), shape & ~soft_edge


def _distance_to(mask: NDArray[np.bool_], reach: int) -> NDArray[np.float32]:
    squared = np.where(mask, 0, 1e9).astype(np.float32)
    for _axis in range(2):
        nearest = squared.copy()
        for step in range(1, reach + 1):
            np.minimum(nearest[step:], squared[:-step] + step**2, out=nearest[step:])
            np.minimum(nearest[:-step], squared[step:] + step**2, out=nearest[:-step])
        squared = nearest.T
    return np.sqrt(squared)


def _gray_picture(gray: NDArray[np.floating], alpha: NDArray[np.floating] | NDArray[np.bool_]) -> Picture:
    frames = np.empty((*gray.shape, 4), np.uint8)
    frames[..., :3] = np.rint(gray * 255)[..., np.newaxis]
    frames[..., 3] = np.rint(alpha * 255.0)
    return Picture(frames)
