"""How a batch is handed to llvmpipe, the software renderer. Any other gets it in one draw.

llvmpipe fills no pixel until a flush, so given slices it fills one while it sets up the next. And it draws a point in
two thirds of a triangle's time, so a slice of nothing but small shards goes as points.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from rampfire.systems.plan import DrawPlan, Kind, order

SOFTWARE_SLICES = 4
LEAST_POINTS = 2048
MAX_POINT_PX = 128
"""Half of what llvmpipe can draw, which leaves room for a body's motion to stretch it."""


class Slice(NamedTuple):
    triangles: range
    pieces: range = range(0)
    extent: float = math.inf
    """Of its largest shard, in world pixels. It is infinite if the slice must go as triangles."""


def is_software(ctx: ArcadeContext) -> bool:
    return "llvmpipe" in ctx.info.RENDERER


def slices_of(plan: DrawPlan, rows: order.Rows, specks: order.Rows, count: int) -> list[Slice]:
    """Of these items, with their numbers of specks as `order.pieces` takes them."""
    quads, slices = specks == order.QUAD, []
    ends, are_shards = np.cumsum(np.where(quads, 2, specks)), ~quads & (plan.items["kind"][rows] == Kind.SPRITE)
    total = int(ends[-1]) if len(ends) else 0
    for first, last in itertools.pairwise(total * cut // count for cut in range(count + 1)):
        part = Slice(range(first, last))
        if count > 1 and last - first >= LEAST_POINTS:
            start, end = ends.searchsorted([first, last - 1], "right").tolist()
            if are_shards[start : end + 1].all():
                # Each quad before it is two triangles but one piece.
                skipped = int(np.count_nonzero(quads[:start]))
                part = Slice(
                    part.triangles, range(first - skipped, last - skipped), _extent(plan, rows[start : end + 1])
                )
        slices.append(part)
    return slices


def _extent(plan: DrawPlan, rows: order.Rows) -> float:
    stretch = np.abs(plan.bodies["rest_axes"][plan.items["body"][rows].astype(np.intp)]).sum(axis=1)
    return float((plan.items["count"][rows] * stretch).max())
