"""From what a host asks of a reveal to the order in which tiles come in."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import Color, checks
from rampfire.components.color import to_unit
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.transitions.patterns import Pattern, nearest_first, wipe_pattern
from rampfire.systems.transitions.transition import Transition, TransitionSource, transition_of

REVEAL_SECONDS = 1.5
# A wipe's tiles fade in faster, or its ragged edge would blur away.
SWEEP_FRONT, WIPE_FRONT = 0.3, 0.1


class Reveal(NamedTuple):
    """A sweep over part of the map, which lets its tiles in by turns."""

    mask: NDArray[np.bool_]
    pattern: Pattern
    front: float
    """The share of the sweep for which any one tile is fading in."""
    seconds: float
    glow: tuple[int, ...]
    """Red, green and blue bytes."""
    replay: bool


def reveal_of(
    mask: ArrayLike, origin: tuple[float, float] | None, seconds: float | None, pattern: TransitionSource | None,
    glow: Color | None, replay: bool, grid: Grid,
) -> Reveal:  # fmt: skip
    """Check the arguments of `Stage.reveal`, and make a `Reveal` of them."""
    if pattern is None:
        turns, front = nearest_first(grid.flip_spot(checks.pair("a reveal's origin", origin))), SWEEP_FRONT
    else:
        middle = None if origin is None else grid.flip_spot(checks.pair("a reveal's origin", origin))
        turns, front = wipe_pattern(transition_of(pattern), middle), WIPE_FRONT
    if seconds is None:
        seconds = pattern.seconds if isinstance(pattern, Transition) else REVEAL_SECONDS
    *rgb, alpha = to_unit("black" if glow is None else glow)
    light = tuple(round(255 * channel * alpha) for channel in rgb)
    tiles = np.array(mask, bool)
    return Reveal(
        grid.view(tiles) if tiles.ndim else tiles,
        turns,
        front,
        checks.not_negative("a reveal's seconds", seconds),
        light,
        replay,
    )
