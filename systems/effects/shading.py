"""Folds the looks that color an item into one formula.

An item's shade is eight numbers (see `layout.ITEM`). Each look is one blend of them:

    shade = shade * (1 - weight * drop) + weight * gain

A shade is always worked out afresh from its rest value, so nothing is ever tinted and then undone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.effects.showing import Showing
from rampfire.systems.plan import Table
from rampfire.systems.plan.layout import SHADE, WEIGHED

Shade = tuple[float, ...]

BLEND = np.dtype([("item", "i4"), ("rank", "i4"), ("rest", "f4", 8), ("drop", "f4", 8), ("gain", "f4", 8), *WEIGHED])


def shade(
    own: Sequence[float] = (0, 0, 0), strength: float = 0, add: Sequence[float] = (0, 0, 0), recolored: float = 0
) -> Shade:
    return (*own, strength, *add, recolored)


class Blend(NamedTuple):
    showing: Showing
    drop: Shade
    gain: Shade


def apply_blends(items: Table, blends: Table, rows: NDArray[np.intp]) -> None:
    """Work out the shades of whole items from these rows, which must be all of their blends."""
    shades = items.rows.view(np.float32).reshape(len(items.rows), -1)[:, SHADE]
    ranks = blends["rank"][rows]
    for rank in range(ranks.max() + 1):
        ranked = rows[ranks == rank]
        item, weight = blends["item"][ranked], blends["weight"][ranked, np.newaxis]
        before = shades[item] if rank else blends["rest"][ranked]
        shades[item] = before * (1 - weight * blends["drop"][ranked]) + weight * blends["gain"][ranked]
    items.version += 1
