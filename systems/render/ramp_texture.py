"""The ramp texture: 256 wide, with a row for each still or cycling ramp that is drawn. `ramps.glsl` reads it."""

from collections.abc import Collection

import numpy as np
from arcade import ArcadeContext

from rampfire.components.ramp import LEVELS
from rampfire.systems.gl import GrowingTexture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.ramps.motion import period_of, sides_of, state_at, table_at

MIX = np.dtype([("rows", "f4", 2), ("amount", "f4"), ("unused", "f4")])
"""Every ramp of the plan is this much of the way from one row to another, so a blend's amount takes no row."""


class RampTexture:
    """Keeps the rows, and the table of mixes, at the plan's time."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan) -> None:
        self._plan = plan
        self.textures = GrowingTexture(ctx, 4, "f1"), GrowingTexture(ctx, 4, "f4")
        """The rows, and the mixes by the plan's numbers."""
        self._sweeps = -1
        self._states: dict[int, tuple[int, int, float]] = {}
        """By number, how far each ramp's two sides have turned, and its amount."""
        self._moving: list[int] = []
        self.moves = 0
        """Counts the times that any of its colors have changed."""

    def sync(self, numbers: Collection[int]) -> list[int]:
        """Hold just these ramps. Returns those that are new, or whose colors have moved."""
        ramps, now, before = self._plan.ramps, self._plan.now, self._states
        if self._sweeps != ramps.sweeps or before.keys() != numbers:
            before = before if self._sweeps == ramps.sweeps else {}
            self._rows = {side: row for row, side in enumerate(self._plan.ramp_rows(numbers))}
            self._states, self._sweeps = {it: state_at(ramps.entries[it], now) for it in numbers}, ramps.sweeps
            self._moving = [it for it in numbers if period_of(ramps.entries[it])]
            self._mixes = np.zeros(max(numbers, default=0) + 1, MIX)
            for number in numbers:
                self._mixes["rows"][number] = [self._rows[side] for side in sides_of(ramps.entries[number])]
        elif self._moving:
            self._states = before | {it: state_at(ramps.entries[it], now) for it in self._moving}
        if self._states is before or self._states == before:
            return []
        self.moves += 1
        self._mixes["amount"][list(self._states)] = [amount for _, _, amount in self._states.values()]
        self.textures[0].write(np.array([table_at(side, now) for side in self._rows], np.uint8).reshape(-1, LEVELS, 4))
        self.textures[1].write_table(self._mixes)
        return [number for number, state in self._states.items() if state != before.get(number)]
