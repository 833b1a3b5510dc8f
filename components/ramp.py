"""Color ramps: one color for each of the 256 gray levels."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import checks
from rampfire.components.color import Color, to_rgba
from rampfire.components.errors import RampfireError, unknown_name
from rampfire.components.oklab import from_oklab, to_oklab

LEVELS = 256
MAX_HZ = 60


@dataclass(frozen=True)
class Ramp:
    """A color for each of the 256 gray levels, through which one drawing can be shown in any colors.

    Make one with `from_stops` or `from_table`. Ramps with the same colors are equal.
    """

    rgba: bytes = field(repr=False)
    """The 256 colors as 1024 bytes, from the one for black to the one for white."""

    def __post_init__(self) -> None:
        if not isinstance(self.rgba, bytes) or len(self.rgba) != LEVELS * 4:
            raise RampfireError("a Ramp holds 256 RGBA colors as bytes; use Ramp.from_stops or Ramp.from_table")

    @classmethod
    def from_stops(
        cls,
        stops: Sequence[Color] | Mapping[float, Color],
        *,
        space: Literal["srgb", "oklab"] = "srgb",
        banded: bool = False,
    ) -> Self:
        """Blend between colors, spread evenly or placed from 0 (black) to 1 (white).

        With `banded`, each color holds until the next begins, and a list gives bands of equal width.

        >>> Ramp.from_stops(["black", "red"]).table[51].tolist()
        [51, 0, 0, 255]
        """
        if isinstance(stops, str) or len(stops) == 0:
            raise RampfireError(f"a ramp needs a list of one or more colors, not {stops!r}")
        if space not in ("srgb", "oklab"):
            raise unknown_name("color space", space, ("srgb", "oklab"))
        if not isinstance(stops, Mapping):
            if banded:
                return cls.from_table([to_rgba(stops[level * len(stops) // LEVELS]) for level in range(LEVELS)])
            stops = dict(zip(np.linspace(0, 1, len(stops)).tolist(), stops, strict=True))
        places = sorted(checks.fraction("a stop's place", place) for place in stops)
        colors = np.array([to_rgba(stops[place]) for place in places], float)

        # Each stop lands on a whole level, so that its own color is in the table.
        levels, stop_levels = np.arange(LEVELS), np.floor(np.multiply(places, LEVELS - 1) + 0.5)
        if banded:
            table = colors[np.maximum(np.searchsorted(stop_levels, levels, side="right") - 1, 0)]
        else:
            if space == "oklab":
                colors[:, :3] = to_oklab(colors[:, :3])
            table = np.stack([np.interp(levels, stop_levels, channel) for channel in colors.T], axis=1)
            if space == "oklab":
                table[:, :3] = from_oklab(table[:, :3])
        return cls.from_table(np.floor(table + 0.5).astype(np.uint8))

    @classmethod
    def from_table(cls, table: ArrayLike) -> Self:
        """Take 256 rows of RGB or RGBA bytes as they are."""
        colors = np.asarray(table)
        is_table = colors.shape in ((LEVELS, 3), (LEVELS, 4)) and colors.dtype.kind in "iu"
        if not is_table or colors.min() < 0 or colors.max() > 255:
            raise RampfireError("a ramp's table has 256 rows of three or four whole numbers from 0 to 255")
        rgba = np.full((LEVELS, 4), 255, np.uint8)
        rgba[:, : colors.shape[1]] = colors
        return cls(rgba.tobytes())

    @property
    def table(self) -> NDArray[np.uint8]:
        """The colors as a read-only array, indexed [level, channel]."""
        return np.frombuffer(self.rgba, np.uint8).reshape(LEVELS, 4)


StillRamp = Ramp | str | os.PathLike[str]
"""A ramp, its name, a palette file, or "atlas.png#row"."""


@dataclass(frozen=True)
class RampCycle:
    """A ramp whose colors travel along it and wrap round, as in palette cycling."""

    ramp: StillRamp
    """The ramp that moves."""
    hz: float = 1
    """Turns a second, from -60 to 60. A negative one goes down the ramp."""
    first: int = 0
    """The lowest gray level that moves, from 0 to 255."""
    last: int = LEVELS - 1
    """The highest gray level that moves."""

    def __post_init__(self) -> None:
        if not isinstance(self.ramp, Ramp | str | os.PathLike):
            raise RampfireError(f"RampCycle.ramp must be a Ramp, a ramp's name or a file, not {self.ramp!r}")
        checks.number("RampCycle.hz", self.hz, -MAX_HZ, MAX_HZ)
        checks.whole("RampCycle.last", self.last, checks.whole("RampCycle.first", self.first, 0, 255), 255)


@dataclass(frozen=True)
class RampBlend:
    """A mix of two ramps, which can swing between them."""

    ramp: StillRamp | RampCycle
    """The ramp at an amount of 0."""
    other: StillRamp | RampCycle
    """The ramp at an amount of 1."""
    amount: float = 0.5
    """How far the mix is toward `other`, from 0 to 1. It mixes sRGB values."""
    hz: float = 0
    """How many times a second it swings from `ramp` to `amount` and back. At 0 it holds still."""

    def __post_init__(self) -> None:
        for side in (self.ramp, self.other):
            if not isinstance(side, Ramp | RampCycle | str | os.PathLike):
                raise RampfireError(f"RampBlend takes ramps, cycles, their names or files, not {side!r}")
        checks.fraction("RampBlend.amount", self.amount)
        checks.number("RampBlend.hz", self.hz, 0, MAX_HZ)


RampSource = StillRamp | RampCycle | RampBlend
"""Any ramp: a `Ramp`, its name, a palette file, "atlas.png#row", a `RampCycle` or a `RampBlend`."""
ResolvedRamp = Ramp | RampCycle | RampBlend
"""A ramp that holds no name or path."""


def checked_ramp(name: str, ramp: Any) -> RampSource | None:
    if ramp is None or isinstance(ramp, str | os.PathLike | Ramp | RampCycle | RampBlend):
        return ramp
    raise RampfireError(f"{name} must be a Ramp, a ramp's name or a file, not {ramp!r}")


def required_ramp(name: str, ramp: Any) -> RampSource:
    """The check of a ramp that may not be `None`."""
    if (checked := checked_ramp(name, ramp)) is None:
        raise RampfireError(f"{name} must be a ramp, or a ramp's name, not None")
    return checked
