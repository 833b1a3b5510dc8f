"""The vocabulary in which effects describe themselves.

A look says what it needs, not how it is drawn: `EntityEffectSystem` derives its route from `uses_sprite` and
`needs_pass`. Lengths named `_px` are world pixels. Offsets, sizes and motion are in body sizes, so that one effect
fits a rat and a dragon.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.sheet import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.tracking import Check

Pair = tuple[float, float]
MAX_RIM_PX = 64
MAX_PARTICLES = 10_000

# A field's name means the same in every look, so its check is stated once.
_FIELD_CHECKS: Mapping[str, Check] = {
    "color": checked_color,
    "ramp": checked_ramp,
    "image": checked_image,
    "frame": checked_frame,
    "fps": lambda name, fps: fps if fps is None else checks.number(name, fps, 0, 240),
    "count": partial(checks.whole, least=0, most=MAX_PARTICLES),
    "life_seconds": partial(checks.number, least=0.01, most=600),
    **dict.fromkeys(("amount", "opacity", "additive", "pulse"), checks.fraction),
    **dict.fromkeys(("width", "radius"), partial(checks.number, least=0, most=MAX_RIM_PX)),
    "pulse_hz": partial(checks.number, least=0, most=240),
    **dict.fromkeys(("offset", "velocity", "acceleration"), checks.pair),
    **dict.fromkeys(("size", "area", "spread", "size_px"), partial(checks.pair, least=0)),
}


@dataclass(frozen=True)
class Look:
    uses_sprite: ClassVar[bool]
    """Does it read the sprite's pixels?"""
    needs_pass: ClassVar[bool]
    """Does it paint anywhere but on those pixels?"""
    stage: ClassVar[int] = 0
    """In-place looks apply from the lowest stage up."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if check := _FIELD_CHECKS.get(name):
                object.__setattr__(self, name, check(f"{type(self).__name__}.{name}", value))


@dataclass(frozen=True)
class Recolor(Look):
    """Moves each pixel toward the ramp's color for its luma. The sprite keeps its own alpha."""

    ramp: RampSource
    amount: float = 1

    uses_sprite = True
    needs_pass = False
    stage = 1

    def __post_init__(self) -> None:
        if self.ramp is None:
            raise RampfireError("Recolor.ramp must be a ramp's name or a Ramp, not None")
        super().__post_init__()


@dataclass(frozen=True)
class Tint(Look):
    """Moves each pixel toward one color. Unlike a multiply, it can lighten."""

    color: Color
    amount: float = 0.5

    uses_sprite = True
    needs_pass = False
    stage = 2


@dataclass(frozen=True)
class Outline(Look):
    """A crisp line around the sprite's shape, `width` of its own pixels wide."""

    color: Color
    width: float = 1
    _: KW_ONLY
    opacity: float = 1
    pulse: float = 0
    """The share of its opacity that comes and goes."""
    pulse_hz: float = 1

    uses_sprite = True
    needs_pass = True


@dataclass(frozen=True)
class Glow(Look):
    """Light that streams from the sprite's shape, up to `radius` of its own pixels away."""

    color: Color
    radius: float = 4
    _: KW_ONLY
    opacity: float = 1
    additive: float = 0.25
    """0 paints over what is behind it, and 1 only adds light."""
    fps: float = 10
    """How fast it ripples. At 0 it is an even halo."""
    pulse: float = 0
    pulse_hz: float = 1

    uses_sprite = True
    needs_pass = True


@dataclass(frozen=True)
class Overlay(Look):
    """An image whose frames loop, stretched over the body's box and kept upright."""

    image: ImageSource
    _: KW_ONLY
    frame: FrameChoice = "all"
    ramp: RampSource | None = None
    color: Color = "white"
    fps: float | None = None
    """By default the file's own times, or 12."""
    size: Pair = (1, 1)
    offset: Pair = (0, 0)
    opacity: float = 1
    additive: float = 0
    pulse: float = 0
    pulse_hz: float = 1
    behind: bool = False

    uses_sprite = False
    needs_pass = True


@dataclass(frozen=True, kw_only=True)
class Emitter(Look):
    """`count` particles at a time, each born in `area`, thrown, and born again after `life_seconds`."""

    count: int = 8
    life_seconds: float = 0.8
    image: ImageSource = "solid"
    frame: FrameChoice = "all"
    """A particle goes through the frames once in its life."""
    ramp: RampSource | None = None
    """A particle runs down the ramp as it ages, from the bright end."""
    color: Color = "white"
    size_px: Pair = (2, 0)
    """At birth and at death."""
    area: Pair = (0.8, 0.8)
    offset: Pair = (0, 0)
    velocity: Pair = (0, 0.6)
    spread: Pair = (0.2, 0.2)
    """The most by which a particle's velocity differs from `velocity`."""
    acceleration: Pair = (0, 0)
    opacity: float = 1
    additive: float = 0
    behind: bool = False

    uses_sprite = False
    needs_pass = True
