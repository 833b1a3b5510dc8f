"""How statuses color a figure without fading it."""

from functools import lru_cache

from rampfire.components import looks
from rampfire.components.color import Color, checked_color, to_rgba
from rampfire.components.ramp import Ramp


def stain(color: Color, amount: float) -> looks.Recolor:
    """A shift toward a hue that keeps dark pixels dark, where a `Tint` would lift the outline to the floor's shade."""
    return looks.Recolor(_shades_of(checked_color("color", color)), amount)


def flush(color: Color, strength: float, *, from_head: bool = False) -> list[looks.Look]:
    """A hue that floods the figure from its feet. It is nearly whole there, as half of green on red would be brown.

    Part of it is a stain, since a shader's color is multiplied by the sprite's, and would not show on a colored glyph.
    """
    at_feet, at_head = (0, 0.6 * strength) if from_head else (0.7 * strength, 0)
    shader = looks.Shader("flush", color=checked_color("color", color), at_feet=at_feet, at_head=at_head)
    return [stain(color, 0.35 * strength), shader]


@lru_cache(64)
def _shades_of(color: Color) -> Ramp:
    """From black through the color to white, with the color a little below the level of its own luma."""
    red, green, blue, _ = to_rgba(color)
    level = (0.299 * red + 0.587 * green + 0.114 * blue) / 255
    return Ramp.from_stops({0: "black", min(max(0.85 * level, 0.1), 0.9): (red, green, blue), 1.0: "white"})
