"""Looks that move the body, or hold it still."""

from dataclasses import KW_ONLY, replace
from typing import Self

from rampfire.components.looks.builder import Builder, Pair
from rampfire.components.looks.look import Merging
from rampfire.components.record import record


@record
class Motion(Merging):
    """Moves the body and all that it wears, but not its place in the world.

    It turns and squashes about its feet, and motions add up. `tilt` and `squash` take pixel art off its grid, where a
    `Posture` does not.
    """

    _: KW_ONLY
    offset: Pair = (0, 0)
    """How far it is moved right and up, in body sizes."""
    tilt: float = 0
    """How far it leans, in degrees toward the way that it faces."""
    squash: float = 0
    """The share by which it is lower and wider."""
    swing: Pair = (0, 0)
    """The most by which `offset` comes and goes."""
    rock: float = 0
    """The most by which `tilt` comes and goes."""
    throb: float = 0
    """The most by which `squash` comes and goes."""
    hz: float = 1
    jerky: bool = False
    """Whether it jumps about at random, and does not sway."""

    uses_sprite = False
    family = "motion"

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        return replace(self, swing=(0, 0), rock=0, throb=0) if is_still else self

    def build(self, out: Builder) -> None:
        out.move((*self.offset, self.tilt, self.squash), (*self.swing, self.rock, self.throb), self.hz, self.jerky)


@record
class Hold(Merging):
    """Stops the sprite's animation on the frame that it was showing. An adopted sprite keeps its texture."""

    uses_sprite = True
    holds_still = is_quiet = True
    family = "hold"

    def build(self, out: Builder) -> None:
        out.hold()
