"""The ways in which a body breaks. Lengths are in body sizes, and times in whole bursts."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rampfire.components import unknown_name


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


STYLES: Mapping[str, Style] = {
    "burst": Style(outward=1, jitter=0.42, push=0.4, lift=0.6, gravity=0.95),
    "blow": Style(outward=0.35, jitter=0.5, push=1.3, lift=0.9, gravity=1.9, lands=True, spin=5),
    "crumble": Style(outward=0.3, jitter=0.35, gravity=4.5, stagger=0.4, lands=True, lasting=1),
    "ash": Style(shard_px=1, jitter=0.45, push=0.35, lift=0.25, gravity=-0.6, stagger=0.55, charring=1),
    "ice": Style(
        shard_px=3, outward=1.3, jitter=0.6, push=0.4, lift=1.9, gravity=5, lands=True, spin=9, lasting=1, glinting=0.8
    ),
    "fade": Style(stagger=0.3),
}


@lru_cache(64)
def style_columns(style: str, shard_px: int | None, direction: tuple[float, float] | None) -> tuple[float, ...]:
    """A burst's columns of the plan's bodies, from `shard_px` to `glinting`."""
    if style not in STYLES:
        raise unknown_name("style", style, STYLES)
    it = STYLES[style]
    # A blow must go somewhere, and ash drifts.
    x, y = direction if direction and any(direction) else (style in ("blow", "ash"), 0)
    push = it.push / (math.hypot(x, y) or 1)
    # Shards that are thrown up or down the screen are going along the floor, so they do not land where they stood.
    lands = it.lands and abs(y) <= abs(x)
    thrown = (shard_px or it.shard_px, it.outward, it.jitter, x * push, y * push, it.lift, it.gravity, it.stagger)
    return *thrown, lands, it.spin, it.lasting, it.charring, it.glinting
