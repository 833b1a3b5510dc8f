"""Law 6 in one place: what the field of view leaves of each body, and what light and blasts can reach."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import tcod
from numpy.typing import NDArray

from rampfire.systems.plan import Changes, Rows, Table
from rampfire.systems.tilemap.fog import EXPLORED, Fog, Mask


@lru_cache
def footprint(width: float, height: float) -> list[tuple[float, ...]]:
    """A point on each tile that a body of this span stands on, as x and y from its middle."""
    sides = ([min(step, side - 1) - (side - 1) / 2 for step in range(math.ceil(side))] for side in (width, height))
    return list(itertools.product(*sides))


def are_seen(bodies: Table, rows: Rows, visible: NDArray[Any], tile_size: tuple[float, float]) -> Mask:
    """For each of these bodies, whether it stands on a visible tile."""
    is_seen = np.zeros(len(rows), bool)
    for places, tiles in _tiles_under(bodies, rows, visible.shape, tile_size):
        is_seen[places[visible[tiles] != 0]] = True
    return is_seen


def stand_on(bodies: Table, rows: Rows, tiles: Any, shape: tuple[int, ...], tile_size: tuple[float, float]) -> Mask:
    """For each of these bodies, whether it stands on any of some tiles, which are given as a numpy index."""
    mask = np.zeros(shape, bool)
    mask[tiles] = True
    return are_seen(bodies, rows, mask, tile_size)


def line_of_sight(opaque: Mask, row: int, column: int) -> Mask:
    """The tiles, walls among them, that can be seen from one. Nothing slips between two walls that meet at a corner."""
    behind = np.zeros(opaque.shape, bool)
    for step_y, step_x in itertools.product((1, -1), repeat=2):
        # One quarter of the view at a time, turned so that it leads away from [0, 0].
        walls, hidden = (grid[row::step_y, column::step_x] for grid in (opaque, behind))
        hidden[1:, 1:] |= walls[1:, :-1] & walls[:-1, 1:] & ~walls[1:, 1:]
    seen = tcod.map.compute_fov(~(opaque | behind), (row, column), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
    return seen & ~behind


def on_the_near_side(reached: Mask, opaque: Mask, visible: Mask) -> Mask:
    """The tiles that are reached, less the walls that are reached only from ground out of sight."""
    ground = np.zeros((len(opaque) + 2, opaque.shape[1] + 2), bool)
    ground[1:-1, 1:-1] = reached & visible & ~opaque
    across = ground[:, :-2] | ground[:, 1:-1] | ground[:, 2:]
    return reached & (~opaque | across[:-2] | across[1:-1] | across[2:])


class BodyFog:
    """Writes what the fog leaves of each body. With no map everything is seen; off the map, nothing."""

    def __init__(self, bodies: Table, tile_size: tuple[float, float]) -> None:
        self._bodies, self._tile_size, self._write = bodies, tile_size, bodies.claim("fog").write
        self._changes = Changes(bodies, "center", "span", "remembered", "fogged", "is_known")
        self._moment: object = None

    def apply(self, fog: Fog | None, remembered_color: tuple[float, ...], now: float) -> None:
        """Bring the bodies that moved up to date, or all of them if the fog has changed."""
        if fog is None and self._moment is None:
            return
        bodies, rows = self._bodies, self._changes.take()
        if self._moment != (moment := fog and (fog, fog.moment(now), remembered_color)):
            self._moment, rows = moment, np.flatnonzero(bodies.live)
        if fog is None:
            self._write(rows, presence=1, lit=1, light=1, sight=1)
        elif rows is not None and len(rows):
            sight, level = np.zeros(len(rows), bool), np.zeros(len(rows), np.float32)
            for places, tiles in _tiles_under(bodies, rows, fog.visible.shape, self._tile_size):
                sight[places[fog.visible[tiles]]] = True
                np.maximum.at(level, places, fog.levels(tiles, now))
            remembered = bodies["remembered"][rows]
            is_kept = remembered & bodies["is_known"][rows]
            lit = np.where(remembered, np.maximum(level / EXPLORED - 1, 0), 1)
            presence = np.where(bodies["fogged"][rows], np.minimum(level / EXPLORED, 1) * (sight | is_kept), 1)
            light = 1 - np.outer(1 - lit, np.subtract(1, remembered_color))
            self._write(rows, sight=sight, presence=presence, lit=lit, light=light)


def _tiles_under(
    bodies: Table, rows: Rows, shape: tuple[int, ...], tile_size: tuple[float, float]
) -> Iterator[tuple[Rows, tuple[Rows, Rows]]]:
    """For each span in use: the tiles of the map that its bodies stand on, and whose each is, as a place in `rows`."""
    spans, centers = bodies["span"][rows], bodies["center"][rows] / np.array(tile_size, np.float64)
    for span in {(1.0, 1.0), *map(tuple, spans[(spans != 1).any(axis=1)].tolist())}:
        places, points = np.flatnonzero((spans == span).all(axis=1)), footprint(*span)
        x, y = np.floor(centers[places, np.newaxis] + np.array(points)).reshape(-1, 2).T
        on_map = (x >= 0) & (x < shape[1]) & (y >= 0) & (y < shape[0])
        yield places.repeat(len(points))[on_map], (y[on_map].astype(np.intp), x[on_map].astype(np.intp))
