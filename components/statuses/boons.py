"""What helps a body, or takes it out of harm's way."""

from dataclasses import dataclass

from rampfire.components import looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.statuses.placing import Scattering, Sparse, on_both_sides, on_the_ground


@dataclass
class Aura(Effect):
    """Power streams from the body's outline."""

    color: Color = "gold"
    radius: float = 4
    """How far it reaches, in pixels on a figure of 16. It keeps its proportion on any other."""
    strength: float = 1.0

    clutter, importance = 0.3, 58

    def describe(self) -> list[looks.Look]:
        return [
            looks.Glow(self.color, self.radius, opacity=self.strength, additive=0, pulse=0.08, grows=True),
            looks.Light(self.color, tiles=4, intensity=self.strength, flicker=0.15),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_sun", color=self.color)]


@dataclass
class Shielded(Effect):
    """A gleaming bubble surrounds the body."""

    color: Color = "#68d0ff"

    clutter, importance = 0.35, 72

    def describe(self) -> list[looks.Look]:
        return [
            looks.Overlay("disc", color=self.color, size=(1.42, 1.42), opacity=0.18, pulse=0.4, pulse_hz=0.7),
            looks.Overlay("shell", color=self.color, fps=10, size=(1.42, 1.42)),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_shield", color=self.color)]


@dataclass
class Healing(Effect):
    """Crosses rise on both sides of the body."""

    color: Color = "#70ff90"

    clutter, importance = 0.35, 26

    def describe(self) -> list[looks.Look]:
        crosses = Sparse(
            image="cross",
            color=self.color,
            count=2,
            life_seconds=1.3,
            size_px=(5.4, 4.6),
            grows=True,
            area=(0.1, 0.1),
            offset=(0.66, -0.3),
            velocity=(0, 0.65),
            spread=(0, 0.05),
            behind=True,
        )
        return [*on_both_sides(crosses), looks.Light(self.color, tiles=2, intensity=0.6)]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_cross", color=self.color)]


@dataclass
class Blessed(Effect):
    """The body wears a halo, and sheds rays of light, or twinkles if it is small."""

    color: Color = "#ffe890"

    clutter, importance = 0.45, 24

    def describe(self) -> list[looks.Look]:
        return [
            Scattering("rays", color=self.color, fps=6, size=(1.7, 1.55), behind=True, keeps_shape=True),
            looks.Overlay(
                "nimbus",
                color=self.color,
                size=(0.68, 0.26),
                offset=(0, 0.19),
                on_head=True,
                keeps_shape=True,
                icon="icon_halo",
            ),
            looks.Light(self.color, tiles=3, intensity=0.8),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_halo", color=self.color)]


@dataclass
class Hasted(Effect):
    """The body leans forward, and leaves afterimages and speed lines."""

    color: Color = "#ffd860"

    clutter, importance = 0.4, 32

    def describe(self) -> list[looks.Look]:
        return [
            looks.Decal("streaks", color=self.color, fps=14, size=(1.9, 0.7), offset=(0, -0.05)),
            looks.Afterimage(self.color, 2, trail=(-0.4, 0), hz=2.2),
            looks.Posture(lean=0.08, throb=0.035, hz=4),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_haste", color=self.color)]


@dataclass
class Levitating(Effect):
    """The body bobs `height` of its size above a whirl of air."""

    height: float = 0.22
    """How high it floats, in body sizes."""

    clutter, importance = 0.3, 90

    def describe(self) -> list[looks.Look]:
        return [*self.describe_quietly(), on_the_ground("whirl", "#d8f0ff", fps=10, width=1.1, depth=0.38)]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Motion(offset=(0, self.height), swing=(0, 0.06), hz=0.55)]


@dataclass
class Invisible(Effect):
    """The body is only a shimmering outline, or is faint if it is tiny. To hide it, use `Sprite.visible`."""

    opacity: float = 0.9

    priority = 1
    clutter, importance = 0.3, 100

    def describe(self) -> list[looks.Look]:
        return [looks.Shader("shimmer"), looks.Fade(self.opacity)]

    def describe_quietly(self) -> list[looks.Look]:
        return self.describe()


@dataclass
class Ghostly(Effect):
    """The body is pale and afloat, and trails away to a wavering wisp."""

    opacity: float = 0.85

    clutter, importance = 0.4, 92

    def describe(self) -> list[looks.Look]:
        return [
            looks.Recolor("spirit"),
            looks.Shader("wisp", margin=3),
            looks.Fade(self.opacity),
            looks.Motion(offset=(0, 0.1), swing=(0.03, 0.06), hz=0.4),
            looks.Light(ramp="spirit", tiles=2.5, intensity=0.7),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Fade(0.8 * self.opacity), looks.Icon("icon_ghost", "spirit")]
