"""The colors of cycles and blends as time passes."""

import math

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Ramp, RampBlend, RampCycle
from rampfire.components.ramp import ResolvedRamp
from rampfire.systems.assets.picture import Pixels, luma

Side = Ramp | RampCycle


def sides_of(ramp: ResolvedRamp) -> tuple[Side, Side]:
    """The two ramps that a ramp blends. One that is no blend is both of its sides."""
    return (ramp.ramp, ramp.other) if isinstance(ramp, RampBlend) else (ramp, ramp)  # type: ignore[return-value]


def period_of(ramp: ResolvedRamp | None) -> float:
    """The seconds that its slowest motion takes to come round, or 0 if it is still."""
    parts = () if ramp is None else (ramp, *sides_of(ramp))
    return max((1 / abs(it.hz) for it in parts if not isinstance(it, Ramp) and it.hz), default=0)


def state_at(ramp: ResolvedRamp, now: float) -> tuple[int, int, float]:
    """By how many levels each of its sides has turned, and the share of the second."""
    one, other = (_turn(side, now) for side in sides_of(ramp))
    if not isinstance(ramp, RampBlend):
        return one, other, 0
    return one, other, ramp.amount * ((1 - math.cos(math.tau * now * ramp.hz)) / 2 if ramp.hz else 1)


def table_at(ramp: ResolvedRamp, now: float) -> NDArray[np.uint8]:
    """A ramp's colors at a moment, indexed [level, channel]."""
    if isinstance(ramp, Ramp):
        return ramp.table
    if isinstance(ramp, RampBlend):
        one, other = (table_at(side, now).astype(float) for side in sides_of(ramp))
        return np.asarray(np.rint(one + (other - one) * state_at(ramp, now)[2]), np.uint8)
    assert isinstance(ramp.ramp, Ramp)
    table, turning = ramp.ramp.table.copy(), slice(ramp.first, ramp.last + 1)
    table[turning] = np.roll(table[turning], _turn(ramp, now), axis=0)
    return table


def _turn(side: Side, now: float) -> int:
    if isinstance(side, Ramp):
        return 0
    count = side.last - side.first + 1
    return math.floor(round(now * side.hz * count, 4)) % count


def colored(pixels: Pixels, ramp: ResolvedRamp | None, now: float) -> Pixels:
    """Pixels as the GPU would draw them in a ramp at a moment, or as they are with none."""
    return np.ascontiguousarray(pixels) if ramp is None else through_table(pixels, table_at(ramp, now))


def through_table(pixels: Pixels, table: NDArray[np.uint8]) -> Pixels:
    """Each pixel as a ramp's table has it for its luma, with the two alphas multiplied."""
    result = table[luma(pixels)]
    result[..., 3] = (result[..., 3] * pixels[..., 3].astype(np.uint16) + 127) // 255
    return result
