"""How something spreads from one tile over others, round the walls."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import tcod
from numpy.typing import NDArray

from rampfire.systems.plan import TileRect
from rampfire.systems.tilemap.fog import Mask
from rampfire.systems.tilemap.rects import within

FARTHEST_ORIGIN_TILES = 64
"""Walls between a shape and an origin that is farther off than this are not looked at."""
_STRAIGHT, _SLANTED = 70, 99
_OCTAGON = 1.09
"""The most by which a way in steps across open ground is longer than the straight one."""


def spread_over(
    own: TileRect, origin: tuple[float, float] | None, walls_in: Callable[[TileRect], Mask]
) -> tuple[NDArray[Any], Mask]:
    """How far each tile of `own` is from the origin, and whether that reaches it."""
    if origin is None:
        return np.zeros((walls := walls_in(own)).shape), ~walls
    y, x = np.arange(own[0].start, own[0].stop)[:, np.newaxis], np.arange(own[1].start, own[1].stop)
    straight, start = np.hypot(x - origin[0], y - origin[1]), [math.floor(it + 0.5) for it in origin[::-1]]
    rows, columns = (slice(min(it.start, at), max(it.stop, at + 1)) for it, at in zip(own, start, strict=True))
    if straight.min() > FARTHEST_ORIGIN_TILES or not (walls := walls_in((rows, columns))).any():
        return straight, ~walls_in(own)
    first, inner = (start[0] - rows.start, start[1] - columns.start), within(own, (rows, columns))
    costs = (~walls).astype(np.int8)
    costs[first] = 1
    # Nothing slips between two walls that meet at a corner.
    steps, sides = _steps_from(first, costs, _STRAIGHT, _SLANTED), _steps_from(first, costs, 1, 0)
    is_reached = (sides[inner] < walls.size) & ~walls[inner]
    # Straight where it can be, so that a ring is round.
    return np.where(is_reached, np.maximum(straight, steps[inner] / _STRAIGHT / _OCTAGON), straight), is_reached


def _steps_from(first: tuple[int, int], costs: NDArray[np.int8], straight: int, slanted: int) -> NDArray[np.int32]:
    # Not `dijkstra2d`, which leaks 4 KB a call.
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=straight, diagonal=slanted))
    finder.add_root(first)
    finder.resolve()
    return finder.distance
