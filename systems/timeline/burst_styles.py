"""The ways in which a body breaks. Lengths are in body sizes, and times in whole bursts."""

import math
from functools import lru_cache
from typing import NamedTuple

from rampfire.components import unknown_name
from rampfire.systems.assets.files import built_in_table


class Style(NamedTuple):
    """The numbers that `shards.glsl` throws shards by."""

    shard_px: int = 2
    outward: float = 0
    """Away from the middle, in proportion to how far out a shard was."""
    jitter: float = 0
    push: float = 0
    """Along the burst's direction."""
    lift: float = 0
    gravity: float = 0
    stagger: float = 0
    """The share of the time by which the lowest shards start after the highest."""
    lands: bool = False
    spin: float = 0
    lasting: float = 0
    charring: float = 0
    glinting: float = 0
    drifts: bool = False
    """Is it pushed to the right when it is given no direction?"""


STYLES = {name: Style(**numbers) for name, numbers in built_in_table("bursts.toml").items()}


@lru_cache(64)
def style_columns(style: str, shard_px: int | None, direction: tuple[float, float] | None) -> tuple[float, ...]:
    """A burst's columns of the plan's bodies, from `shard_px` to `glinting`."""
    if style not in STYLES:
        raise unknown_name("style", style, STYLES)
    it = STYLES[style]
    x, y = direction if direction and any(direction) else (it.drifts, 0)
    push = it.push / (math.hypot(x, y) or 1)
    # Shards that are thrown up or down the screen are going along the floor, so they do not land where they stood.
    lands = it.lands and abs(y) <= abs(x)
    thrown = (shard_px or it.shard_px, it.outward, it.jitter, x * push, y * push, it.lift, it.gravity, it.stagger)
    return *thrown, lands, it.spin, it.lasting, it.charring, it.glinting
