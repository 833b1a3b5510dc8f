"""Thins the layers above the bodies out over each creature that is in sight."""

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import Table, TileRect

CLEAR_TILES, FADED_TILES = 0.9, 1.9
"""A roof is thinnest within the first of these distances from a creature, and whole past the second."""
THINNEST = 0.3
_STEPS = np.indices((9, 9)).reshape(2, -1).T - 4
"""The points of the fine grid round a creature, as rows and columns."""


def thinned(
    light: NDArray[np.uint8], bodies: Table, rect: TileRect, tile_size: tuple[float, float]
) -> NDArray[np.uint8]:
    """The texels of a view's light, with less opacity round its creatures. Scenery stays hidden."""
    is_creature = bodies.live & (bodies["entity"] > 0) & ~bodies["remembered"] & (bodies["sight"] > 0)
    rows = np.flatnonzero(is_creature & (bodies["box_px"][:, 0] > 0))
    points = 2 * ((bodies["center"][rows] + bodies["ground"][rows]) / tile_size)[:, ::-1] - [
        2 * it.start for it in rect
    ]
    strength = bodies["presence"][rows] * bodies["color"][rows, 3] * (1 - bodies["scatter"][rows])
    is_near = ((points > -4) & (points < np.add(light.shape[:2], 4))).all(axis=1) & (strength > 0)
    if not is_near.any():
        return light
    near = np.rint(points := points[is_near, np.newaxis]).astype(np.intp) + _STEPS
    away = np.hypot(*np.moveaxis(near - points, -1, 0)) / 2
    shares = np.clip((FADED_TILES - away) / (FADED_TILES - CLEAR_TILES), 0, 1) * strength[is_near, np.newaxis]
    # With a border, for the points that lie outside the view.
    holes = np.zeros((len(light) + 18, light.shape[1] + 18), np.float32)
    np.maximum.at(holes.reshape(-1), ((near + 9) @ (holes.shape[1], 1)).ravel(), shares.astype(np.float32).ravel())
    light = light.copy()
    light[..., 3] = light[..., 3] * (1 - (1 - THINNEST) * holes[9:-9, 9:-9]) + 0.5
    return light
