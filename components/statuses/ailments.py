"""What harms or hinders a body."""

from dataclasses import dataclass

from rampfire.components import checks, looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.ramp import RampSource


@dataclass
class Poisoned(Effect):
    """Sickly bubbles swell as they rise from it."""

    strength: float = 1.0
    color: Color = "#a8f028"

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        return [
            looks.Tint(self.color, 0.12 * strength),
            looks.Emitter(
                image="bubble",
                color=self.color,
                count=round(3 * strength),
                life_seconds=1.3,
                size_px=(4, 6),
                grows=True,
                area=(0.9, 0.3),
                offset=(0, 0),
                on_head=True,
                velocity=(0, 0.55),
                spread=(0.12, 0.1),
            ),
        ]


@dataclass
class Bleeding(Effect):
    """Blood spurts and pools beneath it."""

    color: Color = "#f02830"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Decal("puddle", color=self.color, size=(1.25, 0.375), offset=(0, -0.4375)),
            looks.Icon("icon_blood", "blood"),
            looks.Emitter(
                color=self.color,
                count=5,
                life_seconds=0.6,
                size_px=(2.2, 1.4),
                grows=True,
                area=(0.2, 0.2),
                offset=(0, -0.1),
                velocity=(0, 1.1),
                spread=(1.3, 0.4),
                acceleration=(0, -5.5),
            ),
        ]


@dataclass
class Withering(Effect):
    """It smolders away, and its ashes drift off."""

    amount: float = 0.4
    color: Color = "#ff9030"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Dissolve(self.amount, self.color),
            looks.Emitter(
                ramp="smoke",
                count=9,
                life_seconds=1.2,
                size_px=(1.8, 0.8),
                grows=True,
                area=(0.7, 0.6),
                velocity=(0.45, 0.4),
                spread=(0.15, 0.2),
            ),
        ]


@dataclass
class Rooted(Effect):
    """Thorny vines hold its legs."""

    ramp: RampSource = "moss"

    def describe(self) -> list[looks.Look]:
        return [looks.Overlay("vines", ramp=self.ramp, fps=3, size=(1.125, 0.75), offset=(0, -0.375))]


@dataclass
class Slowed(Effect):
    """It sags, under an hourglass."""

    def describe(self) -> list[looks.Look]:
        return [
            looks.Motion(squash=0.12, throb=0.07, tilt=-5, hz=0.35),
            looks.Decal("web", color="#d8d0e8", size=(1.375, 0.5), offset=(0, -0.4375)),
            looks.Icon("icon_hourglass", "gold"),
        ]


@dataclass
class Weakened(Effect):
    """Arrows sink beside it, under a broken sword."""

    color: Color = "#c898f0"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint("#605870", 0.3),
            looks.Emitter(
                image="sinking",
                color=self.color,
                count=3,
                life_seconds=1.2,
                size_px=(7, 7),
                grows=True,
                area=(1.2, 0.1),
                offset=(0, 0.3),
                velocity=(0, -0.55),
                spread=(0, 0),
            ),
            looks.Icon("icon_broken_sword", "silver"),
        ]


@dataclass
class Blinded(Effect):
    """Darkness swirls round its head, under a shut eye."""

    def describe(self) -> list[looks.Look]:
        return [
            looks.Emitter(
                image="puff",
                color="#382858",
                count=4,
                life_seconds=1.2,
                size_px=(4, 6),
                grows=True,
                area=(0.7, 0.05),
                offset=(0, -0.15),
                on_head=True,
                velocity=(0, 0),
                spread=(0.2, 0.03),
            ),
            looks.Icon("icon_blind", "bone"),
        ]


@dataclass
class Cursed(Effect):
    """A ring of runes turns beneath it, under a skull."""

    color: Color = "#c050ff"

    priority = 1

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint("#280840", 0.35),
            looks.Decal("runes", color=self.color, fps=8, size=(1.5, 0.625), offset=(0, -0.375)),
            looks.Emitter(
                ramp="hellfire",
                count=6,
                life_seconds=1.1,
                size_px=(1.8, 0.8),
                grows=True,
                area=(1.3, 0.2),
                offset=(0, -0.4),
                velocity=(0, 0.7),
                spread=(0, 0.2),
            ),
            looks.Icon("icon_skull", "amethyst"),
        ]


@dataclass
class Marked(Effect):
    """Four brackets close in on it."""

    color: Color = "#ff4838"

    priority = 2

    def describe(self) -> list[looks.Look]:
        return [looks.Overlay("brackets", color=self.color, fps=6, size=(1.375, 1.375))]
