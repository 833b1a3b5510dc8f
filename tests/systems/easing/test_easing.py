"""The curves, against their formulas written out another way."""

import math

import numpy as np
import pytest

from rampfire.components import RampfireError
from rampfire.systems.easing import EASINGS, Bezier, Keyframes, curve_of

TIMES = np.linspace(0.01, 0.99, 99).tolist()


def out_bounce(t):
    for limit, shift, floor in ((1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (9, 2.625, 0.984375)):
        if t < limit / 2.75:
            return 7.5625 * (t - shift / 2.75) ** 2 + floor
    raise AssertionError


def in_out_elastic(t):
    swing = math.sin((20 * t - 11.125) * math.tau / 4.5)
    return -(2 ** (20 * t - 10)) * swing / 2 if t < 0.5 else 2 ** (10 - 20 * t) * swing / 2 + 1


def in_out_back(t, c=2.5949095):
    return 2 * t * t * ((c + 1) * 2 * t - c) if t < 0.5 else ((2 * t - 2) ** 2 * ((c + 1) * (2 * t - 2) + c) + 2) / 2


FORMULAS = {
    "linear": lambda t: t,
    "out_sine": lambda t: math.sin(t * math.pi / 2),
    "in_out_sine": lambda t: (1 - math.cos(math.pi * t)) / 2,
    "out_quad": lambda t: t * (2 - t),
    "in_out_cubic": lambda t: 4 * t**3 if t < 0.5 else 1 + 4 * (t - 1) ** 3,
    "in_quart": lambda t: t * t * t * t,
    "out_quint": lambda t: 1 + (t - 1) ** 5,
    "out_expo": lambda t: 1 - 2 ** (-10 * t),
    "out_circ": lambda t: math.sqrt(t * (2 - t)),
    "in_back": lambda t: 2.70158 * t**3 - 1.70158 * t**2,
    "in_out_back": in_out_back,
    "out_elastic": lambda t: 2 ** (-10 * t) * math.sin((10 * t - 0.75) * math.tau / 3) + 1,
    "in_out_elastic": in_out_elastic,
    "out_bounce": out_bounce,
    "in_bounce": lambda t: 1 - out_bounce(1 - t),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_curves_follow_penners_formulas(name):
    assert list(map(EASINGS[name], TIMES)) == pytest.approx(list(map(FORMULAS[name], TIMES)), abs=1e-9)


def test_there_are_thirty_one_distinct_curves_with_exact_ends():
    assert len({tuple(map(curve, TIMES)) for curve in EASINGS.values()}) == 31
    assert {(curve(0), curve(1)) for curve in EASINGS.values()} == {(0, 1)}


def test_a_bezier_passes_through_its_own_points():
    along = np.linspace(0.05, 0.95, 10)
    x, y = (
        3 * (1 - along) ** 2 * along * a + 3 * (1 - along) * along**2 * b + along**3 for a, b in ((1, 0.2), (-1, 2))
    )
    assert list(map(Bezier(1, -1, 0.2, 2), x)) == pytest.approx(y)
    assert curve_of("Cubic-Bezier(1, -1, .2, 2)") == Bezier(1, -1, 0.2, 2)


def test_keyframes_hit_their_values_and_ease_between():
    curve = Keyframes({0.8: (0.2, "in_quad"), 0.4: 1})
    assert list(map(curve, (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1))) == pytest.approx([0, 0.5, 1, 0.8, 0.2, 0.6, 1])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: curve_of("in_quod"), "did you mean 'in_quad'"),
        (lambda: curve_of("bezier(1,2)"), "four numbers"),
        (lambda: curve_of(3), "a name or a function"),
        (lambda: curve_of(lambda time: math.nan)(0.5), "finite"),
        (lambda: Bezier(2, 0, 1, 1), "Bezier.x1"),
        (lambda: Keyframes({2: 1}), "keyframe's time"),
    ],
)
def test_bad_curves_are_named(make, message):
    with pytest.raises(RampfireError, match=message):
        make()
