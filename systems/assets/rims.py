"""Outlines and glows, worked out once for each image so that drawing one costs no more than drawing a sprite.

A rim is larger than its sprite by the same margin on every side, so the two share a center and nothing is clipped.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Picture, Pixels

Run = NDArray[np.uint8]
"""The frames of a rim that go with one frame of its sprite."""

RIPPLE_FRAMES = 8
# Past this many pixels a glow has fewer frames, so that it stays about the size of one large image.
RIPPLE_BUDGET_PX = 2048 * 2048


def outline(picture: Picture, width: float) -> Picture:
    def draw(frame: Pixels) -> Run:
        distance, covered = _measure(frame, math.ceil(width))
        # The extra 0.3 rounds wide lines, yet keeps the corners off a one-pixel line as pixel artists do.
        line = (distance <= width + 0.3) & ~covered & (width > 0)
        return _run(np.ones((1, *line.shape)), line[np.newaxis])

    return _for_each_frame(picture, draw)


def glow(picture: Picture, radius: float, ripples: bool) -> Picture:
    """Gray is heat: 1 against the shape, and 0 at the tips."""
    margin = math.ceil(radius)
    shape = (picture.height + 2 * margin, picture.width + 2 * margin)
    frames = min(RIPPLE_FRAMES, max(1, RIPPLE_BUDGET_PX // (math.prod(shape) * len(picture.frames))))
    tongues = _ripples(shape, radius, frames) if ripples else None

    def draw(frame: Pixels) -> Run:
        distance, covered = _measure(frame, margin)
        outward = np.maximum(distance - 1, 0)[np.newaxis] / max(radius, 0.01)
        heat = np.clip(1 - outward, 0, 1)
        alpha = heat**2
        if tongues is not None:
            # Crisp tips, like the flames, over a faint even halo.
            heat = np.clip(1 - outward / tongues, 0, 1)
            alpha = np.where(heat > 0, 0.9 + 0.1 * heat, 0.15 * alpha**0.5)
        return _run(heat, alpha * ~covered * (radius > 0))

    return _for_each_frame(picture, draw)


def _for_each_frame(sprite: Picture, draw: Callable[[Pixels], Run]) -> Picture:
    runs, timing = [draw(frame) for frame in sprite.frames], sprite.timing
    if timing:
        timing = replace(timing, frames=tuple(frame * len(runs[0]) for frame in timing.frames))
    return Picture(np.concatenate(runs), timing)


def _ripples(shape: tuple[int, ...], radius: float, frames: int) -> NDArray[np.float64]:
    """How far each tongue reaches, as a share of the radius. They climb, are tallest at the top, and loop."""
    turn, row, column = np.ogrid[:frames, : shape[0], : shape[1]]
    phase = turn * math.tau / frames
    x, y = column / max(radius, 2), row / max(radius, 2)
    waves = np.sin(3.1 * y + phase + 2.4 * np.sin(2.3 * x)) + np.sin(5.6 * x + 1.6 * np.sin(1.9 * y + phase))
    return np.asarray(np.clip(0.56 + 0.26 * waves, 0.1, 1) * (1 - 0.7 * row / shape[0]))


def _measure(frame: Pixels, margin: int) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Each pixel's distance to the shape, exact up to `margin` + 1, and where the rim must stay clear."""
    alpha = np.pad(frame[..., 3], margin)
    usual_alpha = np.median(alpha[alpha > 0]) if alpha.any() else 255
    shape = alpha >= usual_alpha / 2
    # The rim runs on under a soft edge, or the background would show between them as a fringe.
    soft_edge = (alpha < usual_alpha) & (_distance_to(~shape, 1) <= 1)
    return _distance_to(shape, margin + 1), shape & ~soft_edge


def _distance_to(mask: NDArray[np.bool_], reach: int) -> NDArray[np.float32]:
    squared = np.where(mask, np.float32(0), np.float32(1e9))
    for _axis in range(2):
        nearest = squared.copy()
        for step in range(1, reach + 1):
            np.minimum(nearest[..., step:], squared[..., :-step] + step**2, out=nearest[..., step:])
            np.minimum(nearest[..., :-step], squared[..., step:] + step**2, out=nearest[..., :-step])
        squared = nearest.swapaxes(-1, -2)
    return np.sqrt(squared)


def _run(gray: NDArray[np.floating], alpha: NDArray[np.floating] | NDArray[np.bool_]) -> Run:
    frames = np.empty((*gray.shape, 4), np.uint8)
    frames[..., :3] = np.rint(gray * 255)[..., np.newaxis]
    frames[..., 3] = np.rint(alpha * 255.0)
    return frames
