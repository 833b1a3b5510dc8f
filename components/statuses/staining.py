"""How statuses color a figure without fading it."""

from functools import lru_cache

from rampfire.components import looks
from rampfire.components.color import Color, checked_color, to_rgba
from rampfire.components.ramp import Ramp


def stain(color: Color, amount: float) -> looks.Recolor:
    """A shift toward a hue that keeps dark pixels dark, where a `Tint` would lift the outline to the floor's shade."""
    return looks.Recolor(_shades_of(checked_color("color", color)), amount)


def dye(color: Color, strength: float) -> looks.Recolor:
    """A recolor by brightness into one hue. It is nearly whole, since a half of green on red skin would be brown."""
    return looks.Recolor(_dyed_shades_of(checked_color("color", color)), 0.86 * strength)


@lru_cache(64)
def _dyed_shades_of(color: Color) -> Ramp:
    """From black through the color to white. The darks are lifted and cooled, so that they show the hue too."""
    red, green, blue, _ = to_rgba(color)
    dark = round(0.25 * red), round(0.46 * green), round(0.55 * blue)
    return Ramp.from_stops({0: "black", 0.2: dark, 0.68: (red, green, blue), 1.0: "white"})


@lru_cache(64)
def _shades_of(color: Color) -> Ramp:
    """From black through the color to white, with the color a little below the level of its own luma."""
    red, green, blue, _ = to_rgba(color)
    level = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return Ramp.from_stops({0: "black", min(max(0.85 * level, 0.1), 0.9): (red, green, blue), 1.0: "white"})
