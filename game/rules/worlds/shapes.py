"""What all the generators share."""

import numpy as np
from numpy.typing import NDArray

from rampfire.game.rules.grid import UNREACHABLE, Mask, Spot, distances, mask_of, spots_in
from rampfire.game.rules.state import Level


def neighbor_sums(grid: NDArray[np.generic], beyond: float = 0) -> NDArray[np.float64]:
    padded = np.pad(grid.astype(float), 1, constant_values=beyond)
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3)))


def patches(random: np.random.Generator, shape: tuple[int, ...], share: float, smoothing: int = 4) -> Mask:
    """Round blots over about that share of the map."""
    field = random.random(shape)
    for _ in range(smoothing):
        field = neighbor_sums(field, 0.5) / 9
    return np.asarray(field < np.quantile(field, share))


def largest_region(walkable: Mask) -> Mask:
    best, left = np.zeros_like(walkable), walkable.copy()
    while left.sum() > best.sum():
        region = distances(mask_of(left.shape, spots_in(left)[0]), walkable) < UNREACHABLE
        best, left = max(best, region, key=np.sum), left & ~region
    return best


def farthest(costs: NDArray[np.generic], among: Mask) -> Spot:
    y, x = np.unravel_index(np.where(among, costs, -1).argmax(), among.shape)
    return Spot(int(x), int(y))


def level_of(depth: int, terrain: NDArray[np.generic], start: Spot, stairs: Spot | None) -> Level:
    known, explored, fire, gas = (np.zeros(terrain.shape, np.uint8) for _ in range(4))
    return Level(depth, terrain.astype(np.uint8), known, explored, fire, gas, start, stairs)
