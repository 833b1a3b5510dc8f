"""How something spreads from one tile over others, round the walls."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import TileRect
from rampfire.systems.tilemap.fog import Mask
from rampfire.systems.tilemap.rects import within

FARTHEST_ORIGIN_TILES = 64
"""Walls between a shape and an origin that is farther off than this are not looked at."""
UNREACHED = np.iinfo(np.int32).max
_STRAIGHT, _SLANTED = 70, 99
_OCTAGON = 1.09
"""The most by which a way in steps across open ground is longer than the straight one."""


def spread_over(
    own: TileRect, origin: tuple[float, float] | None, walls_in: Callable[[TileRect], Mask]
) -> tuple[NDArray[Any], Mask]:
    """How far each tile of `own` is from the origin, and whether that reaches it."""
    if origin is None:
        return np.zeros((walls := walls_in(own)).shape), ~walls
    y, x = np.mgrid[own]
    straight, start = np.hypot(x - origin[0], y - origin[1]), [math.floor(it + 0.5) for it in origin[::-1]]
    rows, columns = (slice(min(it.start, at), max(it.stop, at + 1)) for it, at in zip(own, start, strict=True))
    if straight.min() > FARTHEST_ORIGIN_TILES or not (walls := walls_in((rows, columns))).any():
        return straight, ~walls_in(own)
    first, inner = (start[0] - rows.start, start[1] - columns.start), within(own, (rows, columns))
    # Nothing slips between two walls that meet at a corner.
    steps, sides = steps_from(first, walls, _STRAIGHT, _SLANTED), steps_from(first, walls, 1)
    is_reached = (sides[inner] < UNREACHED) & ~walls[inner]
    # Straight where it can be, so that a ring is round.
    return np.where(is_reached, np.maximum(straight, steps[inner] / _STRAIGHT / _OCTAGON), straight), is_reached


def steps_from(first: tuple[int, int], walls: Mask, straight: int, slanted: int = 0) -> NDArray[np.int32]:
    """The cost of the cheapest way to each tile, or `UNREACHED`. If `slanted` is 0, no step may be diagonal."""
    width, count = walls.shape[1] + 2, 8 if slanted else 4
    moves = np.array([-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1][:count])
    prices = np.array([straight] * 4 + [slanted] * 4, np.int32)[:count]
    # No way is cheaper than -1, so none leads into a wall or over the border.
    grid = np.full((len(walls) + 2, width), -1, np.int32)
    (inner := grid[1:-1, 1:-1])[~walls] = UNREACHED
    costs, front = grid.ravel(), np.array([(first[0] + 1) * width + first[1] + 1])
    costs[front], claims = 0, np.empty(grid.size, np.intp)
    # The whole front takes a step at once, and the tiles that this has made cheaper are the next front.
    while len(front):
        ends, offers = front[:, np.newaxis] + moves, costs[front][:, np.newaxis] + prices
        ends = ends[is_cheaper := offers < costs[ends]]
        np.minimum.at(costs, ends, offers[is_cheaper])
        claims[ends] = places = np.arange(len(ends))
        front = ends[claims[ends] == places]
    return np.where(inner < 0, UNREACHED, inner)
