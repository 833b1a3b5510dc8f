"""Sorts the plan, back to front, into the list of triangles that one draw call takes."""

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.systems.plan.layout import Group, Kind
from rampfire.systems.plan.plan import DrawPlan

Rows = NDArray[np.intp]
MAX_TRIANGLES = 4_000_000
QUAD = -1


def bodies_by_depth(plan: DrawPlan, group: Group) -> Rows:
    """By layer, then higher y first, then id."""
    bodies = plan.bodies
    rows = np.flatnonzero(bodies.live & (bodies["group"] == group))
    keys = (bodies["serial"][rows], bodies["entity"][rows], -bodies["center"][rows, 1], bodies["layer"][rows])
    return rows[np.lexsort(keys)]


def items_in_order(plan: DrawPlan, body_rows: Rows) -> tuple[Rows, Rows]:
    """The items of those bodies that show, and the place of each one's body. Decals come first, at the place -1."""
    bodies, items = plan.bodies, plan.items
    shows = (body_rows >= 0) & (bodies["presence"][body_rows] > 0) & (bodies["scatter"][body_rows] < 1)
    depth = np.full(len(bodies.rows), -1)
    depth[body_rows[shows]] = np.flatnonzero(shows)

    rows = np.flatnonzero(items.live)
    item_depth = depth[items["body"][rows].astype(np.intp)]
    rows, item_depth = rows[item_depth >= 0], item_depth[item_depth >= 0]
    stands = (items["kind"][rows] != Kind.DECAL).astype(np.int64)
    order = np.argsort((stands << 48) + (item_depth << 16) + items["order"][rows])
    return rows[order], np.where(stands, item_depth, -1)[order]


def speck_counts(plan: DrawPlan, rows: Rows, sizes_px: NDArray[np.float32]) -> Rows:
    """Each item's particles or shards, or QUAD. A sprite's `count` is their side."""
    kind, count = plan.items["kind"][rows], plan.items["count"][rows]
    counts = np.where(kind == Kind.PARTICLES, count, QUAD).astype(np.intp)
    scattered = (kind == Kind.SPRITE) & (plan.bodies["scatter"][plan.items["body"][rows].astype(np.intp)] > 0)
    counts[scattered] = np.ceil(sizes_px[scattered] / count[scattered, np.newaxis]).prod(axis=1)
    return counts


def pieces(item_rows: Rows, paints: Rows, specks: Rows, guests: Rows) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each quad or speck: its item, its paint, its number within the item, and its guest or -1.

    And the vertices of the triangles that draw them, each 4 * piece + corner. A speck is one triangle. A quad is two,
    which share their corners, so that the vertex shader runs four times and not six.
    """
    counts, are_quads = np.abs(specks), specks == QUAD
    if (total := int(counts.sum() + are_quads.sum())) > MAX_TRIANGLES:
        raise RampfireError(f"{total:,} shards, particles and half-sprites at once; the most is {MAX_TRIANGLES:,}")
    firsts = np.cumsum(counts) - counts
    table = np.column_stack([item_rows, paints, -firsts, guests]).astype(np.int32).repeat(counts, axis=0)
    table[:, 2] += np.arange(len(table), dtype=np.int32)

    corners = np.add.outer(4 * np.arange(len(table), dtype=np.int32), np.array([0, 1, 2, 2, 1, 3], np.int32))
    is_drawn = np.ones((len(table), 2), bool)
    is_drawn[:, 1] = are_quads.repeat(counts)
    return table, corners.reshape(-1, 3).compress(is_drawn.ravel(), axis=0)
