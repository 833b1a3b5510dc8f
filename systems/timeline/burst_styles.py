"""The built-in ways in which a body breaks, and any style as columns of the plan."""

import math
from functools import lru_cache

from rampfire.components import BurstStyle, unknown_name
from rampfire.systems.assets.files import built_in_table

STYLES = {name: BurstStyle(**numbers) for name, numbers in built_in_table("bursts.toml").items()}


def style_of(style: str | BurstStyle) -> BurstStyle:
    """A style, or the built-in one of this name."""
    if not isinstance(style, BurstStyle) and str(style) not in STYLES:
        raise unknown_name("style", str(style), STYLES)
    return style if isinstance(style, BurstStyle) else STYLES[style]


@lru_cache(64)
def style_columns(it: BurstStyle, shard_px: int | None, direction: tuple[float, float] | None) -> tuple[float, ...]:
    """A burst's columns of the plan's bodies, from `shard_px` to `glinting`."""
    x, y = direction if direction and any(direction) else (it.drifts, 0)
    push = it.push / (math.hypot(x, y) or 1)
    # Shards that are thrown up or down the screen are going along the floor, so they do not land where they stood.
    lands = it.lands and abs(y) <= abs(x)
    thrown = (shard_px or it.shard_px, it.outward, it.jitter, x * push, y * push, it.lift, it.gravity, it.stagger)
    return *thrown, lands, it.spin, it.lasting, it.charring, it.glinting
