"""Fire, ice, water, lightning and stone."""

import math
from dataclasses import dataclass
from functools import lru_cache

from rampfire.components import checks, looks
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.looks.shader import FittedShader
from rampfire.components.looks.shapes import STRENGTH_STEPS
from rampfire.components.ramp import RampSource
from rampfire.components.statuses.placing import Scattering, Sparse, on_both_sides, on_the_ground
from rampfire.components.statuses.staining import flush, stain


@dataclass
class Burning(Effect):
    """Flames climb the body and shed embers."""

    strength: float = 1.0
    ramp: RampSource = "fire"
    """Try "frostfire" or "hellfire"."""

    clutter, importance = 0.4, 80

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        return [
            _flames(math.ceil(strength * STRENGTH_STEPS), self.ramp),  # type: ignore[arg-type]
            _embers(2 * math.ceil(3 * strength), self.ramp),  # type: ignore[arg-type]  # every field is hashable
            looks.Light(ramp=self.ramp, tiles=4, intensity=1.5 * strength, flicker=0.35),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_flame", self.ramp)]


@lru_cache(64)
def _flames(steps: int, ramp: RampSource) -> looks.Flames:
    """They are drawn in steps of strength, so between those they can stay one object, and are not built again."""
    return looks.Flames(ramp, steps / STRENGTH_STEPS, additive=0.1)


@lru_cache(64)
def _embers(count: int, ramp: RampSource) -> looks.Emitter:
    """The embers of a fire, which are kept for the same reason."""
    return Sparse(
        count=count,
        life_seconds=0.7,
        ramp=ramp,
        size_px=(1.3, 0.5),
        grows=True,
        area=(0.9, 0.1),
        offset=(0, 0.64),
        velocity=(0, 0.15),
        spread=(0.15, 0.1),
        acceleration=(0, 0.6),
        additive=0.5,
    )


@dataclass
class Frozen(Effect):
    """The sprite itself turns to still, faceted ice, over which a gleam passes."""

    strength: float = 1.0
    crystals: bool = False
    """Ice also grows round its feet, or encases it if it is small. Without this it keeps to the sprite's pixels."""

    clutter, importance = 0.3, 94

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        facets = FittedShader("facets", 4 if self.crystals else 0, strength=strength, has_crystals=float(self.crystals))
        return [looks.Recolor("ice", strength), facets, looks.Tint("#c8ecff", amount=0.1 * strength), looks.Hold()]

    def describe_quietly(self) -> list[looks.Look]:
        return [stain("#88c8ff", 0.6 * self.strength), looks.Icon("icon_ice", "frostfire")]


@dataclass
class Chilled(Effect):
    """The body turns blue from the feet up, and shivers under falling snow."""

    strength: float = 1.0

    clutter, importance = 0.35, 16

    def describe(self) -> list[looks.Look]:
        strength = checks.fraction("strength", self.strength)
        return [
            *flush("#98c4f0", 1.1 * strength),
            looks.Motion(swing=(0.04 * strength, 0), hz=16, jerky=True),
            Scattering("snowfall", color="#dcf2ff", fps=12, size=(1.55, 1.4), offset=(0, 0.15), behind=True),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_snowflake", color="#c8ecff")]


@dataclass
class Wet(Effect):
    """Water runs down the body and drips into a rippling pool."""

    color: Color = "#58b0ff"

    clutter, importance = 0.35, 10

    def describe(self) -> list[looks.Look]:
        drips = looks.Emitter(
            image="drip",
            color=self.color,
            count=1,
            life_seconds=0.75,
            size_px=(5, 4.7),
            grows=True,
            area=(0.05, 0.1),
            offset=(0.6, 0.15),
            velocity=(0, -0.15),
            spread=(0.03, 0),
            acceleration=(0, -1.6),
            behind=True,
        )
        return [
            looks.Shader("trickle", color=self.color),
            on_the_ground("ripple", self.color, fps=6),
            *on_both_sides(drips),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_drop", color=self.color)]


@dataclass
class Submerged(Effect):
    """The body is sunk to `depth` of its height in a liquid."""

    depth: float = 0.35
    """The share of its height that is under the surface, from 0 to 1."""
    color: Color = "#a8e0ff"

    clutter, importance = 0.3, 98

    def describe(self) -> list[looks.Look]:
        return [
            *self.describe_quietly(),
            looks.Decal(
                "wake", color=self.color, fps=6, size=(1.6, 0.56), offset=(0, 0.6 * self.depth - 0.5), keeps_shape=True
            ),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        depth = checks.fraction("depth", self.depth)
        return [
            looks.Shader("submerge", margin=2, depth=depth, color=self.color),
            looks.Motion(offset=(0, -0.4 * depth), swing=(0, 0.025), hz=0.6),
        ]


@dataclass
class Shocked(Effect):
    """The body jerks about in crackling arcs."""

    ramp: RampSource = "lightning"

    clutter, importance = 0.4, 76

    def describe(self) -> list[looks.Look]:
        return [
            stain("#fff070", 0.3),
            looks.Motion(swing=(0.05, 0.03), hz=12, jerky=True),
            looks.Arcs(self.ramp),
            looks.Light(ramp=self.ramp, tiles=3, flicker=0.7),
        ]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Icon("icon_lightning", color="#fff070")]


@dataclass
class Petrified(Effect):
    """The body is a cracked statue on a plinth."""

    ramp: RampSource = "granite"

    priority = 1
    clutter, importance = 0.4, 96

    def describe(self) -> list[looks.Look]:
        plinth = looks.Overlay(
            "plinth", ramp=self.ramp, size=(1.2, 0.43), offset=(0, -0.56), behind=True, keeps_shape=True
        )
        return [looks.Recolor(self.ramp), looks.Shader("cracks"), looks.Hold(), looks.Motion(offset=(0, 0.125)), plinth]

    def describe_quietly(self) -> list[looks.Look]:
        return [looks.Recolor(self.ramp, 0.7), looks.Icon("icon_stone", self.ramp)]
