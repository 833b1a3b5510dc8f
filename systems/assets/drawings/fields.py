"""Shapes as signed distance fields: how far each point is from a shape's edge, negative inside it.

`np.minimum` joins two shapes, `np.maximum(a, -b)` cuts one from the other, and subtracting a number fattens one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
"""A value for each pixel, indexed [frame, row from the top, column]. Any axis may be 1 long, to be broadcast."""
Points = NDArray[np.float32]
"""One (x, y) in each row."""

_TINY = 1e-6
"""Keeps a divisor from being zero."""


def length(x: Field, y: Field | float) -> Field:
    """The distance from the origin. It is several times as fast as `np.hypot`."""
    return np.sqrt(x * x + y * y)


def ellipse(x: Field, y: Field, half_width: Field | float, half_height: Field | float) -> Field:
    """An ellipse round the origin. The distance is close to exact near the edge, which is where it matters."""
    across, down = x / half_width + _TINY, y / half_height
    outward = length(across, down)
    return outward * (outward - 1) / (length(across / half_width, down / half_height) + _TINY**2)


def box(x: Field, y: Field, half_width: Field | float, half_height: Field | float, rounding: float = 0) -> Field:
    """A rectangle round the origin, whose corners have the radius `rounding`."""
    across, down = np.abs(x) - half_width + rounding, np.abs(y) - half_height + rounding
    outside = length(np.maximum(across, 0), np.maximum(down, 0))
    return np.asarray(outside + np.minimum(np.maximum(across, down), 0) - rounding)


def line(x: Field, y: Field, points: Points) -> Field:
    """A line of no width through the points."""
    (start_x, start_y), (step_x, step_y) = _per_segment(points[:-1]), _per_segment(np.diff(points, axis=0))
    x, y = x - start_x, y - start_y
    squared_step = step_x * step_x + step_y * step_y + _TINY
    along = np.clip(x * (step_x / squared_step) + y * (step_y / squared_step), 0, 1)
    return np.asarray(np.sqrt(((x - along * step_x) ** 2 + (y - along * step_y) ** 2).min(axis=0)))


def polygon(x: Field, y: Field, corners: Points) -> Field:
    """A filled polygon."""
    closed = np.concatenate([corners, corners[:1]])
    (start_x, start_y), (end_x, end_y) = _per_segment(closed[:-1]), _per_segment(closed[1:])
    # A point is inside if a ray from it to the right crosses an odd number of sides.
    crossing_x = start_x + (y - start_y) * (end_x - start_x) / (end_y - start_y + _TINY)
    is_inside = np.logical_xor.reduce(((start_y > y) != (end_y > y)) & (x < crossing_x))
    distance = line(x, y, closed)
    return np.where(is_inside, -distance, distance)


def rounded(points: Points) -> Points:
    """The points of a curve that cuts the corners of a line, by Chaikin's method. A point given twice stays sharp."""
    for _ in range(2):
        starts, steps = points[:-1], np.diff(points, axis=0)
        cuts = np.stack([starts + 0.25 * steps, starts + 0.75 * steps], axis=1).reshape(-1, 2)
        points = np.concatenate([points[:1], cuts[1:-1], points[-1:]])
    return points


def wave(across: Field, middle: Field, slope: Field) -> Field:
    """A line of no width along the graph of a function, given its value `middle` and its `slope`."""
    return np.asarray(np.abs(across - middle) / np.sqrt(1 + slope * slope))


def saw(turns: Field) -> Field:
    """How far each value is from the nearest whole number, from 0 to 0.5. It repeats a shape."""
    return np.asarray(np.abs(turns - np.rint(turns)))


def _per_segment(points: Points) -> tuple[Field, Field]:
    """The x and the y of each point, along a new first axis."""
    return points[:, 0].reshape(-1, 1, 1, 1), points[:, 1].reshape(-1, 1, 1, 1)
