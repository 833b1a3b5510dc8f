"""Cuts a batch into draw calls that suit a software renderer. A GPU takes it whole.

llvmpipe runs both sides of every branch, so a long stretch of one sort of triangle is faster in a program for that
sort alone. And it fills no pixel until a flush: given slices, it fills one while it sets up the next.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from rampfire.systems.plan.order import Rows

# A change of program costs about as much as this many triangles save.
LEAST_TRIANGLES = 64
MOST_STRETCHES, SLICES = 128, 6


class Sort(IntEnum):
    ANY = 0
    SHARDS = 1
    GUESTS = 2


class Stretch(NamedTuple):
    sort: Sort
    first: int
    triangles: int
    flushes: bool


def stretches(sorts: Rows, counts: Rows) -> list[Stretch]:
    """From each item's sort and its number of triangles."""
    ends = np.cumsum(counts)
    total, starts = int(ends[-1]), np.flatnonzero(np.diff(sorts, prepend=-1))
    firsts = (ends - counts)[starts]
    lengths = np.diff(firsts, append=total) * (sorts[starts] != Sort.ANY)
    is_apart = lengths >= LEAST_TRIANGLES
    is_apart[np.argsort(lengths)[:-MOST_STRETCHES]] = False
    chosen = sorts[starts] * is_apart

    flushes = total * np.arange(1, SLICES) // SLICES
    cuts = np.unique([*firsts[np.diff(chosen, prepend=-1) != 0], *flushes, total])
    parts = (
        chosen[np.searchsorted(firsts, cuts[:-1], "right") - 1],
        cuts[:-1],
        np.diff(cuts),
        np.isin(cuts[1:], flushes),
    )
    return [Stretch(*it) for it in zip(*(part.tolist() for part in parts), strict=True)]
