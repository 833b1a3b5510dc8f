"""Eases every look in and out, for all entities at once."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.effects.showing import Showing, weight_at
from rampfire.systems.plan import Table
from rampfire.systems.scene import Body


class Weights:
    """Keeps rows whose `weight` follows the entrance and the exit of an effect: blends, filters, lights and motions."""

    def __init__(self) -> None:
        self._tables: set[Table] = set()
        self._new_rows: dict[Table, list[int]] = {}
        self._easing_until = -math.inf
        self._weighed_at = 0.0

    def add(self, table: Table, owner: Body, rows: Sequence[tuple[Showing, dict[str, Any]]], now: float) -> None:
        """Each row is its effect and its other fields. Those added together are always weighed together."""
        until = max((showing.easing_until(now) for showing, _ in rows), default=-math.inf)
        self._easing_until = max(self._easing_until, until)
        self._tables.add(table)
        for showing, fields in rows:
            row = table.add(envelope=showing.envelope, easing_until=until, **fields)
            self._new_rows.setdefault(table, []).append(row)
            owner.extras.append((table, row))

    def bring_to(self, now: float) -> dict[Table, NDArray[np.intp]]:
        """Returns the rows that it weighed. It costs nothing unless one is new, entering or leaving."""
        before, self._weighed_at = self._weighed_at, now
        is_easing = now != before and (before < self._easing_until or now < self._easing_until)
        if not (is_easing or self._new_rows):
            return {}
        weighed = {}
        for table in self._tables if is_easing else list(self._new_rows):
            rows = np.array(self._new_rows.pop(table, ()), np.intp)
            if is_easing:
                is_due = table["easing_until"] > min(before, now)
                is_due[rows] = True
                rows = np.flatnonzero(is_due)
            if len(rows := rows[table.live[rows]]):
                table.write(rows, weight=weight_at(now, table["envelope"][rows]))
                weighed[table] = rows
        return weighed
