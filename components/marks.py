"""Lasting things that belong to no body: a highlight on some tiles, and the weather."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.cue import Spot, checked_tiles, one_of
from rampfire.components.tiles import checked_optional_color
from rampfire.components.tracking import Check, Checked


@dataclass(eq=False)
class Highlight(Checked):
    """A component that marks some tiles under the bodies, such as a spell's reach or a path."""

    tiles: Sequence[Spot]
    """A list of (x, y), or a mask indexed [y, x]. Assign it anew to change it."""
    color: Color = "#68c8ff"
    """The color of the marks."""
    style: Literal["fill", "warning", "path"] = "fill"
    """"fill" for a reach, "warning" for a blow that is coming, or "path" for a route."""
    _: KW_ONLY
    remembered: bool = False
    """Whether it shows on explored ground too, and not only on what is in sight."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "tiles": checked_tiles,
        "color": checked_color,
        "style": one_of("fill", "warning", "path"),
    }


@dataclass(eq=False)
class Weather(Checked):
    """A component that shows rain, snow or ash over all the ground that is in sight."""

    kind: Literal["rain", "snow", "ash"] = "rain"
    """What falls."""
    strength: float = 0.5
    """How much falls, from 0 to 1."""
    wind: float = 0.2
    """How many tiles it is blown to the right as it falls one, from -2 to 2."""
    color: Color | None = None
    """Its color. By default that suits its kind."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "kind": one_of("rain", "snow", "ash"),
        "strength": checks.fraction,
        "wind": checks.between(-2, 2),
        "color": checked_optional_color,
    }
