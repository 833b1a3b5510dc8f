"""Props that are made of light. Each fills its canvas."""

import math

import numpy as np

from rampfire.systems.assets.drawings.canvas import WHITE, Canvas
from rampfire.systems.assets.drawings.emblems import draw_emblem
from rampfire.systems.assets.drawings.fields import ellipse, length

RAYS = ((1, 1), (1, 0), (1, -1), (2, -1), (2, 1), (1, 2))
"""The ways that they point on the right, in steps that pixel art draws cleanly."""
LEAST_RAYED_PX = 30
"""In a smaller picture, what shows of a ray past the figure would be a stray pixel or two."""


def nimbus(canvas: Canvas) -> None:
    """A halo: a thin hollow ring, seen at a slant."""
    glow = canvas.height / 7 * canvas.is_smooth
    edge = ellipse(canvas.x, canvas.y, canvas.width / 2 - glow, canvas.height / 2 - glow)
    ring = canvas.rim(edge, canvas.height / 7.5)
    if glow:
        canvas.fill(ring - glow, WHITE, 0.45 * canvas.soft(1 - ring / glow) ** 2)
    canvas.fill(ring, WHITE - 1.5 * canvas.soft(0.5 + 4 * canvas.y / canvas.height))


def rays(canvas: Canvas) -> None:
    """Thin rays that stream out from the middle, long and short by turns. Coarse art has twinkles instead."""
    if min(canvas.width, canvas.height) < LEAST_RAYED_PX and not canvas.is_smooth:
        _twinkles(canvas)
        return
    across, down = canvas.width / 2, canvas.height / 2
    # With an even side, a ray through the very middle would be two pixels thick.
    x, y = np.abs(canvas.x), canvas.y + 0.5 * (canvas.height % 2 == 0)
    x = x + 0.5 * (canvas.width % 2 == 0)
    outward = length(canvas.x / across, canvas.y / down)
    if canvas.is_smooth:
        canvas.fill(ellipse(canvas.x, canvas.y, across, down), WHITE, 0.7 * canvas.soft(1 - outward) ** 1.5)
    for number, (step_x, step_y) in enumerate(RAYS):
        tip = 1.02 + 0.1 * np.sin(math.tau * (canvas.time + 0.4 * number))
        off = np.abs(x * step_y - y * step_x + 0.1) / max(step_x, abs(step_y))
        left = canvas.soft((np.minimum(tip, 1) - outward) / 0.3) if canvas.is_smooth else 1
        ray = off - (max(canvas.height / 70, 0.5) * left if canvas.is_smooth else 0.5)
        ends = np.maximum(outward - tip, 0.66 - outward) * across
        canvas.fill(np.maximum(ray, ends), WHITE - 2 * canvas.soft((outward - tip) / 0.2 + 1), left)


def _twinkles(canvas: Canvas) -> None:
    """A four-pointed star on each side, by the head, and they swell by turns. A glint winks below."""
    sizes = (3, 3) if canvas.height < 18 else (5, 3)
    stars = [draw_emblem("sparkle", px, px, is_smooth=False) for px in sizes]
    glint = draw_emblem("snow", 1, 1, is_smooth=False)
    for frame in range(canvas.frames):
        for side in (-1, 1):
            star = stars[(2 * frame // canvas.frames + (side > 0)) % 2]
            x, y = side * (canvas.width - sizes[0]) / 2, -round((0.2 - 0.04 * side) * canvas.height)
            canvas.stamp(star, frame, x, y, 1 - 0.15 * (frame % 3 == 2))
        if frame % 3 == 1:
            canvas.stamp(glint, frame, canvas.width * (1 if frame < 3 else -1), 0.3 * canvas.height)
