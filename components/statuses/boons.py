"""What helps a body, or takes it out of harm's way."""

from dataclasses import dataclass

from rampfire.components import looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect


@dataclass
class Aura(Effect):
    """Power streams from the body's outline."""

    color: Color = "gold"
    radius: float = 4
    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        return [
            looks.Glow(self.color, self.radius, opacity=self.strength, additive=0, pulse=0.08, grows=True),
            looks.Light(self.color, tiles=4, intensity=self.strength, flicker=0.15),
        ]


@dataclass
class Shielded(Effect):
    """A bubble, round which a gleam runs."""

    color: Color = "#68d0ff"

    priority = 1

    def describe(self) -> list[looks.Look]:
        return [
            looks.Overlay("disc", color=self.color, size=(1.375, 1.375), opacity=0.18, pulse=0.4, pulse_hz=0.7),
            looks.Overlay("shell", color=self.color, fps=10, size=(1.375, 1.375)),
        ]


@dataclass
class Healing(Effect):
    """Crosses rise all over it."""

    color: Color = "#70ff90"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Emitter(
                image="cross",
                color=self.color,
                count=4,
                life_seconds=1.1,
                size_px=(7, 5),
                grows=True,
                area=(1.1, 0.5),
                offset=(0, -0.15),
                velocity=(0, 0.7),
                spread=(0, 0.1),
            ),
            looks.Light(self.color, tiles=2, intensity=0.6),
        ]


@dataclass
class Blessed(Effect):
    """A halo, in a shaft of light."""

    color: Color = "#ffe890"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Overlay(
                "rays",
                color=self.color,
                fps=6,
                size=(1.375, 1.5),
                offset=(0, 0.25),
                opacity=0.5,
                additive=0.6,
                behind=True,
            ),
            looks.Overlay("nimbus", color=self.color, size=(0.75, 0.375), offset=(0, 0.125), on_head=True),
            looks.Light(self.color, tiles=3, intensity=0.8),
        ]


@dataclass
class Hasted(Effect):
    """It leans forward, and leaves afterimages."""

    color: Color = "#ffd860"

    def describe(self) -> list[looks.Look]:
        return [looks.Afterimage(self.color, trail=(-0.85, 0), hz=2.2), looks.Motion(tilt=7, swing=(0, 0.025), hz=5)]


@dataclass
class Levitating(Effect):
    """It bobs `height` of its size above a whirl of air."""

    height: float = 0.3

    def describe(self) -> list[looks.Look]:
        return [
            looks.Motion(offset=(0, self.height), swing=(0, 0.07), hz=0.55),
            looks.Decal("whirl", color="#d8f0ff", fps=10, size=(1, 0.375), offset=(0, -0.4375)),
        ]


@dataclass
class Invisible(Effect):
    """Only a shimmer along its outline gives it away. To hide it outright, set `Sprite.visible`."""

    opacity: float = 0.9

    priority = 1

    def describe(self) -> list[looks.Look]:
        return [looks.Shader("shimmer"), looks.Fade(self.opacity)]


@dataclass
class Ghostly(Effect):
    """Pale and afloat, it trails away to a wavering wisp."""

    opacity: float = 0.85

    def describe(self) -> list[looks.Look]:
        return [
            looks.Recolor("spirit"),
            looks.Shader("wisp", margin=3),
            looks.Fade(self.opacity),
            looks.Motion(offset=(0, 0.1), swing=(0.03, 0.06), hz=0.4),
            looks.Light(ramp="spirit", tiles=2.5, intensity=0.7),
        ]
