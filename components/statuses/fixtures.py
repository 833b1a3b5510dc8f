"""Not statuses, but what sets a body in its scene."""

from dataclasses import dataclass

from rampfire.components import checks, looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.ramp import RampSource


@dataclass
class Light(Effect):
    """A light that shines from an entity onto the map and the bodies around it.

    It needs a `Position`, though no `Sprite`, and a map with an `ambient` color.
    """

    color: Color = "#ffb060"
    tiles: float = 6
    """How far it reaches, up to 16 tiles."""
    intensity: float = 1
    """How bright it is, from 0 to 16."""
    flicker: float = 0
    """How much it flickers, from 0 to 1."""
    offset: tuple[float, float] = (0, 0)
    """Moves it by this many tiles, right and up. A torch on a wall should shine from the floor before it."""

    def describe(self) -> list[looks.Look]:
        return [looks.Light(self.color, self.tiles, intensity=self.intensity, flicker=self.flicker, offset=self.offset)]


@dataclass
class Recolored(Effect):
    """Shows the sprite through a ramp, by its brightness. This is how an adopted sprite takes a ramp."""

    ramp: RampSource = "gold"
    amount: float = 1

    priority = -1

    def describe(self) -> list[looks.Look]:
        return [looks.Recolor(self.ramp, self.amount)]


@dataclass
class Shadow(Effect):
    """A dark oval on the ground under its feet."""

    opacity: float = 0.5

    priority = -1

    def describe(self) -> list[looks.Look]:
        return [
            looks.Decal(
                "oval", color="black", size=(1, 0.32), offset=(0, -0.46), keeps_shape=True, opacity=self.opacity
            )
        ]


@dataclass
class HealthBar(Effect):
    """A bar under the body's feet. It is never empty while any health is left, nor full while any is gone."""

    share: float = 0.75
    """How full it is, from 0 to 1."""
    color: Color | None = None
    """Its color. By default it turns from green through yellow to red as it runs down."""
    on_head: bool = False
    """Whether it is over the head, and not under the feet."""

    priority = 9
    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        share = min(max(checks.number("share", self.share), 0), 1)
        usual = "#7ce05c" if share > 0.5 else "#ffc440" if share > 0.25 else "#ff5040"
        return [looks.Bar(share, self.color or usual, on_head=self.on_head)]


@dataclass
class Tether(Effect):
    """A line to another entity, which follows them both while they are in sight."""

    to: int
    """The other entity."""
    ramp: RampSource = "holy"
    flow: float = 4
    """How fast pulses run along it to the other entity, in tiles a second. A negative flow drains that one."""
    sag: float = 0
    """How far it sags, in body sizes."""

    def describe(self) -> list[looks.Look]:
        return [looks.Tether(self.to, self.ramp, flow=self.flow, sag=self.sag)]
