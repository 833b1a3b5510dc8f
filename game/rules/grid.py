"""Places and paths on a grid whose arrays are indexed [y, x].

tcod is imported where it is used: it takes a tenth of the game's start, and the title has no need of it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
UNREACHABLE = np.iinfo(np.int32).max


class Spot(NamedTuple):
    x: int
    y: int

    @property
    def cell(self) -> tuple[int, int]:
        """Its index in an array."""
        return self.y, self.x

    def moved(self, dx: int, dy: int) -> "Spot":
        return Spot(self.x + dx, self.y + dy)

    def steps_to(self, other: "Spot") -> int:
        return max(abs(other.x - self.x), abs(other.y - self.y))

    def squared_to(self, other: "Spot") -> int:
        """The square of the straight distance."""
        return (other.x - self.x) ** 2 + (other.y - self.y) ** 2

    def neighbors(self, steps: int = 1) -> Iterator["Spot"]:
        return (self.moved(dx * steps, dy * steps) for dx, dy in DIRECTIONS)


def spots_in(mask: Mask) -> list[Spot]:
    return [Spot(x, y) for y, x in np.argwhere(mask).tolist()]


def mask_of(shape: tuple[int, ...], *spots: Spot) -> Mask:
    mask = np.zeros(shape, bool)
    for spot in spots:
        mask[spot.cell] = True
    return mask


def grown(mask: Mask) -> Mask:
    """The mask and every tile that touches it."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    tall = wide.copy()
    tall[1:] |= wide[:-1]
    tall[:-1] |= wide[1:]
    return tall


def distances(goals: Mask, walkable: Mask) -> NDArray[np.int32]:
    """The cost from each tile to the nearest goal. A diagonal costs a little more, so that paths look straight."""
    import tcod

    # Not `dijkstra2d`, which leaks 4 KB a call.
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=walkable.astype(np.int8), cardinal=2, diagonal=3))
    finder.distance[goals] = 0
    finder.rebuild_frontier()
    finder.resolve()
    return finder.distance


def step_toward(start: Spot, goals: Mask, walkable: Mask) -> Spot | None:
    import tcod

    costs = distances(goals, walkable | mask_of(walkable.shape, start))
    path = tcod.path.hillclimb2d(costs, start.cell, True, True)[1:].tolist()
    return Spot(path[0][1], path[0][0]) if path else None


def cells_between(start: Spot, end: Spot) -> NDArray[np.intc]:
    """Rows of y and x, along a straight line and without its ends."""
    import tcod

    return tcod.los.bresenham(start.cell, end.cell)[1:-1]


def field_of_view(transparent: Mask, eye: Spot, radius: int) -> Mask:
    """Symmetric: whatever the eye can see, can see it."""
    import tcod

    in_line = tcod.map.compute_fov(transparent, eye.cell, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    y, x = np.ogrid[: transparent.shape[0], : transparent.shape[1]]
    # Shadowcasting drops walls that are seen at a glancing angle, which leaves corridors without sides.
    walls = grown(in_line & transparent) & ~transparent
    return np.asarray((in_line | walls) & (np.hypot(x - eye.x, y - eye.y) <= radius + 0.5))
