"""Picklable dataclasses that describe what to show. Nothing here knows how it is drawn."""

from rampfire.components import looks
from rampfire.components.body import Position, Sprite
from rampfire.components.color import Color
from rampfire.components.effect import Effect
from rampfire.components.errors import RampfireError
from rampfire.components.ramp import Ramp, RampBlend, RampCycle
from rampfire.components.sheet import Sheet
from rampfire.components.statuses import Aura, Burning, Frozen
from rampfire.components.tilemap import Tile, TileMap

__all__ = [
    "Aura",
    "Burning",
    "Color",
    "Effect",
    "Frozen",
    "Position",
    "Ramp",
    "RampBlend",
    "RampCycle",
    "RampfireError",
    "Sheet",
    "Sprite",
    "Tile",
    "TileMap",
    "looks",
]
