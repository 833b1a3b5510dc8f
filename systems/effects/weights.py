"""Eases the plan's filters, lights and motions in and out."""

import math
from typing import Any

import numpy as np

from rampfire.systems.bodies import Body
from rampfire.systems.effects.showing import Showing, weight_at
from rampfire.systems.plan import Table


class Weights:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._easing_until = -math.inf
        self._applied_at = 0.0
        self._new_rows: list[int] = []

    def add(self, owner: Body, showing: Showing, now: float, **fields: Any) -> None:
        until = showing.easing_until(now)
        self._easing_until = max(self._easing_until, until)
        self._new_rows.append(self._table.add(envelope=showing.envelope, easing_until=until, **fields))
        owner.extras.append((self._table, self._new_rows[-1]))

    def apply(self, now: float) -> None:
        """It costs nothing unless a row is new, entering or leaving."""
        earliest = min(now, self._applied_at)
        is_easing = now != self._applied_at and earliest < self._easing_until
        self._applied_at = now
        if is_easing or self._new_rows:
            table = self._table
            moving = table["easing_until"] > earliest
            moving[self._new_rows] = True
            self._new_rows = []
            if len(rows := np.flatnonzero(moving & table.live)):
                table.write(rows, weight=weight_at(now, table["envelope"][rows]))
