"""Not statuses, but what sets a body in its scene."""

from dataclasses import dataclass

from rampfire.components import checks, looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.ramp import RampSource


@dataclass
class Light(Effect):
    """It needs a `Position`, though no `Sprite`, and a map with an `ambient` color."""

    color: Color = "#ffb060"
    tiles: float = 6
    intensity: float = 1
    flicker: float = 0
    offset: tuple[float, float] = (0, 0)

    def describe(self) -> list[looks.Look]:
        return [looks.Light(self.color, self.tiles, intensity=self.intensity, flicker=self.flicker, offset=self.offset)]


@dataclass
class Recolored(Effect):
    """Runs the sprite through a ramp, by its luma. It is how an adopted sprite takes one."""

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
    """A bar under its feet, which turns from green through yellow to red as `share` runs down from 1."""

    share: float = 0.75
    color: Color | None = None
    on_head: bool = False

    priority = 9
    entrance_seconds = 0

    def describe(self) -> list[looks.Look]:
        share = min(max(checks.number("share", self.share), 0), 1)
        usual = "#7ce05c" if share > 0.5 else "#ffc440" if share > 0.25 else "#ff5040"
        return [looks.Bar(share, self.color or usual, on_head=self.on_head)]


@dataclass
class Tether(Effect):
    """A line to another entity, which follows them both. With a negative `flow` it drains that one."""

    to: int
    ramp: RampSource = "holy"
    flow: float = 4
    sag: float = 0

    def describe(self) -> list[looks.Look]:
        return [looks.Tether(self.to, self.ramp, flow=self.flow, sag=self.sag)]
