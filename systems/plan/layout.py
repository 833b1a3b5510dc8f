"""The rows of the draw plan, declared once. The shaders' accessors are generated from these dtypes.

The GPU reads a row as vec4s, a line of fields here to each: no field may straddle two.
"""

from enum import IntEnum

import numpy as np

NO_RAMP = -1
MAX_RAMPS = 256

LOOP_SECONDS = 1024
"""The GPU gets the time modulo this, which float32 holds finely however long the game has run."""


def looping_rate(hz: float) -> float:
    """The nearest rate with a whole number of cycles in the loop, so that the wrap cannot be seen."""
    return round(hz * LOOP_SECONDS) / LOOP_SECONDS


class Kind(IntEnum):
    """How an item turns into triangles."""

    SPRITE = 0
    """The body's own image: one quad, or its shards while it is scattered."""
    RIM = 1
    """An image at the sprite's scale, turned and flipped with it."""
    OVERLAY = 2
    """An upright image, stretched over the body's box."""
    PARTICLES = 3


# fmt: off
BODY = np.dtype([
    # scatter: 0 whole, 1 gone, and a burst in between.
    ("center", "f4", 2), ("seed", "f4"), ("scatter", "f4"),
    # The world vectors of one image pixel to the right, and of one up.
    ("axes", "f4", 4),
    ("color", "f4", 4),
    # presence: opacity in the fog. lit: 0 remembered, 1 in plain light. sight: 1 if its effects may show.
    ("presence", "f4"), ("lit", "f4"), ("sight", "f4"), ("shard_px", "f4"),
    ("size", "f4", 2), ("span", "f4", 2),
    # The rest is for the CPU. A listed body is drawn with a host's list; a fogged one obeys the field of view.
    ("entity", "i8"), ("layer", "f4"), ("remembered", "?"), ("listed", "?"), ("fogged", "?"), ("unused", "?"),
    ("serial", "i8"), ("padding", "i8"),
])

ITEM = np.dtype([
    ("kind", "f4"), ("body", "f4"), ("image", "f4"), ("seed", "f4"),
    # A pixel is  own * texel + recolored * recolor[luma] + add.  strength is how far a pass has entered.
    ("own", "f4", 3), ("strength", "f4"),
    ("add", "f4", 3), ("recolored", "f4"),
    ("ramp", "f4"), ("recolor", "f4"), ("opacity", "f4"), ("additive", "f4"),
    # rate: loops of its frames, or lives of a particle, a second.
    ("rate", "f4"), ("count", "f4"), ("pulse", "f4"), ("pulse_hz", "f4"),
    ("offset", "f4", 2), ("area", "f4", 2),
    ("velocity", "f4", 2), ("acceleration", "f4", 2),
    ("spread", "f4", 2), ("size_px", "f4", 2),
    # It shows `frame`, plus one of the next `looped` frames by its rate.
    ("frame", "f4"), ("looped", "f4"),
    # The rest is for the CPU. While it plays, `frame` follows its image's timing from the time `start`.
    ("start", "f8"),
    ("order", "i4"), ("plays", "?"), ("unused", "?", 3), ("frame_until", "f8"),
])

TILE = np.dtype([
    ("image", "i4"), ("ramp", "i4"), ("frame", "i4"), ("plays", "?"), ("start", "f8"), ("frame_until", "f8"),
])
# fmt: on

SHADE = slice(4, 12)
"""The eight floats of an item, from `own` to `recolored`, that effects ease."""
