"""The components that you add to entities: bodies, effects, maps and the art that they show.

All are plain dataclasses that pickle, and none needs a window. Two more modules are imported from here: `looks`, which
effects are made of, and `cues`, which tell the timeline what happened.
"""

from rampfire.components import cues, looks
from rampfire.components.body import Lively, Part, Position, Sprite
from rampfire.components.burst_style import BurstStyle
from rampfire.components.clips import Clip, Clips
from rampfire.components.color import Color
from rampfire.components.covers import Gas, GroundFire
from rampfire.components.effect import Effect
from rampfire.components.errors import RampfireError, unknown_name
from rampfire.components.font import Font
from rampfire.components.marks import Highlight, Weather
from rampfire.components.ramp import Ramp, RampBlend, RampCycle
from rampfire.components.sheet import Sheet
from rampfire.components.statuses.ailments import (
    Bleeding,
    Blinded,
    Cursed,
    Marked,
    Poisoned,
    Rooted,
    Slowed,
    Weakened,
    Withering,
)
from rampfire.components.statuses.boons import Aura, Blessed, Ghostly, Hasted, Healing, Invisible, Levitating, Shielded
from rampfire.components.statuses.elements import Burning, Chilled, Frozen, Petrified, Shocked, Submerged, Wet
from rampfire.components.statuses.fixtures import HealthBar, Light, Recolored, Shadow, Tether
from rampfire.components.statuses.moods import Asleep, Charmed, Confused, Enraged, Frightened, Stunned
from rampfire.components.tilemap import FogStyle, ImageLayer, TileLayer, TileMap
from rampfire.components.tiles import Autotile, Scatter, Tile

__all__ = [
    "Asleep",
    "Aura",
    "Autotile",
    "Bleeding",
    "Blessed",
    "Blinded",
    "Burning",
    "BurstStyle",
    "Charmed",
    "Chilled",
    "Clip",
    "Clips",
    "Color",
    "Confused",
    "Cursed",
    "Effect",
    "Enraged",
    "FogStyle",
    "Font",
    "Frightened",
    "Frozen",
    "Gas",
    "Ghostly",
    "GroundFire",
    "Hasted",
    "Healing",
    "HealthBar",
    "Highlight",
    "ImageLayer",
    "Invisible",
    "Levitating",
    "Light",
    "Lively",
    "Marked",
    "Part",
    "Petrified",
    "Poisoned",
    "Position",
    "Ramp",
    "RampBlend",
    "RampCycle",
    "RampfireError",
    "Recolored",
    "Rooted",
    "Scatter",
    "Shadow",
    "Sheet",
    "Shielded",
    "Shocked",
    "Slowed",
    "Sprite",
    "Stunned",
    "Submerged",
    "Tether",
    "Tile",
    "TileLayer",
    "TileMap",
    "Weakened",
    "Weather",
    "Wet",
    "Withering",
    "cues",
    "looks",
    "unknown_name",
]
