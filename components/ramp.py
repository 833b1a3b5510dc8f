"""A color ramp: one color for each of the 256 gray levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import checks
from rampfire.components.color import Color, to_rgba
from rampfire.components.errors import RampfireError

LEVELS = 256


@dataclass(frozen=True)
class Ramp:
    """Ramps with the same colors are equal, and share one row of the ramp texture."""

    rgba: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.rgba, bytes) or len(self.rgba) != LEVELS * 4:
            raise RampfireError("a Ramp holds 256 RGBA colors as bytes; use Ramp.from_stops or Ramp.from_table")

    @classmethod
    def from_stops(cls, stops: Sequence[Color] | Mapping[float, Color]) -> Self:
        """Blend sRGB values between colors, spread evenly or placed from 0 (black) to 1 (white).

        >>> Ramp.from_stops(["black", "red"]).table[51].tolist()
        [51, 0, 0, 255]
        """
        if isinstance(stops, str) or len(stops) == 0:
            raise RampfireError(f"a ramp needs a list of one or more colors, not {stops!r}")
        if not isinstance(stops, Mapping):
            stops = dict(zip(np.linspace(0, 1, len(stops)).tolist(), stops, strict=True))
        places = sorted(checks.fraction("a stop's place", place) for place in stops)
        colors = np.array([to_rgba(stops[place]) for place in places])
        channels = [np.interp(np.linspace(0, 1, LEVELS), places, channel) for channel in colors.T]
        return cls.from_table(np.floor(np.stack(channels, axis=1) + 0.5).astype(np.uint8))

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


RampSource = str | Ramp


def checked_ramp(name: str, ramp: Any) -> RampSource | None:
    if ramp is None or isinstance(ramp, str | Ramp):
        return ramp
    raise RampfireError(f"{name} must be a ramp's name or a Ramp, not {ramp!r}")
