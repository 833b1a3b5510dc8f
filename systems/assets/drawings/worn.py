"""Props that a figure wears or stands in. Each fills its canvas."""

import math

import numpy as np

from rampfire.systems.assets.drawings.canvas import WHITE, Canvas
from rampfire.systems.assets.drawings.emblems import draw_emblem
from rampfire.systems.assets.drawings.fields import box, ellipse, length, saw
from rampfire.systems.assets.drawings.grids import read_text_grid
from rampfire.systems.assets.picture import Picture


def disc(canvas: Canvas) -> None:
    """A plain ellipse, which is the film of a bubble. A smooth one is clearest in the middle."""
    x, y, across, down = canvas.x, canvas.y, canvas.width / 2, canvas.height / 2
    canvas.fill(ellipse(x, y, across, down), WHITE, np.minimum(0.35 + length(x / across, y / down) ** 4, 1))


def shell(canvas: Canvas) -> None:
    """The rim of a bubble, with a highlight, and a gleam that runs round it."""
    x, y, across, down = canvas.x, canvas.y, canvas.width / 2, canvas.height / 2
    edge, turns, pen = ellipse(x, y, across, down), np.arctan2(y / down, x / across) / math.tau, (across + down) / 46
    if min(across, down) > 6:
        inset = canvas.whole(3 * pen) + 1
        for middle, span, gray in ((-0.375, 0.055, WHITE), (0.125, 0.04, 10))[: 1 + (across > 12)]:
            ends = (saw(turns - middle) - span) * math.tau * across
            canvas.fill(np.maximum(canvas.rim(edge + inset, 1.4 * pen), ends), gray, 0.9)
    gleam = canvas.soft(1.4 - 8 * saw(turns - canvas.time), 2)
    canvas.fill(canvas.rim(edge, pen), 10 + 5 * gleam, 0.9)
    if across > 8:
        canvas.fill(np.maximum(canvas.rim(edge, 2.2 * canvas.whole(pen)), (0.75 - gleam) * 2), WHITE, gleam)


def brackets(canvas: Canvas) -> None:
    """The four corners of a sight, which close in and spring back."""
    side = min(canvas.width, canvas.height)
    thick, arm, border = canvas.whole(side / 24), canvas.whole(side / 4.6), canvas.outline_px * (side > 13)
    inset = np.array([0, 0, 1, 2, 1], np.float32).reshape(-1, 1, 1) * side / 26
    inset = border + (inset if canvas.is_smooth else np.rint(inset))
    # Measured inward from the nearest corner.
    x, y = canvas.width / 2 - np.abs(canvas.x) - inset, canvas.height / 2 - np.abs(canvas.y) - inset
    corner = np.maximum(np.maximum(np.abs(x - arm / 2), np.abs(y - arm / 2)) - arm / 2, np.minimum(x, y) - thick)
    if border:
        canvas.outline(corner)
    canvas.fill(corner, WHITE - 2 * canvas.soft(0.5 + canvas.y / canvas.height))


def stars(canvas: Canvas) -> None:
    """Three stars on an orbit, smaller and dimmer on its far side. Small art has one, and two sparks."""
    if canvas.height <= 11 and not canvas.is_smooth:
        _lone_star(canvas)
        return
    # An outlined star needs 7 pixels to show five points.
    size = max(min(round(0.56 * canvas.height), round(0.28 * canvas.width)), min(canvas.height, 7))
    near, far = (draw_emblem("star", px, px, canvas.is_smooth) for px in (size, round(0.7 * size)))
    across, down = (canvas.width - near.width) / 2, max(canvas.height - near.height, 1) / 2
    if canvas.height > 11:
        canvas.fill(canvas.rim(ellipse(canvas.x, canvas.y, across + 1, down + 1), size / 16), 10, 0.6)
    for frame in range(canvas.frames):
        angles = [math.tau * (star + frame / canvas.frames) / 3 for star in range(3)]
        for angle in sorted(angles, key=math.sin):
            star, light = (far, 0.92) if math.sin(angle) < -0.3 else (near, 1)
            canvas.stamp(star, frame, across * math.cos(angle), down * math.sin(angle), light)


def _lone_star(canvas: Canvas) -> None:
    """A star with five points, which three pixels cannot show, and the specks that it circles with."""
    star, speck = (Picture(read_text_grid(it)[0][np.newaxis]) for it in ("..f..\nfffff\n.fed.\n.d.d.", "d"))
    if canvas.height >= 7:
        star, speck = draw_emblem("star", 7, 7, is_smooth=False), draw_emblem("sparkle", 3, 3, is_smooth=False)
    for frame in range(canvas.frames):
        swing = math.cos(math.tau * (frame + 0.5) / canvas.frames)
        for turn in (-1, 1):
            angle = math.tau * ((frame + 0.5) / canvas.frames + turn / 2.8)
            canvas.stamp(
                speck, frame, canvas.width / 2 * math.cos(angle), canvas.height * (0.22 * math.sin(angle) - 0.1)
            )
        canvas.stamp(star, frame, (canvas.width - star.width) / 2 * swing, 0)


def snore(canvas: Canvas) -> None:
    """A small Z and a large one above and beside it, which bob by turns. The smallest art has room for one."""
    size = max(round(0.62 * canvas.height), 7) if canvas.height > 6 else 4
    small, large = (draw_emblem("zed", px, px, canvas.is_smooth) for px in (max(round(0.7 * size), 6), size))
    for frame in range(canvas.frames):
        bob = 0.06 * canvas.height * (1 + math.sin(math.tau * frame / canvas.frames))
        if canvas.width >= small.width + large.width - 1:
            canvas.stamp(small, frame, -canvas.width, (canvas.height - small.height) / 2 - bob)
        canvas.stamp(large, frame, canvas.width, (large.height - canvas.height) / 2 + bob)


def queries(canvas: Canvas) -> None:
    """Two question marks that bob by turns. Small art has room for one, which drifts from side to side."""
    size = max(round(0.8 * canvas.height), 8) if canvas.height > 6 else canvas.height
    mark = draw_emblem("question" if size > 6 else "icon_question", size, size, canvas.is_smooth)
    sides = (-1, 1) if canvas.width > 2 * mark.width + 2 else (0,)
    for frame in range(canvas.frames):
        swing = math.sin(math.tau * (frame + 0.5) / canvas.frames)
        for side in sides:
            x = side * max(0.5 * mark.width + 0.5, 0.28 * canvas.width)
            x = x if side or size <= 6 else swing * (canvas.width - mark.width) / 2
            canvas.stamp(mark, frame, x, side * swing * (canvas.height - mark.height) / 2)


def streaks(canvas: Canvas) -> None:
    """Speed lines, which fly off to the left."""
    thick = canvas.whole(canvas.height / 20)
    is_tiny = canvas.width < 20 and canvas.height < 8
    rows = (-0.4, 0.1) if is_tiny else (-0.44, -0.14, 0.14, 0.44)
    for row, start in zip(rows, (0, 0.55, 0.2, 0.75), strict=False):
        age = (canvas.time + start) % 1
        top = round((0.5 + row) * (canvas.height - thick))
        y = canvas.y + (canvas.height - thick) / 2 - top
        half = canvas.width * (0.28 - 0.15 * age)
        x = canvas.x + (canvas.width / 2 - half) * np.minimum(1.5 * age, 1)
        if is_tiny:
            # On the smallest art they keep behind the figure, and out of the gaps between its limbs.
            half = 2 - np.floor(2 * age) / 2
            x = canvas.x + canvas.width / 2 - half - (1 - np.floor(2 * age)) * (start > 0.5)
        canvas.fill(box(x, y, half, thick / 2, thick / 2 * canvas.is_smooth), WHITE - 3 * age, 1 - 0.6 * age)
