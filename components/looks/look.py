"""The base class of every look."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

from rampfire.components import checks
from rampfire.components.clips import checked_frame, checked_image
from rampfire.components.color import checked_color
from rampfire.components.errors import RampfireError
from rampfire.components.looks.builder import Builder
from rampfire.components.ramp import checked_ramp
from rampfire.components.record import Record
from rampfire.components.tracking import Check

MAX_MARGIN_PX = 64
MAX_PARTICLES = 10_000
MAX_LIGHT_TILES = 16

Route = Literal["in_place", "behind", "over"]
"""Where a look is drawn: in the sprite's own draw, in a pass behind it, or in a pass over it."""
Outcome = Literal["drawn", "merged", "left_out"]


class Decision(NamedTuple):
    """Where one look of a body is drawn, and why."""

    route: Route
    reason: str
    outcome: Outcome = "drawn"
    stand_in: "Look | None" = None
    """What is built in its place. Without one, a look that is left out is not built."""

    def left_out(self, why: str) -> Self:
        """The same decision, with the reason that nothing comes of it."""
        return self._replace(outcome="left_out", reason=f"{self.reason}; but {why}")


BEHIND = Decision("behind", "brings its own pixels and asks for its pass behind the sprite")


class Setting(NamedTuple):
    """What a decision may depend on, besides the looks themselves."""

    is_lit: bool
    """Does the world have a map with an ambient color?"""
    icon_places: int
    """How many icons the row over the figure holds."""


class Peers(NamedTuple):
    """The looks of one family on one body, from the lowest priority up, as one of them sees them."""

    looks: Sequence["Look"]
    effects: Sequence[str]
    """The class name of each one's effect."""
    place: int
    """Its own, among them."""
    setting: Setting


@dataclass(frozen=True)
class Look(Record):
    """The base class of every look: one thing that an effect shows, such as a tint or some particles.

    A subclass answers the two questions, `uses_sprite` and `needs_pass`, from which its route follows, and its `build`
    adds its rows to the draw plan. The built-in looks share these field names:

    Other Parameters:
        color: Its color. On a look that has an image, it multiplies that.
        ramp: The ramp that it is colored by.
        image: Its picture. It takes any source that a `Sprite` does.
        frame: A frame's number, the name of a frame or an animation, or "all".
        amount: How far it changes the sprite's color, from 0 to 1.
        strength: How strongly it shows, from 0 to 1.
        opacity: How solid it is, from 0 to 1.
        additive: From 0, which paints over what is behind it, to 1, which only adds light.
        offset: Moves it right and up from the middle of the figure, in body sizes. (0, 0.5) is the top edge.
        size: Its width and height, in body sizes.
        hz: How many times a second its motion repeats.
        fps: How many frames a second it plays.
        pulse: The share of its opacity that comes and goes, from 0 to 1.
        pulse_hz: How many times a second it pulses.
        behind: Whether it is drawn behind the sprite, and not over it.
        on_head: Whether it is placed from the top of the figure's head.
    """

    uses_sprite: ClassVar[bool]
    """Is it made from the sprite's own pixels? One that brings its own does not, however closely it fits them."""
    needs_pass: ClassVar[bool]
    """Does it paint anywhere but on those pixels?"""
    needs_figure: ClassVar[bool] = True
    """If not, an entity with a `Position` and no `Sprite` can show it."""
    holds_still: ClassVar[bool] = False
    """Does it stop the sprite's animation?"""
    leaves_trail: ClassVar[bool] = False
    """Does it need to know where the body has been?"""
    is_quiet: ClassVar[bool] = False
    """Does it cover nothing of the figure, so that it stays when its effect steps back?"""
    stage: ClassVar[int] = 0
    """Looks of one route are built from the lowest stage up."""
    family: ClassVar[str] = ""
    """Those that share one are each other's `Peers`."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "color": checked_color,
        "ramp": checked_ramp,
        "image": checked_image,
        "icon": lambda name, icon: icon if icon is None else checked_image(name, icon),
        "frame": checked_frame,
        "fps": lambda name, fps: fps if fps is None else checks.number(name, fps, 0, 240),
        "most_fps": lambda name, fps: fps if fps == math.inf else checks.not_negative(name, fps),
        "count": checks.whole_between(0, MAX_PARTICLES),
        "life_seconds": checks.between(0.01, 600),
        **dict.fromkeys(("amount", "strength", "opacity", "additive", "pulse", "flicker"), checks.fraction),
        **dict.fromkeys(("width", "radius", "least_screen_px"), checks.between(0, MAX_MARGIN_PX)),
        **dict.fromkeys(("pulse_hz", "hz"), checks.between(0, 240)),
        **dict.fromkeys(("tilt", "rock"), checks.between(-180, 180)),
        **dict.fromkeys(("squash", "throb"), checks.between(-0.9, 0.9)),
        "tiles": checks.between(0, MAX_LIGHT_TILES),
        "intensity": checks.between(0, 16),
        "to": checks.whole_between(1),
        "place": checks.whole_between(0, 256),
        **dict.fromkeys(("flow", "waver", "sag"), checks.between(-100, 100)),
        "copies": checks.whole_between(0, 16),
        "margin": checks.whole_between(0, MAX_MARGIN_PX),
        **dict.fromkeys(("offset", "velocity", "acceleration", "swing", "trail"), checks.pair),
        **dict.fromkeys(("size", "area", "spread", "size_px"), lambda name, pair: checks.pair(name, pair, 0)),
    }

    def build(self, out: Builder) -> None:
        """Add its rows to a body."""
        raise RampfireError(f"{type(self).__name__} must subclass a look in rampfire.components.looks, or have a build")

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        """Amend the decision that follows from the two questions."""
        return usual

    def decision_key(self) -> object:
        """Its class, with any field that `decide` reads. Looks with equal keys share their decisions."""
        return type(self)

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        """This look under the comfort settings: with no motion for show, and filling the screen at most this often."""
        return self


@dataclass(frozen=True)
class Merging(Look):
    """A look of which any number on one body come down to one."""

    needs_pass = False

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        merged = usual._replace(outcome="merged", reason=f"{usual.reason}, merged with that of {peers.effects[0]}")
        return merged if peers.place else usual


@dataclass(frozen=True)
class OwnImage(Look):
    """A look that brings its own pixels, for a pass over the sprite unless its field `behind` says otherwise."""

    uses_sprite = False
    needs_pass = True

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        return BEHIND if self.behind else usual  # type: ignore[attr-defined]

    def decision_key(self) -> object:
        return type(self), self.behind  # type: ignore[attr-defined]
