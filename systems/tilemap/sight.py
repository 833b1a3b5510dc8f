"""Law 6 in one place: what the field of view leaves of each body."""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import Table
from rampfire.systems.plan.layout import REMEMBERED
from rampfire.systems.tilemap.fog import EXPLORED, Fog

Rows = NDArray[np.intp]


@lru_cache
def footprint(width: float, height: float) -> NDArray[np.float64]:
    """A point on each tile that a body of this span stands on, as rows of x and y from its middle."""
    sides = (np.minimum(np.arange(math.ceil(side)), side - 1) - (side - 1) / 2 for side in (width, height))
    return np.array(list(itertools.product(*sides)))


def are_seen(bodies: Table, rows: Rows, visible: NDArray[Any], tile_size: float) -> NDArray[np.bool_]:
    is_seen = np.zeros(len(rows), bool)
    for places, tiles in _tiles_under(bodies, rows, visible.shape, tile_size):
        is_seen[places[visible[tiles] != 0]] = True
    return is_seen


def fog_bodies(bodies: Table, fog: Fog | None, tile_size: float, now: float) -> None:
    """Write what the fog leaves of each body. With no map everything is seen; off the map, nothing."""
    rows = np.flatnonzero(bodies.live & bodies["fogged"])
    if len(rows) == 0:
        return
    if fog is None:
        bodies.write(rows, presence=1, lit=1, light=1, sight=1)
        return

    sight, level = np.zeros(len(rows), bool), np.zeros(len(rows), np.float32)
    for places, tiles in _tiles_under(bodies, rows, fog.visible.shape, tile_size):
        sight[places[fog.visible[tiles]]] = True
        np.maximum.at(level, places, fog.levels(tiles, now))

    remembered = bodies["remembered"][rows]
    lit = np.where(remembered, np.maximum(level / EXPLORED - 1, 0), 1)
    bodies.write(
        rows,
        sight=sight,
        presence=np.minimum(level / EXPLORED, 1) * (sight | remembered),
        lit=lit,
        light=1 - np.outer(1 - lit, np.subtract(1, REMEMBERED)),
    )


def _tiles_under(
    bodies: Table, rows: Rows, shape: tuple[int, ...], tile_size: float
) -> Iterator[tuple[Rows, tuple[Rows, Rows]]]:
    """For each span in use: the tiles of the map that its bodies stand on, and whose each is, as a place in `rows`."""
    spans, centers = bodies["span"][rows], bodies["center"][rows] / np.float64(tile_size)
    for span in {(1.0, 1.0), *map(tuple, spans[(spans != 1).any(axis=1)].tolist())}:
        places, points = np.flatnonzero((spans == span).all(axis=1)), footprint(*span)
        x, y = np.floor(centers[places, np.newaxis] + points).reshape(-1, 2).T
        on_map = (x >= 0) & (x < shape[1]) & (y >= 0) & (y < shape[0])
        yield places.repeat(len(points))[on_map], (y[on_map].astype(np.intp), x[on_map].astype(np.intp))
