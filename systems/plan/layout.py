"""The rows of the draw plan, declared once. The shaders' structs are generated from these dtypes.

The GPU reads a row as vec4s, a line of fields here to each: no field may straddle two.
"""

from enum import IntEnum

import numpy as np

NO_RAMP = -1
MAX_RAMPS = 256

LOOP_SECONDS = 1024
"""The GPU gets the time modulo this, which float32 holds finely however long the game has run."""


REMEMBERED = (0.42, 0.52, 0.86)
"""What is left of a color that is remembered but out of sight: darker, and blue rather than gray."""
FULL_LIGHT = 102
"""The byte that stands for a light of 1, which leaves room for brighter ones."""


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
    DECAL = 4
    """An overlay that stays on the ground, and is drawn before every body."""


class Group(IntEnum):
    """Which draw a body belongs to."""

    WORLD = 0
    LISTED = 1
    """A host's list."""
    PROPS = 2
    """The timeline's one-shots, over everything else."""


# fmt: off
BODY = np.dtype([
    # sight: 1 if its effects may show. scatter: 0 whole, 1 gone, and a burst in between.
    ("center", "f4", 2), ("sight", "f4"), ("scatter", "f4"),
    # The world vectors of one image pixel to the right, and of one up.
    ("axes", "f4", 4),
    ("color", "f4", 4),
    # presence: opacity in the fog.
    ("light", "f4", 3), ("presence", "f4"),
    # shift: how far motion has taken it from its center.
    ("size", "f4", 2), ("shift", "f4", 2),
    # The rest is for the CPU. `home` is where its source has it, while the timeline may have `center` elsewhere.
    # Motion starts from `rest_axes` and `nudge`.
    ("home", "f4", 2), ("nudge", "f4", 2),
    ("rest_axes", "f4", 4),
    # lit: 0 remembered, 1 in plain sight. A fogged body obeys the field of view. A plain one wears nothing.
    ("span", "f4", 2), ("lit", "f4"), ("layer", "f4"),
    ("entity", "i4"), ("remembered", "?"), ("fogged", "?"), ("group", "u1"), ("is_plain", "?"), ("serial", "i8"),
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
    # Particles that live only once were `born` then, and an afterimage is that far through its loop; else it is -1.
    ("frame", "f4"), ("looped", "f4"), ("born", "f4"),
    # The rest is for the CPU. While it plays, `frame` follows its image's timing from the time `start`.
    ("order", "i2"), ("plays", "?"), ("unused", "?"),
    ("start", "f8"), ("frame_until", "f8"),
])

GUEST = np.dtype([
    # pose: x, y, depth and degrees. slot: its texture's, in arcade's atlas.
    ("pose", "f4", 4),
    ("size", "f4", 2), ("slot", "f4"), ("unused", "f4"),
    ("color", "f4", 4),
])
"""A sprite of a host's list, as arcade would draw it."""

TILE = np.dtype([
    ("image", "i4"), ("ramp", "i4"), ("frame", "i4"), ("plays", "?"), ("start", "f8"), ("frame_until", "f8"),
])

# `weight` follows an effect's entrance and exit, by the five numbers of its envelope, until `easing_until`.
WEIGHED = [("envelope", "f8", 5), ("easing_until", "f8"), ("weight", "f4")]
FILTER = np.dtype([("item", "i4"), ("rank", "i4"), ("recipe", "i4"), *WEIGHED])
"""A shader that an item's paint goes through, in order of rank."""
LIGHT = np.dtype([
    ("body", "i4"), ("color", "f4", 3), ("tiles", "f4"), ("flicker", "f4"), ("offset", "f4", 2), ("seed", "i4"),
    *WEIGHED,
])
MOTION = np.dtype([
    # Each is x, y, degrees and squash.
    ("body", "i4"), ("pose", "f4", 4), ("swing", "f4", 4), ("hz", "f8"), ("jerky", "?"), ("seed", "i4"), *WEIGHED,
])
# fmt: on

SHADE = slice(4, 12)
"""The eight floats of an item, from `own` to `recolored`, that effects ease."""
