"""Props that lie on the ground under a figure, seen at a slant. Each fills its canvas."""

import math

import numpy as np

from rampfire.systems.assets.drawings.canvas import WHITE, Canvas
from rampfire.systems.assets.drawings.fields import Field, box, ellipse, length, saw


def oval(canvas: Canvas) -> None:
    """A plain oval, for a shadow. A smooth one has a soft edge."""
    edge = _oval(canvas, 1)
    canvas.fill(edge, WHITE, canvas.soft(-edge / (0.2 * canvas.height)))


def puddle(canvas: Canvas) -> None:
    """A glossy pool with a lobed edge, and a splash on either side."""
    x, y, across, down = canvas.x, canvas.y, canvas.width / 2, canvas.height / 2
    angle = math.tau * _turns(canvas)
    pool = _oval(canvas, 0.84 + 0.08 * np.sin(3 * angle + 3.6) + 0.07 * np.sin(5 * angle + 1))
    if canvas.height > 4:
        for at_x, at_y, size in ((0.86, -0.62, 0.11), (-0.8, 0.75, 0.09)):
            splash = ellipse(x - at_x * across, y - at_y * down, size * across, max(1.6 * size * down, 0.7))
            pool = np.minimum(pool, splash)
    canvas.fill(pool, 6)
    canvas.fill(pool + canvas.whole(down / 6) * 0.7, 8 + 2 * canvas.soft(-pool / (0.5 * down) - 0.2))
    canvas.fill(ellipse(x + 0.48 * across, y - 0.15 * down, 0.14 * across, max(0.12 * down, 0.55)), 14, 0.8)


def ripple(canvas: Canvas) -> None:
    """A pool over which rings spread."""
    canvas.fill(_oval(canvas, 1), 7, 0.75)
    for start in (0, 0.5) if canvas.width > 28 else (0,):
        age = (canvas.time + start) % 1
        canvas.fill(canvas.rim(_oval(canvas, 0.42 + 0.7 * age), _pen(canvas)), WHITE - 4 * age, 1 - age**2)


def wake(canvas: Canvas) -> None:
    """Broken rings of foam, which spread and fade."""
    for start in (0, 0.5) if canvas.height > 9 else (0,):
        age = (canvas.time + start) % 1
        ring = canvas.rim(_oval(canvas, 0.8 + 0.27 * age), _pen(canvas))
        gaps = (0.02 + 0.2 * age - saw(_turns(canvas) * 5 + 0.25 + start)) * canvas.width / 2
        canvas.fill(np.maximum(ring, gaps), 14 - 4 * age, 1 - 0.7 * age)


def web(canvas: Canvas) -> None:
    """A spider's web: spokes, with threads that sag between them."""
    spokes = 8
    between = saw(_turns(canvas) * spokes)
    sag = 0.4 * between * (1 - between) if canvas.height > 9 else 0
    for size in (1, 0.68, 0.36) if canvas.height > 15 else (1, 0.58):
        canvas.fill(canvas.rim(_oval(canvas, size * (1 - sag)), 0.7 * _pen(canvas)), 16 - 4 * size)
    canvas.fill(np.maximum(_spokes(canvas, spokes) - canvas.whole(0.7 * _pen(canvas)) / 2, _oval(canvas, 1)), 13)


def whirl(canvas: Canvas) -> None:
    """Gusts of air that chase one another round."""
    for size, gusts, gray, lead in ((1, 2, WHITE, 0), (0.55, 2, 11, 0.4))[: 1 + (canvas.height > 8)]:
        # From 0 at a gust's tail to 1 at its head.
        along = (_turns(canvas) * gusts - canvas.time + lead) % 1
        ring = canvas.rim(_oval(canvas, size), 1.3 * _pen(canvas))
        ends = (np.abs(along - 0.62) - 0.33) * canvas.width * size
        canvas.fill(np.maximum(ring, ends), gray, np.clip(2.2 * along - 0.6, 0, 1))


def runes(canvas: Canvas) -> None:
    """A dark circle, inside whose bright rim a ring of glyphs turns."""
    edge, pen = _oval(canvas, 1), _pen(canvas)
    canvas.fill(edge, 3, 0.8)
    if canvas.height < 12:
        # Glyphs would be noise, so sparks run round the rim and dashes run the other way.
        is_spark = saw(_turns(canvas) * 6 - canvas.time) < 0.22
        canvas.fill(canvas.rim(edge, pen), 9 + 6 * is_spark.astype(np.float32))
        if canvas.height > 6:
            dashes = (saw(_turns(canvas) * 6 + canvas.time) - 0.25) * canvas.width / 3
            canvas.fill(np.maximum(canvas.rim(_oval(canvas, 0.7), pen), dashes), 13)
        return
    canvas.fill(canvas.rim(edge, pen), 14)
    canvas.fill(canvas.rim(_oval(canvas, 0.58), 0.7 * pen), 10)
    # Each glyph has coordinates of its own, from -1 to 1 along the band and across it.
    outward = (length(canvas.x / canvas.width, canvas.y / canvas.height) * 2 - 0.75) / 0.11
    along = ((_turns(canvas) * 6 - canvas.time) % 1 - 0.5) * 7
    diamond = np.abs(np.abs(along + 1.7) + np.abs(outward) - 0.75)
    arrow = np.maximum(np.abs(along - 2.2 + np.abs(outward)), np.abs(outward) - 0.7)
    canvas.fill((np.minimum(diamond, arrow) - 0.36) * 0.08 * canvas.height, WHITE)


def dial(canvas: Canvas) -> None:
    """The face of a clock, round whose rim one bright hour creeps."""
    edge, pen, hours = _oval(canvas, 1), _pen(canvas), canvas.frames
    canvas.fill(edge, 3, 0.55)
    now = canvas.soft(2.2 - saw(_turns(canvas) - canvas.time) * hours * 1.4)
    if canvas.height > 6:
        marks = np.maximum(_spokes(canvas, hours) - canvas.whole(pen) / 2, -_oval(canvas, 0.7))
        canvas.fill(np.maximum(marks, edge), 11 + 4 * now)
    canvas.fill(canvas.rim(edge, pen), 10 + 5 * now)


def plinth(canvas: Canvas) -> None:
    """A statue's base: a block seen from above, with a lit top and a dark front."""
    x, y, line = canvas.x, canvas.y, canvas.outline_px * (canvas.height > 4)
    across, down = canvas.width / 2 - line, canvas.height / 2 - line
    # The top narrows away from the viewer.
    lip = 0.1 * down if canvas.is_smooth else round(1.1 * down) - down
    block = box(np.abs(x) + 0.7 * np.maximum(lip - 0.5 - y, 0), y, across, down, 0.15 * down * canvas.is_smooth)
    if line:
        canvas.outline(block, 0)
    canvas.fill(block, 5 - canvas.is_smooth - canvas.soft(0.3 + 0.5 * x / across))
    top = np.maximum(block, y - lip)
    canvas.fill(top, 9 - 3 * canvas.is_smooth)
    canvas.fill(np.maximum(top, y - lip + canvas.whole(0.15 * down)), 7 + canvas.is_smooth)


def _pen(canvas: Canvas) -> float:
    """The usual thickness of a line, in pixels."""
    return canvas.width / 42


def _oval(canvas: Canvas, size: Field | float) -> Field:
    """An ellipse in the proportions of the canvas, which it fills at a `size` of 1."""
    size = np.minimum(size, 1, dtype=np.float32)
    return ellipse(canvas.x, canvas.y, size * canvas.width / 2, size * canvas.height / 2)


def _turns(canvas: Canvas) -> Field:
    """Each pixel's direction from the center as it would be seen from above, in turns."""
    return np.asarray(np.arctan2(canvas.y / canvas.height, canvas.x / canvas.width) / math.tau)


def _spokes(canvas: Canvas, count: int) -> Field:
    """Lines of no width that fan out from the center, evenly as seen from above."""
    angle = np.rint(_turns(canvas) * count) * (math.tau / count)
    step_x, step_y = np.cos(angle) * canvas.width, np.sin(angle) * canvas.height
    return np.asarray(np.abs(canvas.x * step_y - canvas.y * step_x) / length(step_x, step_y))
