"""Eases looks in and out, for every entity at once.

An item's shade is eight numbers (see `layout.ITEM`). Each look is one blend of them:

    shade = shade * (1 - weight * drop) + weight * gain

A shade is always worked out afresh from its rest value, so nothing is ever tinted and then undone.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rampfire.systems.effects.showing import Envelope, Showing, weight_at
from rampfire.systems.plan import DrawPlan, Table
from rampfire.systems.plan.layout import SHADE

Shade = tuple[float, ...]

# fmt: off
_BLEND = np.dtype([
    ("item", "i4"), ("rank", "i4"), ("easing_until", "f8"),
    ("envelope", "f8", len(Envelope._fields)),
    ("rest", "f4", 8), ("drop", "f4", 8), ("gain", "f4", 8),
])
# fmt: on


def shade(
    own: Sequence[float] = (0, 0, 0), strength: float = 0, add: Sequence[float] = (0, 0, 0), recolored: float = 0
) -> Shade:
    return (*own, strength, *add, recolored)


class Blend(NamedTuple):
    showing: Showing
    drop: Shade
    gain: Shade


class Shading:
    def __init__(self, plan: DrawPlan) -> None:
        self._items = plan.items
        self._blends = Table(_BLEND)
        self._easing_until = -math.inf
        self._applied_at = 0.0
        self._new_rows: list[int] = []

    def add(self, item: int, rest: Shade, blends: Sequence[Blend], now: float) -> list[int]:
        """Have `blends` drive an item's shade. Returns the rows to `remove` with the item."""
        rows = []
        for rank, (showing, drop, gain) in enumerate(blends):
            until = showing.easing_until(now)
            self._easing_until = max(self._easing_until, until)
            times = {"envelope": showing.envelope, "easing_until": until}
            rows.append(self._blends.add(item=item, rank=rank, rest=rest, drop=drop, gain=gain, **times))
        self._new_rows += rows
        return rows

    def remove(self, rows: list[int]) -> None:
        while rows:
            self._blends.remove(rows.pop())

    def apply(self, now: float) -> None:
        """Bring every shade to `now`. It costs nothing unless something is new, entering or leaving."""
        earliest = min(now, self._applied_at)
        is_easing = now != self._applied_at and earliest < self._easing_until
        self._applied_at = now
        if not (is_easing or self._new_rows):
            return
        blends = self._blends
        moving = blends["easing_until"] > earliest
        moving[self._new_rows] = True
        self._new_rows = []
        # An item's blends are folded together, so one that moves brings in the others.
        stale = np.zeros(len(self._items.rows), bool)
        stale[blends["item"][moving & blends.live]] = True
        self.apply_to(np.flatnonzero(stale.take(blends["item"]) & blends.live), now)

    def apply_to(self, chosen: ArrayLike, now: float) -> None:
        """Work out the shades of whole items from these rows, which must be all of their blends."""
        blends, rows = self._blends, np.asarray(chosen, np.intp)
        if len(rows) == 0:
            return
        weights = weight_at(now, blends["envelope"][rows])
        shades = self._items.rows.view(np.float32).reshape(len(self._items.rows), -1)[:, SHADE]
        ranks = blends["rank"][rows]
        for rank in range(ranks.max() + 1):
            ranked, weight = rows[ranks == rank], weights[ranks == rank, np.newaxis]
            items = blends["item"][ranked]
            before = shades[items] if rank else blends["rest"][ranked]
            shades[items] = before * (1 - weight * blends["drop"][ranked]) + weight * blends["gain"][ranked]
        self._items.version += 1
