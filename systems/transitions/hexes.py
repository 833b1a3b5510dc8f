"""The hex wave's lattice and settings. The vertex shader works out every hex from its index."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np

from rampfire.components import RampfireError, checks
from rampfire.systems.easing import curve_of
from rampfire.systems.shaders.options import Option

MAX_HEXES = 200_000
CURVE_STEPS = 64


def _sampled_curve(_name: str, easing: Any) -> tuple[float, ...]:
    """An easing as a table for the shader. Its ends are held at 0 and 1, or a hex would not lie flush."""
    curve = curve_of(easing)
    return 0, *(curve(step / CURVE_STEPS) for step in range(1, CURVE_STEPS)), 1


class HexFlip:
    """The kind of transition in which a wave of hexes turns over, with the new picture on their backs."""

    name = "hex_flip"
    options: ClassVar[Mapping[str, Option]] = {
        "radius_px": Option(44, checks.between(1, 4096)),
        "origin": Option((0.5, 0.5), partial(checks.pair, least=-10, most=10)),
        "flip_range": Option(0.55, checks.between(0.01, 10)),
        "flip_easing": Option("in_out_sine", _sampled_curve),
        "lift": Option(1.6, checks.between(0, 10)),
        "swell": Option(0.06, checks.fraction),
        "whiten": Option(0.3, checks.fraction),
    }


class Lattice(NamedTuple):
    """The size of a grid of pointy-topped hexes, whose rows and columns count out from one on the area's center.

    `farthest_px` is the distance from the wave's origin to the center of the farthest hex.
    """

    columns: int
    rows: int
    farthest_px: float


def lattice(width: float, height: float, radius_px: float, origin: tuple[float, float]) -> Lattice:
    """The grid of hexes that covers an area, in the window's units. `origin` runs from 0 to 1 across the area."""
    across, up = math.sqrt(3) * radius_px, 1.5 * radius_px
    half_columns, half_rows = math.ceil(width / 2 / across), math.floor((height / 2 + radius_px) / up)
    columns, rows = 2 * half_columns + 1, 2 * half_rows + 1
    if columns * rows > MAX_HEXES:
        raise RampfireError(f"{columns * rows:,} hexes, but the most is {MAX_HEXES:,}; raise radius_px")
    # The farthest is at an end of one of the two outer rows at the top or the bottom.
    row = np.clip([[-half_rows], [1 - half_rows], [half_rows - 1], [half_rows]], -half_rows, half_rows)
    x = (np.array([-half_columns, half_columns]) + row % 2 / 2) * across - (origin[0] - 0.5) * width
    return Lattice(columns, rows, float(np.hypot(x, row * up - (origin[1] - 0.5) * height).max()))
