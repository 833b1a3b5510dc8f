"""Cuts a batch into draw calls that suit a software renderer. A GPU takes it whole.

llvmpipe runs both sides of every branch, so a long stretch of a host's plain sprites is faster in a program for those
alone. And it fills no pixel until a flush: given slices, it fills one while it sets up the next.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan.order import Rows

# A change of program costs about as much as this many triangles save.
LEAST_TRIANGLES = 64
MOST_STRETCHES, SLICES = 128, 4


class Stretch(NamedTuple):
    first: int
    triangles: int
    only_guests: bool = False
    flushes: bool = False


def stretches(counts: Rows, are_guests: NDArray[np.bool_]) -> list[Stretch]:
    """From each item's number of triangles."""
    ends = np.cumsum(counts)
    total, starts = int(ends[-1]), np.flatnonzero(np.diff(are_guests, prepend=-1))
    firsts = (ends - counts)[starts]
    lengths = np.diff(firsts, append=total) * are_guests[starts]
    is_apart = lengths >= LEAST_TRIANGLES
    is_apart[np.argsort(lengths)[:-MOST_STRETCHES]] = False

    flushes = total * np.arange(1, SLICES) // SLICES
    cuts = np.unique([*firsts[np.diff(is_apart, prepend=-1) != 0], *flushes, total])
    only_guests = is_apart[np.searchsorted(firsts, cuts[:-1], "right") - 1]
    parts = cuts[:-1], np.diff(cuts), only_guests, np.isin(cuts[1:], flushes)
    return list(map(Stretch, *(part.tolist() for part in parts)))
