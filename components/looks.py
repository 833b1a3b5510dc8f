"""The vocabulary in which effects describe themselves.

A look says what it needs, not how it is drawn: `EntityEffectSystem` derives its route from `uses_sprite` and
`needs_pass`. Lengths named `_px` are world pixels. Offsets, sizes and motion are in body sizes, so that one effect
fits a rat and a dragon.
"""

import math
import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, ClassVar

from rampfire.components import checks
from rampfire.components.color import Color, checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.sheet import FrameChoice, ImageSource, checked_frame, checked_image
from rampfire.components.tracking import Check

Pair = tuple[float, float]
MAX_RIM_PX = 64
MAX_PARTICLES = 10_000
MAX_LIGHT_TILES = 16

# A field's name means the same in every look, so its check is stated once.
_FIELD_CHECKS: Mapping[str, Check] = {
    "color": checked_color,
    "ramp": checked_ramp,
    "image": checked_image,
    "frame": checked_frame,
    "fps": lambda name, fps: fps if fps is None else checks.number(name, fps, 0, 240),
    "most_fps": lambda name, fps: fps if fps == math.inf else checks.not_negative(name, fps),
    "count": partial(checks.whole, least=0, most=MAX_PARTICLES),
    "life_seconds": partial(checks.number, least=0.01, most=600),
    **dict.fromkeys(("amount", "opacity", "additive", "pulse", "flicker"), checks.fraction),
    **dict.fromkeys(("width", "radius"), partial(checks.number, least=0, most=MAX_RIM_PX)),
    **dict.fromkeys(("pulse_hz", "hz"), partial(checks.number, least=0, most=240)),
    **dict.fromkeys(("tilt", "rock"), partial(checks.number, least=-180, most=180)),
    **dict.fromkeys(("squash", "throb"), partial(checks.number, least=-0.9, most=0.9)),
    "tiles": partial(checks.number, least=0, most=MAX_LIGHT_TILES),
    "intensity": partial(checks.number, least=0, most=16),
    "copies": partial(checks.whole, least=0, most=16),
    "margin": partial(checks.whole, least=0, most=MAX_RIM_PX),
    **dict.fromkeys(("offset", "velocity", "acceleration", "swing", "trail"), checks.pair),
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
    stage = 3


@dataclass(frozen=True)
class Flash(Tint):
    """A tint that goes on top of all the others."""

    color: Color = "white"
    amount: float = 1

    stage = 4


@dataclass(frozen=True)
class Fade(Look):
    """Makes the sprite translucent, and leaves its passes as they are."""

    opacity: float = 0.5

    uses_sprite = True
    needs_pass = False
    stage = 5


@dataclass(frozen=True, init=False)
class Shader(Look):
    """Redraws the sprite with one GLSL function, `vec4 look(vec2 px)`. Further keywords set its uniforms."""

    source: str | os.PathLike[str]
    """A file, the GLSL itself, or a built-in shader's name."""
    margin: int
    """How many of the sprite's pixels it may paint beyond its edges."""
    values: tuple[tuple[str, Any], ...]

    uses_sprite = True
    needs_pass = False
    stage = 2

    def __init__(self, source: str | os.PathLike[str], margin: int = 0, **values: Any) -> None:
        if not isinstance(source, str | os.PathLike):
            raise RampfireError(f"Shader.source must be a path, GLSL text or a built-in name, not {source!r}")
        frozen = tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in values.items())
        vars(self).update(source=source, margin=margin, values=frozen)
        self.__post_init__()


class Dissolve(Shader):
    """Eats `amount` of the sprite's pixels away, behind a glowing edge."""

    def __init__(self, amount: float = 0.5, color: Color = "#ff9030") -> None:
        amount, color = checks.fraction("Dissolve.amount", amount), checked_color("Dissolve.color", color)
        super().__init__("dissolve", amount=amount, color=color)


@dataclass(frozen=True, kw_only=True)
class Motion(Look):
    """Moves the body and all that it wears, but not its place in the world. It turns and squashes about its feet."""

    offset: Pair = (0, 0)
    tilt: float = 0
    """Degrees, toward the way that it faces."""
    squash: float = 0
    """The share by which it is lower and wider."""
    swing: Pair = (0, 0)
    rock: float = 0
    throb: float = 0
    """These three are the most by which `offset`, `tilt` and `squash` come and go, `hz` times a second."""
    hz: float = 1
    jerky: bool = False
    """It jumps about at random, and does not sway."""

    uses_sprite = False
    needs_pass = False


@dataclass(frozen=True)
class Hold(Look):
    """Stops the sprite's animation on the frame that it was showing."""

    uses_sprite = True
    needs_pass = False


@dataclass(frozen=True)
class Afterimage(Look):
    """Copies of the sprite that fall away behind it and fade."""

    color: Color = "white"
    copies: int = 3
    _: KW_ONLY
    trail: Pair = (-0.6, 0)
    """Where the last one is. It turns and flips with the sprite."""
    hz: float = 2
    opacity: float = 0.7
    additive: float = 0.3

    uses_sprite = True
    needs_pass = True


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
    most_fps: float = math.inf
    size: Pair = (1, 1)
    offset: Pair = (0, 0)
    opacity: float = 1
    additive: float = 0
    pulse: float = 0
    pulse_hz: float = 1
    behind: bool = False
    on_head: bool = False
    """`offset` counts from the sprite's highest pixel, so that a halo fits a rat."""

    uses_sprite = False
    needs_pass = True


@dataclass(frozen=True)
class Decal(Overlay):
    """An overlay on the ground: under every body, in its light, and left there by any `Motion`."""

    _: KW_ONLY
    size: Pair = (1, 0.4)
    offset: Pair = (0, -0.4)
    behind: bool = True


@dataclass(frozen=True)
class Silhouette(Look):
    """A decal in the sprite's own shape."""

    color: Color = "black"
    _: KW_ONLY
    size: Pair = (1, 0.3)
    offset: Pair = (0, -0.4)
    opacity: float = 0.5

    uses_sprite = True
    needs_pass = True


@dataclass(frozen=True)
class Icon(Look):
    """A badge in the row over the body's head. Those that the row has no room for share one mark."""

    image: ImageSource
    ramp: RampSource | None = None
    color: Color = "white"

    uses_sprite = False
    needs_pass = True


@dataclass(frozen=True)
class Light(Look):
    """Lights the map and the bodies within `tiles`, unless a wall is between. It needs a map with an `ambient`."""

    color: Color = "white"
    tiles: float = 4
    _: KW_ONLY
    ramp: RampSource | None = None
    """It shines in this ramp's brightest full color, times `color`."""
    intensity: float = 1
    flicker: float = 0
    offset: Pair = (0, 0)
    """In tiles. A torch on a wall should shine from the floor before it."""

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
    on_head: bool = False
    grows: bool = False
    """`size_px` is for a body of 16 pixels, and grows with a larger one."""
    once: bool = False
    """All are born as the effect begins, and never again."""

    uses_sprite = False
    needs_pass = True
