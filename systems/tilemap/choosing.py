"""Chooses each cell's picture from its tile number, its place and its neighbors; and what is stamped over the cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import TileRect
from rampfire.systems.plan.ground import STAMP
from rampfire.systems.tilemap.palette import NO_ROW, Autotiled, Palette, Scattered

Numbers = NDArray[np.int32]
"""Tile numbers, with -1 for ground that is unknown. That counts as the same terrain as any, so it betrays nothing."""

# As (up, right), in the order of a mask's bits: north, and on clockwise.
_AROUND = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_SEED_STRIDE = 0xC2B2AE35
MOST_ORDERED = 1 << 14
"""Up to this many of a layer's tiles in view are drawn in strict order with those that have an anchor."""


def tile_noise(rect: TileRect, seed: int) -> NDArray[np.float64]:
    """A random number for each tile, from 0 to just under 1, and the same for a tile whatever the rect."""
    y, x = (np.arange(side.start, side.stop) for side in rect)
    return _noise_at(y[:, np.newaxis], x, np.uint32(seed * _SEED_STRIDE % 2**32))


def _noise_at(y: NDArray[Any], x: NDArray[Any], salt: Any) -> NDArray[np.float64]:
    bits = y.astype(np.uint32) * np.uint32(0x9E3779B1) + x.astype(np.uint32) * np.uint32(0x85EBCA6B) + salt
    bits = (bits ^ (bits >> 16)) * np.uint32(0x45D9F3B5)
    bits = (bits ^ (bits >> 15)) * np.uint32(0x2C1B3C6D)
    return np.asarray((bits >> 16) / 2**16)


def choose_rows(palette: Palette, numbers: Numbers, rect: TileRect, seed: int) -> NDArray[np.intp]:
    """Each cell's row of the plan. Those on the rectangle's border, whose neighbors are not given, may be wrong."""
    looks: NDArray[Any] = numbers
    if palette.ends is not None:
        looks = np.where(numbers < 0, -1, palette.ends.searchsorted(numbers + tile_noise(rect, seed), "right"))
    rows, plain = palette.rows.take(looks), palette.rows.take(looks)
    for it in (it for it in palette.autotiles if (numbers == it.number).any()):
        if it.is_corner:
            # Its pieces are stamps, and where they leave its cell clear a neighbor's ground shows.
            chosen = np.max([np.roll(plain, step, (0, 1)) for step in _AROUND], axis=0)
        else:
            joins = it.joins.take(numbers)
            masks = sum(np.roll(joins, (-up, -right), (0, 1)) << bit for bit, (up, right) in enumerate(_AROUND))
            chosen = it.rows.take(masks)
        np.copyto(rows, chosen, where=numbers == it.number)
    return rows


def stamps_of(
    palette: Palette,
    numbers: Numbers,
    rows: NDArray[np.intp],
    rect: TileRect,
    tile_size: tuple[float, float],
    seed: int,
) -> NDArray[Any]:
    """The corner pieces, the scatter and the tiles with anchors of a rectangle. Those tiles are taken out of `rows`."""
    parts = [_corners(it, numbers) for it in palette.autotiles if it.is_corner]
    parts += [_scatter(it, palette, numbers, rect, seed + 7 * place) for place, it in enumerate(palette.scatters, 1)]
    if (is_stamp := palette.is_anchored.take(numbers)).any():
        if not parts and palette.terrain is None and np.count_nonzero(rows >= 0) <= MOST_ORDERED:
            is_stamp = rows >= 0
        # From the top row down, so that nearer ones cover those behind.
        down, x = is_stamp[::-1].nonzero()
        y = len(numbers) - 1 - down
        number, tiles = numbers[y, x], _stamps(x, y, rows[y, x], (0, 0, 1, 1))
        is_anchored = palette.is_anchored[number]
        tiles["box"][is_anchored] = palette.places[number[is_anchored]] / (*tile_size, *tile_size)
        tiles["stands"], rows[is_stamp] = palette.stands[number], NO_ROW
        parts.append(tiles)
    stamps = np.concatenate([np.zeros(0, np.float32), *(it.view(np.float32) for it in parts)]).view(STAMP)
    # So far their boxes are in cells, from their own.
    stamps["cell"] += (rect[1].start, rect[0].start)
    stamps["box"][:, :2] += stamps["cell"]
    stamps["box"] *= (*tile_size, *tile_size)
    stamps["period"] = stamps["box"][:, 2:]
    return stamps


def _stamps(x: Any, y: Any, rows: Any, box: Any) -> NDArray[Any]:
    stamps = np.zeros(len(x), STAMP)
    stamps["cell"], stamps["row"], stamps["box"], stamps["tint"] = np.column_stack([x, y]), rows, box, 1
    return stamps


def _corners(autotile: Autotiled, numbers: Numbers) -> NDArray[Any]:
    """A piece on each corner of its cells."""
    # By the bits of a mask: northwest, northeast, southwest, southeast.
    around = [numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, :-1], numbers[:-1, 1:]]
    rows = autotile.rows.take(sum(autotile.joins.take(it) << bit for bit, it in enumerate(around)))
    y, x = (np.any([it == autotile.number for it in around], axis=0) & (rows >= 0)).nonzero()
    return _stamps(x, y, rows[y, x], (0.5, 0.5, 1, 1))


def _scatter(scatter: Scattered, palette: Palette, numbers: Numbers, rect: TileRect, seed: int) -> NDArray[Any]:
    """A scatter's stamps, one in each of some cells. Where a shore may wander in, they keep near the middles."""
    y, x = (numbers == scatter.number).nonzero()
    if not len(y):
        return np.zeros(0, STAMP)
    salts = np.array([[(seed + it) * _SEED_STRIDE % 2**32] for it in range(4)], np.uint32)
    noise = _noise_at(y + rect[0].start, x + rect[1].start, salts)
    is_chosen = noise[0] < scatter.share
    y, x, (_, choice, right, up) = y[is_chosen], x[is_chosen], noise[:, is_chosen]
    freedom = 1 if palette.terrain is None else 0.45
    stamps = _stamps(x, y, scatter.rows[(choice * len(scatter.rows)).astype(np.intp)], (0, 0, *scatter.size))
    stamps["box"][:, :2] = (0.5 + (np.column_stack([right, up]) - 0.5) * freedom) * np.subtract(1, scatter.size)
    stamps["tint"] = scatter.tint
    return stamps
