"""Where an entity stands and what it looks like."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.sheet import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.tracking import HUGE, Check, Tracked

MAX_SPAN_TILES = 32


@dataclass
class Position(Tracked):
    """A place in tiles, x right and y up. It may be fractional."""

    x: float = 0
    y: float = 0

    field_checks: ClassVar[Mapping[str, Check]] = {"x": checks.number, "y": checks.number}
    least_numbers: ClassVar[Mapping[str, float]] = {"x": -HUGE, "y": -HUGE}


@dataclass
class Sprite(Tracked):
    """An image, centered on the entity's `Position`."""

    image: ImageSource
    """A built-in name, a name given to `stage.images.add`, a file path or a `Sheet`."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """Colors the image by its luma. Built-in art has a ramp of its own by default."""
    frame: FrameChoice = None
    """By default the first, but an animated image plays. An animation starts when it is chosen."""
    layer: float = 0
    """Higher layers draw in front."""
    scale: float = 1
    angle: float = 0
    """Degrees clockwise, as in arcade."""
    flip_x: bool = False
    flip_y: bool = False
    color: Color = "white"
    """Multiplies the image. Its alpha fades the body and its effects."""
    visible: bool = True
    span: tuple[float, float] = (1, 1)
    """The tiles that it stands on, around its position. It is seen when any of them is."""
    remembered: bool = False
    """Scenery stays on explored ground when out of sight, dimmed and without its effects."""
    seed: int | None = None
    """Takes the place of the entity's id in everything random."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "image": checked_image,
        "ramp": checked_ramp,
        "frame": checked_frame,
        "layer": checks.number,
        "scale": checks.not_negative,
        "angle": checks.number,
        "color": checked_color,
        "span": lambda name, span: checks.pair(name, span, 1, MAX_SPAN_TILES),
        "seed": lambda name, seed: seed if seed is None else checks.whole(name, seed),
    }
    least_numbers: ClassVar[Mapping[str, float]] = {"layer": -HUGE, "scale": 0, "angle": -HUGE}
