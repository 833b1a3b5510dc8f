"""The vines that hold a figure's legs."""

import math

import numpy as np

from rampfire.systems.assets.drawings.canvas import Canvas
from rampfire.systems.assets.drawings.emblems import draw_emblem
from rampfire.systems.assets.drawings.fields import Field, box, saw, wave
from rampfire.systems.assets.drawings.grids import read_text_grid
from rampfire.systems.assets.files import built_in_table
from rampfire.systems.assets.picture import Picture

LEAST_SHAPED_PX = 15
"""Under this height, pixel art comes from a text grid."""


def vines(canvas: Canvas) -> None:
    """Thorny stems that climb both sides and sway, and two that twine across the feet."""
    if canvas.height < LEAST_SHAPED_PX and not canvas.is_smooth:
        _tangle(canvas)
        return
    border = canvas.outline_px * (canvas.height > 6)
    across, down = canvas.width / 2 - border, canvas.height / 2 - border
    radius = max(min(canvas.width / 30, canvas.height / 14), 0.5) + 0.2 * (not canvas.is_smooth)
    x, y = canvas.x, canvas.y

    def paint(stem: Field, gray: float) -> None:
        stem = np.maximum(stem, box(x, y, across, down))
        if border:
            canvas.outline(stem, 1)
        canvas.emboss(stem, gray, radius / 2)

    # Each has its side, its share of the height, and how far out it stands at the root and at the tip.
    for side, tall, root, tip in ((-1, 1, 0.6, 0.8), (1, 0.88, 0.6, 0.8)):
        grown = (down - radius - y) / ((2 * down - radius) * tall)
        phase, swing = 6.5 * tall * grown + side + 1.4 * canvas.time * grown, 0.09 * across
        middle = side * (across * (root + (tip - root) * np.sqrt(np.clip(grown, 0, 1))) + swing * np.sin(phase))
        width = radius * (1.15 - 0.7 * np.clip(grown, 0, 1)) + _thorns(y, x - middle, radius, 0.3 * side)
        stem = wave(x, middle, swing * np.cos(phase) * 3.2 / down) - np.maximum(width, 0.75)
        paint(np.maximum(stem, (np.abs(grown - 0.5) - 0.5) * down), 12)
    # The two are out of step, so that they cross like a plait.
    swing, pace = max(0.3 * down, 0.5), math.tau / max(1.1 * across, 7)
    for start, gray in ((math.pi, 11), (0, 13)):
        phase = pace * x + start + 0.6
        middle = down - 1.3 * radius - swing * (1 + np.sin(phase))
        taper = np.sqrt(np.clip(1 - (x / (0.92 * across)) ** 6, 0, 1))
        width = (radius + _thorns(x, y - middle, radius, start)) * taper
        paint(np.maximum(wave(y, middle, swing * pace * np.cos(phase)) - width, np.abs(x) - 0.9 * across), gray)
    size = round(min(0.4 * canvas.height, 0.24 * canvas.width))
    leaf = draw_emblem("icon_leaf", size, size, canvas.is_smooth)
    turned = Picture(leaf.frames[:, :, ::-1])
    for frame in range(canvas.frames):
        canvas.stamp(leaf, frame, -0.48 * across, -0.3 * down + frame)
        canvas.stamp(turned, frame, 0.48 * across, -0.1 * down - frame)


def _tangle(canvas: Canvas) -> None:
    """The grid that is nearest in height. To fit the width, it loses or repeats its middle columns."""
    grids = [read_text_grid(it) for it in built_in_table("drawings/vines.toml")["grids"]]
    for frame, pixels in enumerate(min(grids, key=lambda it: abs(len(it[0]) - canvas.height))):
        width = min(canvas.width, 2 * pixels.shape[1])
        fitted = np.hstack([pixels[:, : width // 2], pixels[:, width // 2 - width :]])
        canvas.stamp(Picture(fitted[np.newaxis, -canvas.height :]), frame, 0, canvas.height)


def _thorns(along: Field, across: Field, radius: float, start: float) -> Field | float:
    """How much thorns add to a stem's radius. They take turns on its two sides, and a thin stem has none."""
    if radius < 1.4:
        return 0
    turns = along / (6.5 * radius) + start + np.float32(0.5) * (across > 0)
    return np.asarray(np.maximum(1 - saw(turns) * 9, 0) * radius * 1.1)
