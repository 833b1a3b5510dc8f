"""Fire, ice, water, lightning and stone."""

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
            looks.Flames(self.ramp, strength, additive=0.1),
            looks.Emitter(
                count=round(6 * strength),
                life_seconds=0.7,
                ramp=self.ramp,
                size_px=(1.8, 0.6),
                grows=True,
                area=(0.8, 0.3),
                offset=(0, 0.2 * strength),
                velocity=(0, 0.55),
                acceleration=(0, 1.3),
                additive=0.5,
            ),
            looks.Light(ramp=self.ramp, tiles=4, intensity=1.5 * strength, flicker=0.35),
        ]


@dataclass
class Frozen(Effect):
    """The sprite itself turns to still, faceted ice, over which a gleam passes."""

    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        ice = [looks.Recolor("ice", strength), looks.Shader("facets", strength=strength)]
        return [*ice, looks.Tint("#c8ecff", amount=0.1 * strength), looks.Hold()]


@dataclass
class Chilled(Effect):
    """It shivers under falling snow."""

    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint("#78b8ff", 0.28 * self.strength),
            looks.Motion(swing=(0.04 * self.strength, 0), hz=16, jerky=True),
            looks.Emitter(
                image="snowflake",
                color="#e0f4ff",
                count=3,
                life_seconds=1.7,
                size_px=(7, 5),
                grows=True,
                area=(1.1, 0.1),
                offset=(0, 0.6),
                velocity=(0, -0.55),
                spread=(0.1, 0.08),
            ),
        ]


@dataclass
class Wet(Effect):
    """Water runs down it and drips into a rippling pool."""

    color: Color = "#58b0ff"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Shader("trickle", color=self.color),
            looks.Decal("ripple", color=self.color, fps=6, size=(1.375, 0.5), offset=(0, -0.4375)),
            looks.Emitter(
                image="drop",
                color=self.color,
                count=3,
                life_seconds=0.75,
                size_px=(6, 5),
                grows=True,
                area=(1.1, 0.2),
                offset=(0, -0.1),
                on_head=True,
                velocity=(0, -0.1),
                spread=(0.1, 0),
                acceleration=(0, -2.2),
            ),
        ]


@dataclass
class Submerged(Effect):
    """Sunk to `depth` of its height in a liquid."""

    depth: float = 0.4
    color: Color = "#a8e0ff"

    def describe(self) -> list[looks.Look]:
        depth = checks.fraction("depth", self.depth)
        return [
            looks.Shader("submerge", margin=2, depth=depth, color=self.color),
            looks.Motion(offset=(0, -0.4 * depth), swing=(0, 0.025), hz=0.6),
            looks.Decal("wake", color=self.color, fps=6, size=(1.375, 0.5), offset=(0, 0.6 * depth - 0.5)),
        ]


@dataclass
class Shocked(Effect):
    """It jerks about in crackling arcs."""

    ramp: RampSource = "lightning"

    def describe(self) -> list[looks.Look]:
        return [
            looks.Tint("#fff8a0", 0.2),
            looks.Motion(swing=(0.06, 0.04), hz=12, jerky=True),
            looks.Arcs(self.ramp),
            looks.Light(ramp=self.ramp, tiles=3, flicker=0.7),
        ]


@dataclass
class Petrified(Effect):
    """A cracked statue on a plinth."""

    ramp: RampSource = "granite"

    priority = 1

    def describe(self) -> list[looks.Look]:
        plinth = looks.Overlay("plinth", ramp=self.ramp, size=(1, 0.3125), offset=(0, -0.53125))
        return [looks.Recolor(self.ramp), looks.Shader("cracks"), looks.Hold(), looks.Motion(offset=(0, 0.125)), plinth]
