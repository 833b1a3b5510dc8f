"""Reports of what happened, for the timeline to show. Rules may emit them: they are plain data.

A *place* is an entity, or a tile's (x, y). Lengths are in tiles.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal

from rampfire.components import checks
from rampfire.components.body import Sprite
from rampfire.components.burst_style import BurstStyle
from rampfire.components.clips import ImageSource
from rampfire.components.color import Color
from rampfire.components.cue import Cue as Cue
from rampfire.components.cue import Place as Place
from rampfire.components.cue import Spot as Spot
from rampfire.components.cue import one_of
from rampfire.components.effect import Effect
from rampfire.components.errors import RampfireError
from rampfire.components.font import Font
from rampfire.components.ramp import RampSource
from rampfire.components.record import record
from rampfire.components.tracking import Check

NumberKind = Literal["plain", "damage", "critical", "heal", "miss", "fire", "frost", "poison", "magic"]
NUMBER_COLORS: Mapping[str, str] = {
    "plain": "white",
    "damage": "#ffe8c8",
    "critical": "#ffd020",
    "heal": "#b0ffb8",
    "miss": "#b0b8c8",
    "fire": "#ffc888",
    "frost": "#b8ecff",
    "poison": "#b8e838",
    "magic": "#e098ff",
}
_NUMBER_CHECKS = {**Cue.field_checks, "kind": one_of(*NUMBER_COLORS)}


# Actions. Each waits only for those that it involves.


@record
class Step(Cue):
    """By default from where it was last shown to where the world has it."""

    entity: int
    to: Spot | None = None
    _: KW_ONLY
    start: Spot | None = None
    seconds: float = 0.11
    hop: float = 0.12


@record
class Lunge(Cue):
    """A blow. It lands on the impact frame of the entity's attack clip or, if it has none, halfway through."""

    entity: int
    target: Place
    seconds: float | None = None
    """By default as long as that clip, or 0.24."""
    _: KW_ONLY
    slash: RampSource | None = "silver"
    """The color of the arc that it cuts, unless its own art has an attack."""

    field_checks: ClassVar[Mapping[str, Check]] = {**Cue.field_checks, "slash": Cue.field_checks["ramp"]}

    def describe(self) -> Sequence[Cue]:
        return (self,) if self.slash is None else (self, Slash(self.target, self.entity, ramp=self.slash))


@record
class Animate(Cue):
    """Plays one of an entity's clips once. It lands on the clip's impact frame."""

    entity: int
    clip: str
    target: Place | None = None
    """What it turns to face. Results there wait until it lands."""
    _: KW_ONLY
    seconds: float | None = None
    """By default the clip's own length."""


@record
class Missile(Cue):
    """The image is drawn flying to the right. With a `ramp` it is colored, trails sparks and casts light."""

    source: Place
    target: Place
    _: KW_ONLY
    image: ImageSource = "orb"
    ramp: RampSource | None = "fire"
    speed: float = 16
    arc: float = 0
    """How high it is at half way."""

    def describe(self) -> Sequence[Cue]:
        return (self,) if self.ramp is None else (self, Splash(self.target, ramp=self.ramp, count=14))


@record
class Beam(Cue):
    """It lands at once, on every tile of its line."""

    source: Place
    target: Place
    _: KW_ONLY
    ramp: RampSource = "lightning"
    jagged: bool = True
    seconds: float = 0.3


@record
class Show(Cue):
    """Any sprite, with any effects, at a place or on its way along a path. At a place, its frames play once."""

    sprite: Sprite | ImageSource | None
    """With `None`, only its effects show."""
    at: Place
    path: Sequence[Place] = ()
    """The places that it goes through from `at`. It lands on the last."""
    _: KW_ONLY
    effects: Sequence[Effect] | Effect = ()
    seconds: float | None = None
    """By default as long as its path takes at `speed`; or as its animation; or 0.5."""
    speed: float = 12
    arc: float = 0
    """How high it is at half way."""
    turns: bool = True
    """It is drawn facing right, and turned the way that it goes."""
    spin: float = 0
    """Degrees clockwise, each second."""
    scale: tuple[float, float] = (1, 1)
    """At its start and at its end."""
    fade: float = 0
    """The share of its time, at the end, over which it fades."""
    impact: float = 0
    """With no path, how far through it lands."""
    on_ground: bool = False
    """It lies under the bodies, and not over them."""


# Results. Each waits for whatever is on its way to its place.


@record
class Blast(Cue):
    at: Place
    radius: float = 1.5
    _: KW_ONLY
    ramp: RampSource = "fire"
    seconds: float = 0.5


@record
class Area(Cue):
    """Any tiles as one shape, which spreads from `origin` and lands on each as it arrives. Walls stop it."""

    tiles: Sequence[Spot]
    """A list of (x, y), or a mask."""
    origin: Place | None = None
    """By default it lands on all of them at once."""
    _: KW_ONLY
    ramp: RampSource = "fire"
    style: Literal["blaze", "wave", "cloud", "sigil", "warning"] = "blaze"
    speed: float = 12
    seconds: float = 0.45
    """How long it stays on each tile."""
    strength: float = 1.5
    """Of its light."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        **Cue.field_checks,
        "style": one_of("blaze", "wave", "cloud", "sigil", "warning"),
    }


@record
class Stain(Cue):
    """A mark on the ground, which stays until the map is replaced or `stage.stains.clear` takes it away."""

    at: Place
    shape: ImageSource | None = None
    """Any image; or "splat", "scorch", "frost" or an entity's own "remains". By default it suits the ramp."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """By default it suits the shape, or is "blood"."""
    radius: float = 0.5


@record
class Slash(Cue):
    """The arc of a blow from `source`."""

    at: Place
    source: Place
    _: KW_ONLY
    ramp: RampSource = "silver"


@record
class Flare(Cue):
    """A light that holds and then collapses."""

    at: Place
    color: Color = "#ffe0b0"
    radius: float = 4
    _: KW_ONLY
    strength: float = 2
    seconds: float = 0.12


@record
class Flash(Cue):
    entity: int
    color: Color = "white"


@record
class Flinch(Flash):
    """A flash, as the entity plays its hit clip or recoils from `source`."""

    _: KW_ONLY
    source: Place | None = None


@record
class Splash(Cue):
    """Drops, thrown away from `source`."""

    at: Place
    source: Place | None = None
    _: KW_ONLY
    ramp: RampSource = "blood"
    count: int = 9


@record
class Number(Cue):
    """A number or a word over its target. Those of one kind that land together are merged."""

    at: Place
    text: float | str
    color: Color | None = None
    """By default that of its kind."""
    _: KW_ONLY
    kind: NumberKind = "plain"
    font: Font | None = None

    field_checks: ClassVar[Mapping[str, Check]] = _NUMBER_CHECKS


@record
class Hit(Cue):
    """A flinch, a splash and a number at once. With no `ramp` there is no splash."""

    entity: int
    amount: float
    source: Place | None = None
    _: KW_ONLY
    color: Color | None = None
    kind: NumberKind = "damage"
    ramp: RampSource | None = "blood"
    font: Font | None = None

    field_checks: ClassVar[Mapping[str, Check]] = _NUMBER_CHECKS

    def describe(self) -> Sequence[Cue]:
        splash = () if self.ramp is None else (Splash(self.entity, self.source, ramp=self.ramp),)
        number = Number(self.entity, self.amount, self.color, kind=self.kind, font=self.font)
        return Flinch(self.entity, source=self.source), *splash, number


@record
class Gain(Cue):
    """Says just when an effect shows. It does not add the component."""

    entity: int
    effect: Effect


@record
class Lose(Cue):
    entity: int
    kind: type[Effect]


@record
class Shatter(Cue):
    """The shards go away from `source`."""

    entity: int
    style: str | BurstStyle = "burst"
    source: Place | None = None
    _: KW_ONLY
    seconds: float = 0.8
    shard_px: int | None = None


@record
class Summon(Cue):
    """A shatter backward. The body is hidden until then."""

    entity: int
    style: str | BurstStyle = "burst"
    source: Place | None = None
    _: KW_ONLY
    seconds: float = 0.6
    shard_px: int | None = None


# With no place `at`, each of these follows the cue before it, and is as unseen as that one.


@record
class Shake(Cue):
    strength: float = 0.2
    seconds: float = 0.3
    at: Place | None = None


@record
class ScreenFlash(Cue):
    color: Color = "#ffffff90"
    seconds: float = 0.25
    at: Place | None = None


@record
class Wait(Cue):
    """Later cues wait for all the earlier ones, though not for numbers and sparks to fade, and then this long."""

    seconds: float = 0
    at: Place | None = None


@record
class Call(Cue):
    """For a sound, a line in the log or a health bar. Calls keep their order, and run whether seen or not."""

    function: Callable[[], object]
    at: Place | None = None


# Groups. They say when their cues start.


@dataclass(frozen=True, init=False)
class _Group(Cue):
    cues: tuple[Cue, ...]

    def __init__(self, *cues: Cue) -> None:
        for cue in cues:
            if not isinstance(cue, Cue):
                raise RampfireError(f"{type(self).__name__} takes cues, each as an argument, not {cue!r}")
        vars(self).update(cues=cues)


@dataclass(frozen=True, init=False)
class After(_Group):
    """Its cues start this many seconds later than they otherwise would."""

    seconds: float

    def __init__(self, seconds: float, *cues: Cue) -> None:
        super().__init__(*cues)
        vars(self).update(seconds=checks.number("After.seconds", seconds, 0, 600))


class Together(_Group):
    """Its cues start at one moment, and do not wait for each other."""


class InTurn(_Group):
    """Each of its cues starts when the one before is over. Other cues do not wait for them, as they do for a `Wait`."""


class OnLanding(_Group):
    """The rest of its cues start just as the first lands. A `Call` among them waits for no other call."""

    def __init__(self, cause: Cue, *results: Cue) -> None:
        super().__init__(cause, *results)
