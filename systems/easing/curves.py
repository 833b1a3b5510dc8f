"""Easing curves that users shape themselves, and finding any curve by name."""

import bisect
import re
from collections.abc import Mapping
from dataclasses import dataclass

from rampfire.components import RampfireError, checks, unknown_name
from rampfire.systems.easing.penner import EASINGS, Curve

Easing = str | Curve
"""Any curve: a name such as "out_quad", the text "bezier(x1, y1, x2, y2)", or a function of one number."""


def curve_of(easing: Easing) -> Curve:
    """The function from time to progress that an easing stands for.

    >>> curve_of("in_quad")(0.5), round(curve_of("bezier(0, 0, 1, 1)")(0.3), 6)
    (0.25, 0.3)
    """
    if callable(easing):
        return lambda time: checks.number(f"what the easing {easing!r} returns for {time}", easing(time))
    if not isinstance(easing, str):
        raise RampfireError(f"an easing is a name or a function, not {easing!r}")
    if handles := re.fullmatch(r"(?:cubic-)?bezier\((.*)\)", name := easing.strip().lower()):
        try:
            x1, y1, x2, y2 = map(float, handles[1].split(","))
        except ValueError:
            raise RampfireError(f"{easing!r} needs four numbers, as in bezier(0.4,0,0.2,1)") from None
        return Bezier(x1, y1, x2, y2)
    if name not in EASINGS:
        raise unknown_name("easing", easing, EASINGS)
    return EASINGS[name]


@dataclass(frozen=True)
class Bezier:
    """An easing curve as CSS's `cubic-bezier`: a cubic from (0, 0) to (1, 1), with two handles."""

    x1: float
    """The time of the first handle, from 0 to 1."""
    y1: float
    """The progress of the first handle."""
    x2: float
    """The time of the second handle, from 0 to 1."""
    y2: float
    """The progress of the second handle."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            # Past 0 or 1 in x, the curve could turn back in time.
            (checks.fraction if name[0] == "x" else checks.number)(f"Bezier.{name}", value)

    def __call__(self, time: float) -> float:
        if not 0 < time < 1:
            return float(time >= 1)
        low, high = 0.0, 1.0
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (middle, high) if _cubic(self.x1, self.x2, middle) < time else (low, middle)
        return _cubic(self.y1, self.y2, low)


def _cubic(first: float, second: float, along: float) -> float:
    rest = 1 - along
    return 3 * rest * along * (rest * first + along * second) + along**3


class Keyframes:
    """An easing curve through chosen values at chosen times, which run from 0 to 1.

    A value may be paired with the easing that leads to it. The ends default to 0 and 1.

    >>> hop = Keyframes({0.5: 1.2, 1: (1, "in_quad")})
    >>> hop(0.25), hop(0.75)
    (0.6, 1.15)

    Args:
        keys: The value at each time, alone or with the easing that leads to it.
        easing: The easing that leads to each value that has none of its own.
    """

    def __init__(self, keys: Mapping[float, float | tuple[float, Easing]], easing: Easing = "linear") -> None:
        if not isinstance(keys, Mapping):
            raise RampfireError(f"Keyframes takes a dict of times and values, not {keys!r}")
        keys = {0: 0, 1: 1} | {checks.fraction("a keyframe's time", time): key for time, key in keys.items()}
        self._times = sorted(keys)
        pairs = [key if isinstance(key := keys[time], tuple) else (key, easing) for time in self._times]
        self._values = [checks.number("a keyframe's value", value) for value, _ in pairs]
        self._curves = [curve_of(leading) for _, leading in pairs]

    def __call__(self, time: float) -> float:
        if not 0 < time < 1:
            return self._values[-1 if time >= 1 else 0]
        after = bisect.bisect(self._times, time)
        (start, end), (first, last) = self._times[after - 1 : after + 1], self._values[after - 1 : after + 1]
        return first + (last - first) * self._curves[after]((time - start) / (end - start))
