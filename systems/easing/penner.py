"""The named easings: `linear` and Robert Penner's thirty. Each `out_` and `in_out_` form is made from its `in_`."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

Curve = Callable[[float], float]
"""A function from time to progress, which gives 0 at time 0 and 1 at time 1. In between it may overshoot."""

# This much pull makes `back` overshoot by a tenth.
_BACK_PULL = 1.70158


def _back(time: float, pull: float = _BACK_PULL) -> float:
    return time * time * ((pull + 1) * time - pull)


def _elastic(time: float, period: float = 0.3) -> float:
    return math.pow(2, 10 * (time - 1)) * math.cos(math.tau * (time - 1) / period)


def _bounce(time: float) -> float:
    """Four arcs under one gravity, each half as wide as the next. The last stops at its top."""
    left = 2.75 * (1 - time)
    middle, half_width = next(arc for arc in ((0, 1), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)) if left <= sum(arc))
    return half_width**2 - (left - middle) ** 2


_WAYS_IN: Mapping[str, Curve] = {
    "sine": lambda time: 1 - math.cos(time * math.pi / 2),
    "quad": lambda time: time**2,
    "cubic": lambda time: time**3,
    "quart": lambda time: time**4,
    "quint": lambda time: time**5,
    "expo": lambda time: math.pow(2, 10 * (time - 1)),
    "circ": lambda time: 1 - math.sqrt(1 - time * time),
    "back": _back,
    "elastic": _elastic,
    "bounce": _bounce,
}
# Squeezed into half the time, these two are retuned to keep their character.
_HALVES: Mapping[str, Curve] = {
    "back": partial(_back, pull=1.525 * _BACK_PULL),
    "elastic": partial(_elastic, period=0.45),
}


def _out(way_in: Curve, time: float) -> float:
    return 1 - way_in(1 - time)


def _in_out(way_in: Curve, time: float) -> float:
    return way_in(2 * time) / 2 if time < 0.5 else 1 - way_in(2 - 2 * time) / 2


def _with_exact_ends(curve: Curve, time: float) -> float:
    return 0.0 if time <= 0 else 1.0 if time >= 1 else curve(time)


def _curves() -> Iterator[tuple[str, Curve]]:
    yield "linear", float
    for family, way_in in _WAYS_IN.items():
        yield f"in_{family}", way_in
        yield f"out_{family}", partial(_out, way_in)
        yield f"in_out_{family}", partial(_in_out, _HALVES.get(family, way_in))


EASINGS: Mapping[str, Curve] = {name: partial(_with_exact_ends, curve) for name, curve in _curves()}
"""Every named easing curve, by its name."""
