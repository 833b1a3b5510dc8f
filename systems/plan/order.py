"""Sorts the plan, back to front, into the list of triangles that one draw call takes."""

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.systems.plan.layout import Kind
from rampfire.systems.plan.plan import DrawPlan

Rows = NDArray[np.intp]
MAX_TRIANGLES = 4_000_000


def bodies_by_depth(plan: DrawPlan) -> Rows:
    """The bodies that belong to no host's list: by layer, then higher y first, then id."""
    bodies = plan.bodies
    rows = np.flatnonzero(bodies.live & ~bodies["listed"])
    keys = (bodies["serial"][rows], bodies["entity"][rows], -bodies["center"][rows, 1], bodies["layer"][rows])
    return rows[np.lexsort(keys)]


def items_in_order(plan: DrawPlan, body_rows: Rows) -> tuple[Rows, Rows]:
    """The items of those bodies that show, and how many triangles each takes."""
    bodies, items = plan.bodies, plan.items
    shown = body_rows[(bodies["presence"][body_rows] > 0) & (bodies["scatter"][body_rows] < 1)]
    depth = np.full(len(bodies.rows), -1)
    depth[shown] = np.arange(len(shown))

    rows = np.flatnonzero(items.live)
    item_depth = depth[items["body"][rows].astype(np.intp)]
    rows, item_depth = rows[item_depth >= 0], item_depth[item_depth >= 0]
    rows = rows[np.argsort((item_depth << 32) + items["order"][rows])]

    kind, body = items["kind"][rows], items["body"][rows].astype(np.intp)
    counts = np.where(kind == Kind.PARTICLES, items["count"][rows], 2).astype(np.intp)
    scattered = (kind == Kind.SPRITE) & (bodies["scatter"][body] > 0)
    if scattered.any():
        sizes = np.array([(picture.width, picture.height) for picture in plan.images.entries])
        size = sizes[items["image"][rows[scattered]].astype(np.intp)]
        counts[scattered] = np.ceil(size / bodies["shard_px"][body[scattered], np.newaxis]).prod(axis=1)
    return rows, counts


def triangles(item_rows: Rows, paints: Rows, counts: Rows) -> NDArray[np.int32]:
    """For each triangle: its item, that item's paint, which piece of the item it is, and a spare to fill the texel."""
    total = int(counts.sum())
    if total > MAX_TRIANGLES:
        raise RampfireError(f"{total:,} shards, particles and half-sprites at once; the most is {MAX_TRIANGLES:,}")
    firsts = np.cumsum(counts) - counts
    table = np.column_stack([item_rows, paints, -firsts, np.zeros_like(firsts)]).astype(np.int32).repeat(counts, axis=0)
    table[:, 2] += np.arange(total, dtype=np.int32)
    return table
