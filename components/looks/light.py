"""The look that lights what is around it."""

from dataclasses import KW_ONLY, replace
from typing import Self

from rampfire.components.color import Color, to_unit
from rampfire.components.looks.builder import Builder, Pair
from rampfire.components.looks.look import Decision, Look, Peers
from rampfire.components.ramp import RampSource
from rampfire.components.record import record


@record
class Light(Look):
    """Lights the map and the bodies around, unless a wall is between. It needs a map with an `ambient` color."""

    color: Color = "white"
    tiles: float = 4
    """How far it reaches, up to 16 tiles."""
    _: KW_ONLY
    ramp: RampSource | None = None
    """It shines in this ramp's brightest full color, times `color`."""
    intensity: float = 1
    """How bright it is, from 0 to 16."""
    flicker: float = 0
    """How much it flickers, from 0 to 1."""
    offset: Pair = (0, 0)
    """Moves it by this many tiles, right and up. A torch on a wall should shine from the floor before it."""

    uses_sprite = False
    needs_pass = True
    needs_figure = False
    is_quiet = True

    def decide(self, usual: Decision, peers: Peers) -> Decision:
        shines = Decision("over", "falls on what is around it, so it goes into the light pass")
        dark = shines.left_out("no light shines until the world has a TileMap with an ambient color")
        return shines if peers.setting.is_lit else dark

    def calmed(self, is_still: bool, most_hz: float) -> Self:
        return replace(self, flicker=0) if is_still else self

    def build(self, out: Builder) -> None:
        red, green, blue, alpha = to_unit(self.color)
        level = alpha * self.intensity
        out.add_light((red * level, green * level, blue * level), self.ramp, self.tiles, self.flicker, self.offset)
