"""Finds where each particle of a trail was born, which the shader cannot: it knows only where a body is now."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import LOOP_SECONDS, DrawPlan

STEPS_PER_PX, BITS = 4, 15
HIDDEN = -1
"""For one that was born out of sight, or too far away to say where."""


def births_of(plan: DrawPlan, item: int, count: int) -> NDArray[Any]:
    """For each of an item's first `count` particles, the way from its body to its birthplace, as a piece's last number.

    That is -2 less the way's x and y, packed; see `birth_of` in passes.glsl.
    """
    items, body = plan.items, int(plan.items["body"][item])
    center, track = plan.bodies["center"][body], plan.tracks.get(body)
    hz = round(float(items["hz"][item]) * LOOP_SECONDS) / LOOP_SECONDS
    ages = (plan.now % LOOP_SECONDS * hz + np.arange(count) / max(items["count"][item], 1)) % 1 / max(hz, 1e-6)
    places = track.at(plan.now - ages) if track and track.keys else np.tile(center, (count, 1))
    steps = np.rint((places - center) * STEPS_PER_PX).astype(np.int64) + (1 << BITS - 1)
    shows = ((steps >= 0) & (steps < 1 << BITS)).all(axis=1)
    if ground := plan.ground:
        x, y = np.floor(places / ground.tile_size).astype(np.intp).T
        shows &= ground.fog.visible[y.clip(0, ground.shape[0] - 1), x.clip(0, ground.shape[1] - 1)]
    return np.where(shows, -2 - (steps[:, 0] << BITS | steps[:, 1]), HIDDEN)
