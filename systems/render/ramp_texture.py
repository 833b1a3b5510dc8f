"""The ramp texture: 256 wide, a ramp to a row. The GPU works out the rows that cycle or blend."""

import math

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from rampfire.components.ramp import LEVELS, Ramp, RampBlend, RampCycle, ResolvedRamp
from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.state import drawing_within, painting_into
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan.layout import MAX_RAMPS
from rampfire.systems.plan.numbering import Numbering

SAMPLERS = ("sources", "mixes")

# Every row is a blend of two cycles. A cycle is its first level, how many levels turn, and by how many they have.
MIX = np.dtype([("cycle", "f4", 3), ("amount", "f4"), ("other_cycle", "f4", 3), ("padding", "f4")])


class RampTexture:
    def __init__(self, ctx: ArcadeContext, ramps: Numbering[ResolvedRamp]) -> None:
        self._ramps = ramps
        self._program = load_program(ctx, "gl/whole", "render/ramps", SAMPLERS, {"Mix": ("mixes", MIX)})
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self._sources, self._mix_table = GrowingTexture(ctx, 4, "f1"), GrowingTexture(ctx, 4, "f4")
        self._mixes = np.zeros(MAX_RAMPS, MIX)
        self._moving: list[tuple[int, ResolvedRamp]] = []
        self.texture = GrowingTexture(ctx, 4, "f1")
        self.texture.reserve(LEVELS, MAX_RAMPS)

    def sync(self, now: float) -> NDArray[np.intp]:
        """Bring every row to `now`, and return those whose colors have moved."""
        before, entries = self._mixes.copy(), self._ramps.entries
        is_new = self._sources.version != self._ramps.version
        if is_new:
            self._sources.version = self._ramps.version
            tables = [[_table(side) for side in _sides(ramp)] for ramp in entries]
            self._sources.write(np.array(tables, np.uint8).reshape(-1, 2 * LEVELS, 4))
            self._moving = [(row, ramp) for row, ramp in enumerate(entries) if not isinstance(ramp, Ramp)]
            self._mixes[:] = 0
        for row, ramp in self._moving:
            one, other = _sides(ramp)
            self._mixes[row] = (_cycle(one, now), _amount(ramp, now), _cycle(other, now), 0)

        moved = np.flatnonzero(self._mixes != before) if self._moving else np.zeros(0, np.intp)
        if entries and (is_new or len(moved)):
            self._mix_table.write_table(self._mixes)
            for unit, texture in enumerate((self._sources, self._mix_table)):
                texture.use(unit)
            used = (0, 0, LEVELS, len(entries))
            with painting_into(self.texture.texture), drawing_within(used, used):
                self._geometry.render(self._program, vertices=4)
        return moved

    def close(self) -> None:
        for texture in (self._sources, self._mix_table, self.texture):
            texture.close()
        self._geometry.flush()
        self._program.delete()


def _sides(ramp: ResolvedRamp) -> tuple[object, object]:
    return (ramp.ramp, ramp.other) if isinstance(ramp, RampBlend) else (ramp, ramp)


def _table(side: object) -> NDArray[np.uint8]:
    ramp = side.ramp if isinstance(side, RampCycle) else side
    assert isinstance(ramp, Ramp)
    return ramp.table


def _cycle(side: object, now: float) -> tuple[int, int, int]:
    if not isinstance(side, RampCycle):
        return 0, 0, 0
    count = side.last - side.first + 1
    return side.first, count, math.floor(round(now * side.hz * count, 4)) % count


def _amount(ramp: ResolvedRamp, now: float) -> float:
    if not isinstance(ramp, RampBlend):
        return 0
    return ramp.amount * ((1 - math.cos(math.tau * now * ramp.hz)) / 2 if ramp.hz else 1)
