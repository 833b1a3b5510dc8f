"""Looks that change the color of the sprite's own pixels."""

from rampfire.components.color import Color, to_unit
from rampfire.components.errors import RampfireError
from rampfire.components.looks.builder import Builder
from rampfire.components.looks.look import Decision, Look, Merging, Peers
from rampfire.components.ramp import RampSource
from rampfire.components.record import record


@record
class Recolor(Look):
    """Moves each pixel toward the ramp's color for its brightness. The sprite keeps its own alpha."""

    ramp: RampSource
    amount: float = 1

    uses_sprite = True
    needs_pass = False
    stage = 1
    family = "recolor"

    def __post_init__(self) -> None:
        if self.ramp is None:
            raise RampfireError("Recolor.ramp must be a ramp's name or a Ramp, not None")
        super().__post_init__()

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        second = Decision("over", "needs a ramp, and the sprite's draw has room for one, so it gets a pass")
        return second if peers.place else usual

    def build(self, out: Builder) -> None:
        out.recolor(self.ramp, self.amount)


@record
class Tint(Merging):
    """Moves each pixel toward one color. Unlike a multiply, it can lighten."""

    color: Color
    amount: float = 0.5

    uses_sprite = True
    stage = 3
    family = "tint"

    def build(self, out: Builder) -> None:
        color = to_unit(self.color)
        out.tint(color, self.amount * color[3])


@record
class Flash(Tint):
    """A tint that goes on top of all the others."""

    color: Color = "white"
    amount: float = 1

    stage = 4


@record
class Fade(Merging):
    """Makes the sprite translucent, and leaves its passes as they are."""

    opacity: float = 0.5

    uses_sprite = True
    stage = 5
    family = "fade"

    def build(self, out: Builder) -> None:
        out.fade(self.opacity)
