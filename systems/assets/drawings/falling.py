"""Props of many small things that drift down beside a figure, out of step. Each fills its canvas."""

import math
from functools import cache

from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.systems.assets.drawings.canvas import Canvas
from rampfire.systems.assets.drawings.emblems import draw_emblem

# Each has its place from -1 to 1, how far along it starts, and its size.
LANES = ((-0.86, 0.0, 1), (0.86, 0.5, 1), (-0.5, 0.55, 0.45), (0.52, 0.1, 0.45))
LEAST_CROWDED_PX = 17
"""A narrower picture has only the outer lanes, since specks that touched a tiny figure would seem part of it."""
LEAST_LEAFY_PX = 30


def snowfall(canvas: Canvas) -> None:
    """Snowflakes, large and small."""
    _drift(canvas, "snow", 0.18)


def flakes(canvas: Canvas) -> None:
    """Dead leaves where there is room to draw them, and elsewhere dry scraps and dust."""
    if canvas.height >= LEAST_LEAFY_PX:
        _drift(canvas, "icon_wither", 0.24, least_px=7)
    else:
        _drift(canvas, "flake", 0.18 if canvas.height > 11 else 0.12)


def _drift(canvas: Canvas, name: str, share: float, least_px: int = 0) -> None:
    """Two to a lane. Each goes half of the way in one loop, and so ends where the other began.

    Under `least_px`, one is a flake.
    """
    largest = share * max(math.sqrt(canvas.width * canvas.height), ART_TILE_PX)
    speck = cache(lambda px: draw_emblem(name if px >= least_px else "flake", px, px, canvas.is_smooth))
    for frame in range(canvas.frames):
        for place, start, size in LANES[: 2 if canvas.width < LEAST_CROWDED_PX else None]:
            for half in (0, 1):
                age = (half + (frame / canvas.frames + start) % 1) / 2
                # It swells out of nothing, and dwindles away.
                px = max(round(largest * size * min(5 * age, 1, 3.5 * (1 - age))), 1)
                x = (place + 0.13 * math.sin(math.tau * (1.3 * age + start))) * (canvas.width - largest) / 2
                canvas.stamp(speck(px), frame, x, (age - 0.5) * (canvas.height - 1))
