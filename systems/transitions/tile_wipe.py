"""Tile wipes: transitions that switch the picture a tile at a time."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import RampfireError, checks
from rampfire.systems.assets.picture import Pixels, luma
from rampfire.systems.shaders.options import Option

Places = NDArray[np.float64]
Shape = Callable[[Places, Places, float, float], ArrayLike]
"""From the tiles' centers x and y (up), and the whole area's width and height, to each tile's distance."""

MAX_TILES = 4096**2


@dataclass(frozen=True)
class TileWipe:
    """A kind of transition that switches tiles in order: farthest from its shape first, with a ragged edge."""

    name: str
    shape: Shape

    options: ClassVar[Mapping[str, Option]] = {
        "tile_px": Option(60, checks.between(1)),
        "among": Option(20, checks.whole_between(1, MAX_TILES)),
        "at_once": Option(1, checks.whole_between(1, MAX_TILES)),
        "origin": Option((0.5, 0.5), checks.pair),
    }

    def grid(self, width: float, height: float, seed: int, options: Mapping[str, Any]) -> NDArray[np.float32]:
        """The progress at which each tile of a picture flips, indexed [row from the top, column]."""
        side = options["tile_px"]
        shape = math.ceil(height / side), math.ceil(width / side)
        if math.prod(shape) > MAX_TILES:
            raise RampfireError(f"{self.name} would take {math.prod(shape):,} tiles, but the most is {MAX_TILES:,}")
        rows, columns = (np.indices(shape).reshape(2, -1) + 0.5) * side
        return self.thresholds(columns, height - rows, (width, height), seed, options).reshape(shape)

    def thresholds(
        self, x: Places, y: Places, size: tuple[float, float], seed: int, options: Mapping[str, Any]
    ) -> NDArray[np.float32]:
        """The progress at which each tile flips, strictly between 0 and 1, for tiles with their centers at x and y."""
        (width, height), (origin_x, origin_y) = size, options["origin"]
        result = self.shape(x - (origin_x - 0.5) * width, y - (origin_y - 0.5) * height, width, height)
        distance = np.asarray(result)
        if distance.shape != x.shape or distance.dtype.kind not in "biuf" or not np.isfinite(distance).all():
            raise RampfireError(
                f"the shape {self.name} must return an array like x, with a finite number for each tile"
            )

        random = np.random.default_rng(seed % 2**64)
        # Shuffled first, so that tiles at one distance come in no tidy order.
        shuffled = random.permutation(len(x))
        farthest_first = shuffled[np.argsort(-distance[shuffled].astype(float), kind="stable")]
        at_once = options["at_once"]
        order = farthest_first[_ragged(len(x), max(options["among"], at_once), at_once, random)]

        thresholds = np.empty(len(x), np.float32)
        thresholds[order] = (np.arange(len(x)) // at_once + 0.5) / math.ceil(len(x) / at_once)
        return thresholds


def _ragged(count: int, among: int, at_once: int, random: "np.random.Generator") -> NDArray[np.intp]:
    """The order in which a queue empties if `at_once` are taken at random from its first `among`, again and again.

    Think of those first as sitting on a ring of seats. A pick takes whoever sat down on that seat last, and the next
    in the queue sits down. So sorting the picks by seat tells who each one took, with no loop.
    """
    if among >= count:
        return random.permutation(count)
    steps = math.ceil((count - among) / at_once)
    picks = (random.integers(among, size=(steps, 1)) + np.arange(at_once)).ravel() % among
    # Number n of the queue sits down on seats[n]. At the end each seat is picked once more, and left empty.
    seats = np.concatenate([np.arange(among), picks, random.permutation(among)])
    by_seat = np.argsort(seats, kind="stable")
    sat_before = np.empty_like(by_seat)
    sat_before[by_seat[1:]] = by_seat[:-1]
    taken = sat_before[among:]
    return taken[taken < count]


def image_shape(pixels: Pixels) -> Shape:
    """The shape that a gray image gives when it is stretched over the area. White flips first."""
    levels = luma(pixels[::-1]) * pixels[::-1, :, 3]

    def distance(x: Places, y: Places, width: float, height: float) -> ArrayLike:
        rows, columns = levels.shape
        row, column = np.clip(y / height * rows, 0, rows - 1), np.clip(x / width * columns, 0, columns - 1)
        return np.asarray(levels[row.astype(int), column.astype(int)])

    return distance
