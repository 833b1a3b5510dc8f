"""Eases looks in and out, for every entity at once.

An item's shade is eight numbers (see `layout.ITEM`). Each look is one blend of them:

    shade = shade * (1 - weight * drop) + weight * gain

A shade is always worked out afresh from its rest value, so nothing is ever tinted and then undone.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rampfire.systems.effects.showing import Envelope, Showing, level_at
from rampfire.systems.plan import DrawPlan, Table
from rampfire.systems.plan.layout import SHADE

Shade = tuple[float, ...]

# fmt: off
_BLEND = np.dtype([
    ("item", "i4"), ("rank", "i4"), ("weight", "f8"),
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
        self._blends = Table(_BLEND, weight=math.nan)
        self._easing_until = -math.inf
        self._applied: tuple[int, float] = (0, 0.0)

    def add(self, item: int, rest: Shade, blends: Sequence[Blend], now: float) -> list[int]:
        """Have `blends` drive an item's shade. Returns the rows to `remove` with the item."""
        rows = []
        for rank, (showing, drop, gain) in enumerate(blends):
            self._easing_until = max(self._easing_until, showing.easing_until(now))
            rows.append(
                self._blends.add(item=item, rank=rank, rest=rest, drop=drop, gain=gain, envelope=showing.envelope)
            )
        return rows

    def remove(self, rows: list[int]) -> None:
        while rows:
            self._blends.remove(rows.pop())

    def apply(self, now: float) -> None:
        """Bring every shade to `now`. It costs nothing unless something is new, entering or leaving."""
        blends = self._blends
        version, then = self._applied
        if version == blends.version and (now == then or min(now, then) >= self._easing_until):
            return
        self._applied = (blends.version, now)

        rows = np.flatnonzero(blends.live)
        weights = self._weights(rows, now)
        items = blends["item"][rows]
        stale = np.zeros(len(self._items.rows), bool)
        stale[items[weights != blends["weight"][rows]]] = True
        blends["weight"][rows] = weights
        self._fold(rows[stale[items]])

    def apply_to(self, rows: list[int], now: float) -> None:
        """The same for a single entity's rows."""
        chosen = np.array(rows, np.intp)
        self._blends["weight"][chosen] = self._weights(chosen, now)
        self._fold(chosen)

    def _weights(self, rows: np.ndarray, now: float) -> np.ndarray:
        level = level_at(now, *self._blends["envelope"][rows].T)
        return np.asarray(level * level * (3 - 2 * level))

    def _fold(self, rows: np.ndarray) -> None:
        if len(rows) == 0:
            return
        blends = self._blends
        shades = self._items.rows.view(np.float32).reshape(len(self._items.rows), -1)[:, SHADE]
        ranks = blends["rank"][rows]
        for rank in range(ranks.max() + 1):
            ranked = rows[ranks == rank]
            items, weight = blends["item"][ranked], blends["weight"][ranked, np.newaxis]
            before = shades[items] if rank else blends["rest"][ranked]
            shades[items] = before * (1 - weight * blends["drop"][ranked]) + weight * blends["gain"][ranked]
        self._items.version += 1
