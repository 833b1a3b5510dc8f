"""What harms or hinders a body."""

from dataclasses import dataclass, replace

from rampfire.components import checks, looks
from rampfire.components.color import Color, checked_color
from rampfire.components.effect import Effect
from rampfire.components.looks.builder import TINY_PX
from rampfire.components.looks.shader import FittedShader
from rampfire.components.ramp import RampSource
from rampfire.components.statuses.placing import Scattering, Trimming, on_both_sides, on_the_ground
from rampfire.components.statuses.staining import flush, stain

DEAD_LEAF = "#d8a860"


@dataclass
class Poisoned(Effect):
    """The body turns green from the feet up, and sickly bubbles swell as they rise from it."""

    strength: float = 1.0
    color: Color = "#a8f028"

    clutter, importance = 0.35, 54

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        # Each rises in a lane of its own and at its own pace, so that they never run together.
        lanes = ((looks.Emitter, -0.3, 6.2, 1.5), (looks.Emitter, 0.3, 4.8, 1.15), (Trimming, 0.03, 2.8, 0.9))
        bubbles = [
            emitter(
                image="bubble",
                color=self.color,
                count=1,
                life_seconds=seconds,
                size_px=(0.8 * size_px, size_px),
                grows=True,
                area=(0.1, 0),
                offset=(x, 0),
                on_head=True,
                velocity=(0, 0.4 / seconds),
                spread=(0.02, 0),
                behind=True,
            )
            for emitter, x, size_px, seconds in lanes[: round(3 * strength)]
        ]
        return [*flush(self.color, strength), *bubbles]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_poison", color=self.color)]


@dataclass
class Bleeding(Effect):
    """Blood spurts and pools beneath the body."""

    color: Color = "#f02830"

    clutter, importance = 0.35, 52

    def describe(self) -> list[looks.Look]:
        return [
            on_the_ground("puddle", self.color),
            looks.Icon("icon_blood", "blood"),
            Trimming(
                least_px=TINY_PX,
                color=self.color,
                count=6,
                life_seconds=0.55,
                size_px=(1.4, 1),
                grows=True,
                area=(0.3, 0.1),
                offset=(0, -0.05),
                velocity=(0, 0.7),
                spread=(1.4, 0.3),
                acceleration=(0, -4.5),
                behind=True,
            ),
        ]


@dataclass
class Withering(Effect):
    """The body dries pale, rots from the feet up and sheds dead leaves and flakes."""

    amount: float = 0.4
    color: Color = "#ccbc9c"

    clutter, importance = 0.4, 50

    def describe(self) -> list[looks.Look]:
        amount, color = checks.fraction("amount", self.amount), checked_color("color", self.color)
        return [
            looks.Shader("wither", amount=amount, color=color),
            Scattering("flakes", color=DEAD_LEAF, fps=12, size=(1.7, 1.3), offset=(0, 0.05), behind=True),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_wither", color=DEAD_LEAF)]


@dataclass
class Rooted(Effect):
    """Vines twine up the body's legs from roots in the ground."""

    ramp: RampSource = "bramble"

    clutter, importance = 0.5, 68

    def describe(self) -> list[looks.Look]:
        return [looks.Vines(self.ramp, fps=3)]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_leaf", self.ramp)]


@dataclass
class Slowed(Effect):
    """The body sags on the face of a slow clock, under an hourglass."""

    clutter, importance = 0.35, 30

    def describe(self) -> list[looks.Look]:
        return [
            looks.Posture(squash=0.08, throb=0.04, hz=0.35),
            replace(on_the_ground("dial", "#ffe8a0", fps=3), least_px=TINY_PX),
            looks.Icon("icon_hourglass", "gold"),
        ]


@dataclass
class Weakened(Effect):
    """The body dims and stoops under an arrow that points down, and smaller ones sink beside it."""

    color: Color = "#c898f0"

    clutter, importance = 0.4, 20

    def describe(self) -> list[looks.Look]:
        arrows = Trimming(
            image="sinking",
            color=self.color,
            count=1,
            life_seconds=1.1,
            size_px=(5.4, 5.4),
            grows=True,
            area=(0, 0),
            offset=(0.64, 0.25),
            velocity=(0, -0.5),
            spread=(0, 0),
            behind=True,
        )
        return [
            stain("#70648c", 0.5),
            looks.Posture(lean=0.05, squash=0.08),
            *on_both_sides(arrows),
            looks.Icon("icon_weak", color=self.color),
        ]


@dataclass
class Blinded(Effect):
    """The body gropes about with its head in shadow, under an eye that is struck out."""

    clutter, importance = 0.35, 36

    def describe(self) -> list[looks.Look]:
        return [FittedShader("gloom"), looks.Motion(swing=(0.05, 0), hz=0.45), looks.Icon("icon_blind", "warning")]


@dataclass
class Cursed(Effect):
    """A ring of runes turns beneath the body, under a skull."""

    color: Color = "#c050ff"

    clutter, importance = 0.4, 48

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint("#200430", 0.25),
            on_the_ground("runes", self.color, fps=8, depth=0.6),
            Trimming(
                ramp="hellfire",
                count=6,
                life_seconds=1.1,
                size_px=(1.3, 0.6),
                grows=True,
                area=(1.3, 0.2),
                offset=(0, -0.4),
                velocity=(0, 0.4),
                spread=(0, 0.1),
                behind=True,
            ),
            looks.Icon("icon_skull", "amethyst"),
        ]


@dataclass
class Marked(Effect):
    """Four brackets close in on the body."""

    color: Color = "#ff4838"

    clutter, importance = 0.3, 60

    def describe(self) -> list[looks.Look]:
        return [looks.Overlay("brackets", color=self.color, fps=6, size=(1.375, 1.375))]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_target", color=self.color)]
