"""Law 6 in one place: what the field of view leaves of each body."""

import itertools

import numpy as np

from rampfire.systems.ground.fog import EXPLORED, Fog
from rampfire.systems.plan import Table
from rampfire.systems.plan.layout import REMEMBERED


def light_bodies(bodies: Table, fog: Fog | None, tile_size: float, now: float) -> None:
    """Write what the fog leaves of each body. With no map everything is seen; off the map, nothing."""
    rows = np.flatnonzero(bodies.live & bodies["fogged"])
    if len(rows) == 0:
        return
    if fog is None:
        bodies.write(rows, presence=1, lit=1, light=1, sight=1)
        return

    span = bodies["span"][rows].astype(float)
    center = bodies["center"][rows] / float(tile_size)
    first, last = np.floor(center - (span - 1) / 2), np.floor(center + (span - 1) / 2)
    height, width = fog.visible.shape
    sight, level = np.zeros(len(rows), bool), np.zeros(len(rows), np.float32)

    # The first round takes every body; the others only those that span that far.
    reach = (last - first).max(axis=0).astype(int)
    wide = np.flatnonzero((last > first).any(axis=1))
    for step in itertools.product(range(reach[0] + 1), range(reach[1] + 1)):
        chosen = wide if any(step) else np.arange(len(rows))
        x, y = np.minimum(first[chosen] + step, last[chosen]).T
        on_map = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        chosen, tiles = chosen[on_map], (y[on_map].astype(int), x[on_map].astype(int))
        sight[chosen] |= fog.visible[tiles]
        level[chosen] = np.maximum(level[chosen], fog.levels(tiles, now))

    remembered = bodies["remembered"][rows]
    lit = np.where(remembered, np.maximum(level / EXPLORED - 1, 0), 1)
    bodies.write(
        rows,
        sight=sight,
        presence=np.minimum(level / EXPLORED, 1) * (sight | remembered),
        lit=lit,
        light=1 - np.outer(1 - lit, np.subtract(1, REMEMBERED)),
    )
