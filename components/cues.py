"""Reports of what happened, for the timeline to show. They are plain data, so a game's rules may return them.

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

__all__ = [
    "After",
    "Animate",
    "Area",
    "Beam",
    "Blast",
    "Call",
    "Cue",
    "Flare",
    "Flash",
    "Flinch",
    "Gain",
    "Hit",
    "InTurn",
    "Lose",
    "Lunge",
    "Missile",
    "Number",
    "OnLanding",
    "Place",
    "ScreenFlash",
    "Shake",
    "Shatter",
    "Show",
    "Slash",
    "Splash",
    "Spot",
    "Stain",
    "Step",
    "Summon",
    "Together",
    "Wait",
]

NumberKind = Literal["plain", "damage", "critical", "heal", "miss", "fire", "frost", "poison", "magic"]
"""What a number stands for, which gives it its color."""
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
    """Shows an entity hopping from one tile to another. It does not move the entity's `Position`."""

    entity: int
    to: Spot | None = None
    """Where it ends. By default where the world has it. Give it for each of several steps between two updates."""
    _: KW_ONLY
    start: Spot | None = None
    """Where it starts. By default where it was last shown."""
    seconds: float = 0.11
    hop: float = 0.12
    """How high it hops, in tiles."""


@record
class Lunge(Cue):
    """Shows a blow: the entity draws back, thrusts at its target and returns.

    It lands on the impact frame of the entity's attack clip or, if it has none, halfway through.
    """

    entity: int
    target: Place
    seconds: float | None = None
    """How long it takes. By default as long as the attack clip, or 0.24."""
    _: KW_ONLY
    slash: RampSource | None = "silver"
    """The ramp of the arc that it cuts, or `None` for no arc. Art that has an attack clip cuts none."""

    field_checks: ClassVar[Mapping[str, Check]] = {**Cue.field_checks, "slash": Cue.field_checks["ramp"]}

    def describe(self) -> Sequence[Cue]:
        return (self,) if self.slash is None else (self, Slash(self.target, self.entity, ramp=self.slash))


@record
class Animate(Cue):
    """Plays one of an entity's clips once. It lands on the clip's impact frame."""

    entity: int
    clip: str
    """The clip's name."""
    target: Place | None = None
    """What it turns to face. Results there wait until it lands."""
    _: KW_ONLY
    seconds: float | None = None
    """How long it takes. By default the clip's own length."""


@record
class Missile(Cue):
    """Shows a bolt that flies from its source to its target."""

    source: Place
    target: Place
    _: KW_ONLY
    image: ImageSource = "orb"
    """The bolt, drawn flying to the right."""
    ramp: RampSource | None = "fire"
    """Colors it, and makes it trail sparks and cast light. With `None` it is the bare image, such as "arrow"."""
    speed: float = 16
    arc: float = 0
    """How high it is at half way, in tiles."""

    def describe(self) -> Sequence[Cue]:
        return (self,) if self.ramp is None else (self, Splash(self.target, ramp=self.ramp, count=14))


@record
class Beam(Cue):
    """Shows a ray from its source to its target. It lands at once, on every tile of its line."""

    source: Place
    target: Place
    _: KW_ONLY
    ramp: RampSource = "lightning"
    jagged: bool = True
    """Whether it zigzags like lightning."""
    seconds: float = 0.3


@record
class Show(Cue):
    """Shows any sprite, with any effects, at a place or flying along a path. At a place, its frames play once."""

    sprite: Sprite | ImageSource | None
    """A `Sprite`, or any image. With `None`, only its effects show."""
    at: Place
    path: Sequence[Place] = ()
    """The places that it goes through from `at`. It lands on the last."""
    _: KW_ONLY
    effects: Sequence[Effect] | Effect = ()
    """An effect or a list of them, such as `Burning()` or `Light()`."""
    seconds: float | None = None
    """How long it takes. By default as long as its path takes at `speed`, or as its animation, or 0.5."""
    speed: float = 12
    arc: float = 0
    """How high it is at half way, in tiles."""
    turns: bool = True
    """Whether it turns the way that it goes. Its art is taken to face right."""
    spin: float = 0
    """How fast it spins, in degrees clockwise a second."""
    scale: tuple[float, float] = (1, 1)
    """Its scale at its start and at its end."""
    fade: float = 0
    """The share of its time, at the end, over which it fades."""
    impact: float = 0
    """With no path, how far through its time it lands, from 0 to 1."""
    on_ground: bool = False
    """Whether it lies under the bodies, and not over them."""


# Results. Each waits for whatever is on its way to its place.


@record
class Blast(Cue):
    """Shows a fireball. It lands on every tile within its radius, and shows on those that no wall shields."""

    at: Place
    radius: float = 1.5
    _: KW_ONLY
    ramp: RampSource = "fire"
    seconds: float = 0.5


@record
class Area(Cue):
    """Shows any tiles as one shape, which spreads from `origin` and lands on each as it arrives. Walls stop it."""

    tiles: Sequence[Spot]
    """A list of (x, y), or a mask indexed [y, x]."""
    origin: Place | None = None
    """The place that it spreads from. With none, it lands on all of its tiles at once."""
    _: KW_ONLY
    ramp: RampSource = "fire"
    style: Literal["blaze", "wave", "cloud", "sigil", "rays", "warning"] = "blaze"
    """Flames, a crest along the ground, puffs, a magic circle, shafts of light, or warning stripes."""
    speed: float = 12
    seconds: float = 0.45
    """How long it stays on each tile."""
    strength: float = 1.5
    """The intensity of its light."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        **Cue.field_checks,
        "style": one_of("blaze", "wave", "cloud", "sigil", "rays", "warning"),
    }


@record
class Stain(Cue):
    """Leaves a mark on the ground, which stays until the map is replaced or `stage.stains.clear` removes it."""

    at: Place
    shape: ImageSource | None = None
    """Any image; or "splat", "scorch", "frost" or an entity's own "remains". By default it suits the ramp."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """Its colors. By default they suit the shape, or are "blood"."""
    radius: float = 0.5


@record
class Slash(Cue):
    """Shows the arc of a blow from `source`."""

    at: Place
    source: Place
    _: KW_ONLY
    ramp: RampSource = "silver"


@record
class Flare(Cue):
    """Shows a light that holds and then collapses. It needs a map with an `ambient` color."""

    at: Place
    color: Color = "#ffe0b0"
    radius: float = 4
    _: KW_ONLY
    strength: float = 2
    """The intensity of its light."""
    seconds: float = 0.12


@record
class Flash(Cue):
    """Flashes an entity's sprite in one color for a moment."""

    entity: int
    color: Color = "white"


@record
class Flinch(Flash):
    """Flashes an entity, as it plays its hit clip or recoils from `source`."""

    _: KW_ONLY
    source: Place | None = None


@record
class Splash(Cue):
    """Throws drops away from `source`."""

    at: Place
    source: Place | None = None
    _: KW_ONLY
    ramp: RampSource = "blood"
    count: int = 9
    """How many drops, up to 1000."""


@record
class Number(Cue):
    """Shows a number or a word over its target. Numbers of one kind that land together are added up."""

    at: Place
    text: float | str
    """A number, or up to 40 characters."""
    color: Color | None = None
    """Its color. By default that of its kind."""
    _: KW_ONLY
    kind: NumberKind = "plain"
    """What it stands for, such as "damage", "heal" or "miss"."""
    font: Font | None = None

    field_checks: ClassVar[Mapping[str, Check]] = _NUMBER_CHECKS


@record
class Hit(Cue):
    """Shows an entity being hurt: a `Flinch`, a `Splash` and a `Number` at once."""

    entity: int
    amount: float
    """The number to show."""
    source: Place | None = None
    _: KW_ONLY
    color: Color | None = None
    """The number's color. By default that of its kind."""
    kind: NumberKind = "damage"
    """What the number stands for, such as "damage", "critical" or "fire"."""
    ramp: RampSource | None = "blood"
    """The colors of the splash. With `None` there is no splash."""
    font: Font | None = None

    field_checks: ClassVar[Mapping[str, Check]] = _NUMBER_CHECKS

    def describe(self) -> Sequence[Cue]:
        splash = () if self.ramp is None else (Splash(self.entity, self.source, ramp=self.ramp),)
        number = Number(self.entity, self.amount, self.color, kind=self.kind, font=self.font)
        return Flinch(self.entity, source=self.source), *splash, number


@record
class Gain(Cue):
    """Says just when an effect begins to show on an entity. It does not add the component."""

    entity: int
    effect: Effect
    """The effect, such as `Burning()`."""


@record
class Lose(Cue):
    """Says just when an effect leaves an entity. It does not remove the component."""

    entity: int
    kind: type[Effect]
    """The effect's class, such as `Burning`."""


@record
class Shatter(Cue):
    """Shows a death: the entity's body breaks into shards, which fly away from `source`."""

    entity: int
    style: str | BurstStyle = "burst"
    source: Place | None = None
    _: KW_ONLY
    seconds: float = 0.8
    shard_px: int | None = None


@record
class Summon(Cue):
    """Shows an arrival: a shatter played backward. The body is hidden until then."""

    entity: int
    style: str | BurstStyle = "burst"
    source: Place | None = None
    _: KW_ONLY
    seconds: float = 0.6
    shard_px: int | None = None


# With no place `at`, each of these follows the cue before it. If that is out of sight, this one is too.


@record
class Shake(Cue):
    """Shakes the whole picture."""

    strength: float = 0.2
    """How far, in tiles."""
    seconds: float = 0.3
    at: Place | None = None
    """It is skipped if this place is out of sight. By default it goes with the cue before it."""


@record
class ScreenFlash(Cue):
    """Flashes the whole picture in one color."""

    color: Color = "#ffffff90"
    seconds: float = 0.25
    at: Place | None = None
    """It is skipped if this place is out of sight. By default it goes with the cue before it."""


@record
class Wait(Cue):
    """Makes later cues wait until all earlier ones are over. Numbers and sparks may still be fading."""

    seconds: float = 0
    """How much longer they wait after that."""
    at: Place | None = None
    """It is skipped if this place is out of sight. By default it goes with the cue before it."""


@record
class Call(Cue):
    """Calls your function at its moment in the turn, for a sound or a line in the log.

    Calls keep their order, and are made whether their place is in sight or not.
    """

    function: Callable[[], object]
    """A function that takes no arguments."""
    at: Place | None = None
    """It waits for what is on its way to this place. By default it follows the cue before it."""


# Groups. They say when their cues start.


@dataclass(frozen=True, init=False)
class _Group(Cue):
    cues: tuple[Cue, ...]
    """The cues in the group."""

    def __init__(self, *cues: Cue) -> None:
        for cue in cues:
            if not isinstance(cue, Cue):
                raise RampfireError(f"{type(self).__name__} takes cues, each as an argument, not {cue!r}")
        vars(self).update(cues=cues)


@dataclass(frozen=True, init=False)
class After(_Group):
    """A group whose cues start later than they otherwise would."""

    seconds: float
    """The delay. If none of the cues is in sight, there is none."""

    def __init__(self, seconds: float, *cues: Cue) -> None:
        super().__init__(*cues)
        vars(self).update(seconds=checks.number("After.seconds", seconds, 0, 600))


class Together(_Group):
    """A group whose cues start at one moment, and do not wait for each other."""


class InTurn(_Group):
    """A group whose cues each start when the one before is over.

    Cues outside the group do not wait for them, as they do for a `Wait`.
    """


class OnLanding(_Group):
    """A group whose results start just as its cause lands.

    Args:
        cause: The cue that lands, such as a `Missile`.
        *results: The cues that start then. A `Call` among them waits for no other call, which is what a sound needs.
    """

    def __init__(self, cause: Cue, *results: Cue) -> None:
        super().__init__(cause, *results)
