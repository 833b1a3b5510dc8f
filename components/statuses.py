"""The built-in effects. They use nothing that a user's own effect cannot."""

from dataclasses import dataclass

from rampfire.components import checks, looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.ramp import RampSource


@dataclass
class Burning(Effect):
    """Flames climb the body and shed embers."""

    strength: float = 1.0
    ramp: RampSource = "fire"
    """Try "frostfire" or "hellfire"."""

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        return [
            looks.Overlay("flame", ramp=self.ramp, size=(1, strength), offset=(0, (strength - 1) / 2), additive=0.15),
            looks.Emitter(
                count=round(6 * strength),
                life_seconds=0.7,
                ramp=self.ramp,
                size_px=(1.8, 0.6),
                area=(0.8, 0.3),
                offset=(0, 0.2 * strength),
                velocity=(0, 0.55),
                acceleration=(0, 1.3),
                additive=0.5,
            ),
        ]


@dataclass
class Frozen(Effect):
    """The sprite itself turns to blue-white ice."""

    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        return [looks.Recolor("ice", amount=strength), looks.Tint("#c8ecff", amount=0.1 * strength)]


@dataclass
class Aura(Effect):
    """Power streams from the body's outline."""

    color: Color = "gold"
    radius: float = 4
    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        return [looks.Glow(self.color, self.radius, opacity=self.strength, additive=0, pulse=0.08, pulse_hz=0.8)]
