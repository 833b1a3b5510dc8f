"""Paints outlines and glows from distance fields. A crowd shares the work, and the batch draws them as any image."""

import math
from collections.abc import Hashable
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import NO_RAMP, Rows
from rampfire.systems.render.atlas import frame_corners, numbered_within
from rampfire.systems.render.painter import JOB, Painter

RADIUS_STEPS_PER_PX = 64
# A key packs (the field's image, the item's kind, its ripples, its radius in steps).
_KEY_SHAPE = (1 << 20, 16, 256, 1 << 13)


def paint_edges(painter: Painter, owner: Hashable, edges: NDArray[Any]) -> Rows:
    """The number of each edge's paint, which has a frame for each ripple of each of the field's frames.

    `edges` has a row for each part of a key. An owner's nth radius of a shape keeps its region whatever that radius
    becomes, so one that changes in every frame takes no more room than one that stays.
    """
    parts = np.ceil(edges * [[1], [1], [1], [RADIUS_STEPS_PER_PX]]).astype(np.intp)
    keys, first, places = np.unique(np.ravel_multi_index(parts, _KEY_SHAPE), return_index=True, return_inverse=True)
    (image, kind, ripples, steps), shapes, paints = parts[:, first], keys // _KEY_SHAPE[-1], painter.paints
    slots = zip(repeat(owner), shapes.tolist(), (np.arange(len(keys)) - shapes.searchsorted(shapes)).tolist())
    numbers, _ = paints.reserve(list(slots), painter.regions_of(image, ripples))
    radius = steps / RADIUS_STEPS_PER_PX
    counts = (paints.regions["frames"][numbers] * (paints.regions["radius"][numbers] != radius)).astype(np.intp)
    if counts.any():
        paints.regions["radius"][numbers] = radius
        edge, frame = np.arange(len(keys)).repeat(counts), numbered_within(counts)
        jobs, targets = np.zeros(len(edge), JOB), paints.regions.take(numbers[edge])
        jobs["source"] = frame_corners(painter.uploaded(image).take(edge), frame // ripples[edge])
        jobs["target"], jobs["size"], jobs["margin"] = frame_corners(targets, frame), targets["size"], targets["margin"]
        jobs["ramp"], jobs["recolor"], jobs["kind"], jobs["radius"] = NO_RAMP, NO_RAMP, kind[edge], radius[edge]
        jobs["phase"] = np.where(ripples[edge] > 1, math.tau * frame / ripples[edge], -1)
        painter.run(jobs)
    return numbers[places]
