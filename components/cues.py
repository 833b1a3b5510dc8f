"""Reports of what happened, for the timeline to show. Rules may emit them: they are plain data.

A *place* is an entity, or a tile's (x, y). Lengths are in tiles.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from rampfire.components import checks
from rampfire.components.clips import ImageSource, checked_image
from rampfire.components.color import Color, checked_color
from rampfire.components.effect import Effect
from rampfire.components.errors import RampfireError
from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.components.ramp import RampSource, checked_ramp
from rampfire.components.record import Record, record
from rampfire.components.tracking import Check

Spot = tuple[float, float]
Place = int | Spot
PLACES = ("source", "target", "at", "start", "to")
"""The fields of cues that may name a tile."""
MAX_TEXT = 40
_FARTHEST = 1 << 20


def _tile(name: str, tile: Any) -> Spot:
    return checks.pair(name, tile, -_FARTHEST, _FARTHEST)


def _place(name: str, place: Any) -> Place:
    if type(place) is int and place > 0:
        return place
    name = f"{name}, an entity or a tile,"
    return _tile(name, place) if hasattr(place, "__len__") else checks.whole(name, place, 1)


def _must_be(what: str, is_so: Callable[[Any], bool]) -> Check:
    def check(name: str, value: Any) -> Any:
        if not is_so(value):
            raise RampfireError(f"{name} must be {what}, not {value!r}")
        return value

    return check


@dataclass(frozen=True)
class Cue(Record):
    """A report of one thing that happened."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "entity": checks.whole_between(1),
        **dict.fromkeys(("source", "target", "at"), _place),
        **dict.fromkeys(("start", "to"), _tile),
        **dict.fromkeys(("seconds", "hop", "arc", "strength"), checks.between(0, 600)),
        "speed": checks.between(0.01),
        "radius": checks.between(0, MAX_LIGHT_TILES),
        "amount": checks.number,
        "count": checks.whole_between(0, 1000),
        "shard_px": checks.whole_between(1),
        "color": checked_color,
        "ramp": checked_ramp,
        "image": checked_image,
        "text": _must_be(f"a number, or text of up to {MAX_TEXT} characters", lambda it: len(str(it)) <= MAX_TEXT),
        "effect": _must_be("an effect, such as Burning()", lambda it: isinstance(it, Effect)),
        "kind": _must_be(
            "an effect's class, such as Burning", lambda it: isinstance(it, type) and issubclass(it, Effect)
        ),
        "clip": _must_be("a clip's name", lambda it: isinstance(it, str)),
        "function": _must_be("a function", callable),
    }

    def describe(self) -> Sequence["Cue"]:
        """The cues that show this one, in order. One that the timeline can play by itself is among its own."""
        return (self,)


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
    """By default as long as that clip, or 0.18."""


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


# Results. Each waits for whatever is on its way to its place.


@record
class Blast(Cue):
    at: Place
    radius: float = 1.5
    _: KW_ONLY
    ramp: RampSource = "fire"
    seconds: float = 0.5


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
    """A flash, as the entity plays its hit clip."""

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
    """It rises and fades. Text may hold digits, the letters A to Z and `+-!?%.`."""

    at: Place
    text: float | str
    color: Color = "white"


@record
class Hit(Cue):
    """A flinch, a splash and a number at once. With no `ramp` there is no splash."""

    entity: int
    amount: float
    source: Place | None = None
    _: KW_ONLY
    color: Color = "#ffe8c8"
    ramp: RampSource | None = "blood"

    def describe(self) -> Sequence[Cue]:
        splash = () if self.ramp is None else (Splash(self.entity, self.source, ramp=self.ramp),)
        return Flinch(self.entity, source=self.source), *splash, Number(self.entity, self.amount, self.color)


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
    style: str = "burst"
    source: Place | None = None
    _: KW_ONLY
    seconds: float = 0.8
    shard_px: int | None = None


@record
class Summon(Cue):
    """A shatter backward. The body is hidden until then."""

    entity: int
    style: str = "burst"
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
