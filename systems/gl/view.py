"""What the active camera sees."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.gl.state import Box, drawing_within, get_four

# A pixel's center can fall exactly between two texels, where rounding would choose differently along one edge.
# Moving everything by a sliver of a pixel settles every such tie the same way.
NUDGE_PX = 1 / 64

# We draw into a viewport this much larger all round, and scissor it back. Sprites on the screen's edge then need
# no clipping, which on llvmpipe sends the thousand vertices around each one down a path three times slower.
GUARD_PX = 256
KEPT_VIEWS = 16
_CORNERS = (-1, -1), (1, -1), (-1, 1), (1, 1)

Point = tuple[float, float]
Matrix = tuple[float, ...]
"""The nine numbers of a 3x3 matrix, row by row. As a tuple it is a key, so a camera at rest costs no arithmetic.

One that moves is worked out in plain Python, which at this size is several times as fast as numpy.
"""


class View:
    """The active camera, and the part of the bound framebuffer that it draws into."""

    def __init__(self, ctx: ArcadeContext, shake: tuple[float, float] = (0, 0)) -> None:
        """`shake` moves what is drawn, and not what the mouse points at."""
        self._to_clip, self._shake = _to_clip(ctx.projection_matrix[:], ctx.view_matrix[:]), (shake[0], shake[1])
        self.is_in_perspective = self._to_clip[6:] != (0, 0, 1)
        self.target = target = ctx.active_framebuffer
        self._mouse_viewport = target.viewport
        self.mouse_box = _overlap(target.viewport, target.scissor or target.viewport)
        """Where it shows, in the units of a mouse position."""
        self.viewport = get_four(gl.GL_VIEWPORT)
        self.scissor = get_four(gl.GL_SCISSOR_BOX) if gl.glIsEnabled(gl.GL_SCISSOR_TEST) else self.viewport
        self._guard_px = max(0, min(GUARD_PX, (min(ctx.info.MAX_VIEWPORT_DIMS) - max(self.viewport[2:])) // 2))

    @property
    def is_empty(self) -> bool:
        """Does it show nothing, as in a window 0 pixels high?"""
        a, b, _, c, d, *_ = self._to_clip
        return not (all(self.viewport[2:]) and all(self._mouse_viewport[2:]) and 0 < abs(a * d - b * c) < math.inf)

    @property
    def pixels_per_unit(self) -> float:
        """The most screen pixels that one unit of the world covers, in any direction. In perspective it is infinite."""
        if self.is_in_perspective:
            return math.inf
        (a, b, _, c, d, *_), (width, height) = self._to_clip, self.viewport[2:]
        return max(math.hypot(a * width, c * height), math.hypot(b * width, d * height)) / 2

    @contextmanager
    def aiming(self, program: Program, nudge: bool = True, guarded: bool = True) -> Iterator[None]:
        """Draw into this view for a while, with the program's `to_clip` set to lead from the world to it.

        `nudge` moves the picture by `NUDGE_PX`, and `guarded` widens the viewport by `GUARD_PX`.
        """
        left, bottom, width, height = self.viewport
        guard, shift = self._guard_px * guarded, 2 * NUDGE_PX * nudge
        wide, tall = width + 2 * guard, height + 2 * guard
        into_guard = width / wide, 0, shift / wide, 0, height / tall, shift / tall, 0, 0, 1
        program["to_clip"] = _as_uniform(into_guard, self._to_clip, self._shake)
        with drawing_within((left - guard, bottom - guard, wide, tall), _overlap(self.viewport, self.scissor)):
            yield

    def resized(self, size: tuple[int, int]) -> "View":
        """The same camera, drawing into the whole of a texture of this size."""
        view = copy(self)
        view.viewport = view.scissor = (0, 0, *size)
        return view

    def covers(self, other: "View") -> bool:
        """Does it draw over all of another view?"""
        return other.target is self.target and _overlap(other.mouse_box, self.mouse_box) == other.mouse_box

    def world_point(self, screen_x: float, screen_y: float) -> tuple[float, float]:
        """The point of the world under a mouse position."""
        left, bottom, width, height = self._mouse_viewport
        clip = 2 * (screen_x - left) / width - 1, 2 * (screen_y - bottom) / height - 1
        return _to_world(self._to_clip, (clip,))[0]

    def world_corners(self) -> NDArray[np.float64]:
        """The points of the world at the view's four corners."""
        return np.asarray(np.subtract(_to_world(self._to_clip, _CORNERS), self._shake))

    def world_bounds(self) -> tuple[float, float, float, float]:
        """The left, bottom, right and top of all that it shows of the world."""
        (xs, ys), (right, up) = zip(*_to_world(self._to_clip, _CORNERS), strict=True), self._shake
        return min(xs) - right, min(ys) - up, max(xs) - right, max(ys) - up


class DrawnViews:
    """The views that were last drawn, among which is the one that the player is pointing at."""

    def __init__(self) -> None:
        self._views: list[tuple[View, int]] = []

    def add(self, view: View, update: int) -> None:
        """Note that a view was drawn in the update of this number.

        That ends the views that it covers, and those not drawn since the update before this one.
        """
        recent = [(old, drawn_in) for old, drawn_in in self._views[-KEPT_VIEWS:] if drawn_in >= update - 1]
        self._views = [*((old, drawn_in) for old, drawn_in in recent if not view.covers(old)), (view, update)]

    def under(self, x: float, y: float) -> View | None:
        """The topmost view that holds this point on the screen.

        Failing that it is the largest, such as a scene that was drawn offscreen for a filter.
        """

        def rank(view: View) -> tuple[int, int]:
            left, bottom, width, height = view.mouse_box
            holds = left <= x < left + width and bottom <= y < bottom + height
            return holds + (holds and view.target.is_default), math.prod(view.target.size) if holds else width * height

        return max((view for view, _ in reversed(self._views)), key=rank, default=None)


@lru_cache(KEPT_VIEWS)
def _to_clip(projection: tuple[float, ...], view: tuple[float, ...]) -> Matrix:
    # pyglet's matrices are column-major. The world is the plane z = 0, so 3x3 is enough.
    rows, columns = [projection[it::4] for it in (0, 1, 3)], [view[it : it + 4] for it in (0, 4, 12)]
    return tuple([a * x + b * y + c * z + d * w for a, b, c, d in rows for x, y, z, w in columns])


@lru_cache(2 * KEPT_VIEWS)
def _as_uniform(after: Matrix, to_clip: Matrix, shake: Point) -> tuple[float, ...]:
    """The product of a shake, the camera and what comes after it, column by column."""
    a, b, c, d, e, f, g, h, i = to_clip
    (right, up), rows = shake, (after[:3], after[3:6], after[6:])
    columns = (a, d, g), (b, e, h), (a * right + b * up + c, d * right + e * up + f, g * right + h * up + i)
    return tuple([p * x + q * y + r * z for x, y, z in columns for p, q, r in rows])


@lru_cache(KEPT_VIEWS)
def _to_world(to_clip: Matrix, clip: tuple[Point, ...]) -> tuple[Point, ...]:
    a, b, c, d, e, f, g, h, i = to_clip
    points = []
    for x, y in clip:
        # Each coordinate in clip space is a line in the world, and the point is where the two cross.
        p, q, r, s, t, u = a - x * g, b - x * h, c - x * i, d - y * g, e - y * h, f - y * i
        # On the horizon they never do.
        cross = p * t - q * s or 1e-30
        # Rounded, so that a point on a tile's edge is not lost to the tile before it.
        points.append((round((q * u - r * t) / cross, 6), round((r * s - p * u) / cross, 6)))
    return tuple(points)


def _overlap(one: Box, other: Box) -> Box:
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    right, top = min(one[0] + one[2], other[0] + other[2]), min(one[1] + one[3], other[1] + other[3])
    return left, bottom, max(right - left, 0), max(top - bottom, 0)
