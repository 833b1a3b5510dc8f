"""The rows of the draw plan, declared once. The shaders' structs are generated from them.

Each group of columns is named for the one step of a frame that writes it. The GPU reads the first vec4s of a row, and
no field that it needs may straddle two.
"""

from enum import IntEnum

import numpy as np

from rampfire.systems.plan.table import Layout

NO_RAMP = -1
MAX_RAMPS = 256

LOOP_SECONDS = 1024
"""The GPU gets the time modulo this, which float32 holds finely however long the game has run."""
REMEMBERED = (0.42, 0.52, 0.86)
"""What is left of a color that is remembered but out of sight: darker, and blue rather than gray."""
FULL_LIGHT = 102
"""The byte that stands for a light of 1, which leaves room for brighter ones."""


class Group(IntEnum):
    """Which draw a body belongs to."""

    WORLD = 0
    LISTED = 1
    """A host's list."""
    PROPS = 2
    """The timeline's one-shots, over everything else."""


# fmt: off
BODY: Layout = {
    # tilemap/sight.py. light: what the fog leaves of its color; on a lit map, each view works out its own instead.
    # presence: its opacity. lit: from 0, remembered, to 1. sight: 1 if its effects may show.
    "fog": [("light", "f4", 3), ("presence", "f4"), ("lit", "f4"), ("sight", "f4")],
    # plan/transforms.py: all the groups below as one pose, in world pixels. center: its place, for its depth and sight.
    # size: its figure's box. shift: from its place to the middle of that. ground: the same for its decals, which no hop
    # or motion moves. axes: the world vectors of one image pixel to the right, and of one up. pixel: the side of one.
    # mirror: -1 if it is flipped from left to right, or else 1.
    "transforms": [
        ("size", "f4", 2), ("center", "f4", 2), ("shift", "f4", 2), ("axes", "f4", 4), ("color", "f4", 4),
        ("ground", "f4", 2), ("pixel", "f4"), ("mirror", "f4"),
    ],
    # timeline/bursts.py. scatter: 0 whole, 1 gone. From there to `glinting`, a style; see burst_styles.py.
    # `burst_world` and `burst_map` count the worlds cleared and the maps shown before it began.
    "bursts": [
        ("scatter", "f4"), ("shard_px", "f4"), ("outward", "f4"), ("jitter", "f4"),
        ("push", "f4", 2), ("lift", "f4"), ("gravity", "f4"),
        ("stagger", "f4"), ("lands", "f4"), ("spin", "f4"), ("lasting", "f4"),
        ("charring", "f4"), ("glinting", "f4"),
        ("burst_start", "f8"), ("burst_seconds", "f8"), ("burst_world", "i4"), ("burst_map", "i4"), ("gathers", "i8"),
    ],
    # timeline/poses.py. lag: from where the world has it to where it stands on screen. hop: from there to its sprite.
    "cues": [("lag", "f8", 2), ("hop", "f4", 2), ("opacity", "f4")],
    # timeline/poses.py. flash: a color, and how strongly that lights its sprite. recoil: as `hop`, from a blow.
    "flashes": [("flash", "f4", 4)],
    "recoils": [("recoil", "f4", 2)],
    # plan/transforms.py: the sum of its motions, as x and y in body sizes, degrees and squash.
    "motions": [("sway", "f4", 4)],
    # scene/bodies.py: as its components, or a host's sprite, have it. x and y are in world pixels.
    # box_px: its figure's size in image pixels, and middle_px the way from its anchor to the middle of that. drop: how
    # far the anchor is below its place. turn: 1 or -1 for the `mirror` that a cue has given it, or 0.
    # A `fogged` body is hidden out of sight. `serial` counts snapshots.
    "source": [
        ("layer", "f4"), ("x", "f8"), ("y", "f8"), ("scale", "f4", 2), ("angle", "f8"), ("box_px", "f4", 2),
        ("middle_px", "f4", 2), ("drop", "f4"), ("turn", "f4"), ("tint", "f4", 4), ("span", "f4", 2),
        ("serial", "i8"), ("entity", "i4"),
        ("flip_x", "?"), ("flip_y", "?"), ("visible", "?"), ("remembered", "?"), ("fogged", "?"), ("group", "u1"),
    ],
    # scene/overrides.py. A cue names a `kept` body, and a `held` one keeps its looks for now.
    "overrides": [("kept", "?"), ("held", "?")],
    # scene/animator.py: two timings by number, or -1. The action shows from its start to its end in place of the rest.
    # It is `action_age` seconds into its own times at its start, and goes through them at `action_rate`.
    "clips": [
        ("rest", "i8"), ("rest_start", "f8"),
        ("action", "i8"), ("action_start", "f8"), ("action_end", "f8"), ("action_age", "f8"), ("action_rate", "f8"),
    ],
    # scene/scenery.py: has the player seen it as it is now? Scenery that is out of sight shows only if so.
    "memory": [("is_known", "?"), ("was_changed", "?")],
    # effects/builder.py. stop: when its animation was stopped, or infinity.
    "effects": [("stop", "f8"), ("has_looks", "?")],
    # plan/animation.py
    "animation": [("frame", "f4")],
    "schedule": [("frame_until", "f8")],
}
BODY_TEXELS = 10

EFFECT: Layout = {
    # One effect on one body. envelope: the five numbers of `effects.easing.weight_at`, in play until `easing_until`.
    # frozen_at: on a snapshot, the moment that it keeps; otherwise NaN.
    "effects": [("envelope", "f8", 5), ("easing_until", "f8"), ("frozen_at", "f8"), ("body", "i4")],
    # From 0 to 1, as it enters and leaves.
    "easing": [("weight", "f4")],
}

ITEM: Layout = {
    # A pixel is  own * texel + recolored * recolor[luma] + add.  strength: how far a pass has entered.
    "easing": [("own", "f4", 3), ("strength", "f4"), ("add", "f4", 3), ("recolored", "f4")],
    # Its frame is the sum of these two, of which at most one plays.
    "animation": [("frame", "f4")],
    "body animation": [("body_frame", "f4")],
    "effects": [
        ("kind", "f4"),
        # How far to the side of `offset` it is, in body widths, before the body is mirrored.
        ("lean", "f4"),
        # count: of particles.
        ("body", "f4"), ("seed", "f4"), ("count", "f4"), ("ramp", "f4"),
        # It shows `frame`, plus one of the next `looped`. hz: loops of those, or lives of a particle, a second.
        ("opacity", "f4"), ("additive", "f4"), ("hz", "f4"), ("looped", "f4"),
        # radius: of an edge; for an overlay or a particle, its `Fit`.
        # phase: how many loops it has been through at the GPU's time 0.
        ("pulse", "f4"), ("pulse_hz", "f4"), ("radius", "f4"), ("phase", "f4"),
        # These five are in body sizes and seconds. size_px: a particle's, at birth and at death; for an outline, the
        # fewest screen pixels that it may be wide.
        ("offset", "f4", 2), ("area", "f4", 2), ("velocity", "f4", 2), ("acceleration", "f4", 2),
        ("spread", "f4", 2), ("size_px", "f4", 2),
        # Unless `start` is NaN, it plays its image's own times from then until `stop`. Or else it `follows` its body.
        ("image", "i4"), ("follows", "i4"), ("start", "f8"), ("stop", "f8"),
        # What `own` and `add` are before any blend. A sprite's `effect` is -1. order: within its body.
        ("rest_own", "f4", 3), ("rest_add", "f4", 3), ("recolor", "i4"), ("effect", "i4"), ("order", "i4"),
    ],
    "schedule": [("frame_until", "f8")],
}
ITEM_TEXELS = 9

# In order of rank, an item's eight eased numbers become  numbers * (1 - weight * drop) + weight * gain.
BLEND: Layout = {"effects": [("effect", "i4"), ("item", "i4"), ("rank", "i4"), ("drop", "f4", 8), ("gain", "f4", 8)]}
# In order of rank, an item's paint goes through the shader of a recipe.
FILTER: Layout = {"effects": [("effect", "i4"), ("item", "i4"), ("rank", "i4"), ("recipe", "i4")]}
LIGHT: Layout = {
    "effects": [
        ("effect", "i4"), ("body", "i4"), ("seed", "i4"),
        ("color", "f4", 3), ("tiles", "f4"), ("flicker", "f4"), ("offset", "f4", 2),
    ],
}
MOTION: Layout = {
    "effects": [
        ("effect", "i4"), ("body", "i4"), ("seed", "i4"),
        ("pose", "f4", 4), ("swing", "f4", 4), ("jerky", "i4"), ("hz", "f8"),
    ],
}
TILE: Layout = {
    "animation": [("frame", "i8")],
    "schedule": [("frame_until", "f8")],
    # turn: its quarter turns clockwise, plus 4 if it is then flipped in x and 8 if in y.
    "palette": [("start", "f8"), ("stop", "f8"), ("image", "i4"), ("ramp", "i4"), ("turn", "i4")],
}
COVER: Layout = {"covers": [("ramp", "i4")]}

HOST_SPRITE = np.dtype([
    # pose: x, y, depth and degrees. slot: its texture's, in arcade's atlas.
    ("pose", "f4", 4),
    ("size", "f4", 2), ("slot", "f4"), ("unused", "f4"),
    ("color", "f4", 4),
])
"""A sprite of a host's list, as arcade would draw it."""
# fmt: on
