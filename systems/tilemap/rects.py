"""Rectangles of tiles, each a pair of slices: its rows and its columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import TileRect


def grown(rect: TileRect, margin: int) -> TileRect:
    """A rectangle with a margin round it, which may reach past the map."""
    rows, columns = rect
    return slice(rows.start - margin, rows.stop + margin), slice(columns.start - margin, columns.stop + margin)


def widened(rect: TileRect, margin: int, shape: tuple[int, ...]) -> TileRect:
    """A rectangle with a margin round it, as far as that lies on a map of this shape."""
    starts = [max(side.start - margin, 0) for side in rect]
    rows, columns = (slice(starts[at], max(min(rect[at].stop + margin, shape[at]), starts[at])) for at in (0, 1))
    return rows, columns


def within(rect: TileRect, outer: TileRect, margin: int = 0) -> TileRect:
    """Where a rectangle lies in an array that holds `outer` and a margin round it."""
    (rows, columns), (bottom, left) = rect, (side.start - margin for side in outer)
    return slice(rows.start - bottom, rows.stop - bottom), slice(columns.start - left, columns.stop - left)


def cut_out(grid: NDArray[Any], rect: TileRect, margin: int, outside: Any) -> NDArray[Any]:
    """A copy of a rectangle of a grid and a margin round it, with `outside` and its type wherever the grid ends."""
    part = np.full([side.stop - side.start + 2 * margin for side in rect], outside)
    on_grid = widened(rect, margin, grid.shape)
    part[within(on_grid, rect, margin)] = grid[on_grid]
    return part
