"""Things that lie over many tiles at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import checks
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, required_ramp
from rampfire.components.tracking import Check, Checked


def _checked_density(name: str, value: ArrayLike) -> NDArray[Any]:
    grid = np.asarray(value)
    if grid.ndim != 2 or grid.dtype.kind not in "biuf":
        raise RampfireError(f"{name} must be a 2D array of numbers or bools, not {grid.ndim}D {grid.dtype}")
    return grid


@dataclass(eq=False)
class Cover(Checked):
    """Something that lies over many tiles of the map, as thickly as an array says."""

    density: NDArray[Any]
    """Your array, of the map's shape, from 0 to 1. Write to it in place at any time."""
    ramp: RampSource
    """Its colors."""
    light: float = 0
    """How brightly it glows in its ramp's color, from 0 to 16."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "density": _checked_density,
        "ramp": required_ramp,
        "light": lambda name, light: checks.number(name, light, 0, 16),
    }


@dataclass(eq=False)
class GroundFire(Cover):
    """A component that shows flames on the ground, under the bodies, wherever its array is above 0."""

    ramp: RampSource = "fire"
    light: float = 1.4


@dataclass(eq=False)
class Gas(Cover):
    """A component that shows a drifting cloud, over the bodies, wherever its array is above 0."""

    ramp: RampSource = "poison"
