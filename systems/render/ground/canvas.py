"""A picture of some layers round the camera, which is kept from frame to frame and mended where they change."""

from collections.abc import Iterator, Sequence
from operator import is_not
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Box
from rampfire.systems.plan import Rows
from rampfire.systems.plan.ground import CELL_MARGIN, Cells, LayerPlan

SLACK_PX = 128
"""It reaches about this many of its texels past the view, so that scrolling bakes a strip only now and then."""


class Patch(NamedTuple):
    """A part of a canvas to bake again, in cells."""

    box: Box
    """Its `top` is its lowest row, as everywhere on the map."""
    is_reshaped: bool
    """Have shores, walls or things that stand changed there, and not only what is painted on them?"""
    marks: NDArray[np.bool_] | None = None
    """The cells of the box that need it, if they are not all."""


class Canvas:
    """The textures, and what they were baked from. They wrap round, so that nothing moves when the camera does.

    The texel for x, y of the cell at column, row is (column * density + x, row * density + y), modulo their size.
    """

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self.size = ctx, (0, 0)
        self.layers: Sequence[LayerPlan] = ()
        self.density, self.tile_size, self.box = (0, 0), (1.0, 1.0), Box(0, 0, 0, 0)
        """The texels across and up a cell, a cell's size in the world, and the cells that it holds."""
        self.cells: list[Cells] = []
        self.rows: Rows = np.zeros(0, np.intp)
        """The rows of the plan's tiles that it shows."""
        self.patches: list[Patch] = []
        """What is yet to be baked."""
        self.baked: tuple[object, Rows, NDArray[Any]] = None, self.rows, self.rows
        """The baker's record of its rows, and of how they looked."""
        self.used_in = -1
        self._textures: dict[object, Texture2D] = {}

    def texture(self, name: object) -> Texture2D:
        """One of its textures: "colors", "anchors", or by a layer's place the shapes of that layer's terrain."""
        if name not in self._textures:
            self._textures[name] = texture = self._ctx.texture(self.size)
            texture.filter = (self._ctx.NEAREST if name == "anchors" else self._ctx.LINEAR,) * 2
        return self._textures[name]

    @property
    def stands(self) -> bool:
        """Does it have anchors?"""
        return any(it.stands for it in self.layers)

    def filter_for(self, *, is_smooth: bool, is_far: bool, is_baked: bool) -> None:
        """Close up, one texel is all that is read. From so far that a cell is under a pixel, it needs mipmaps."""
        colors, ctx = self.texture("colors"), self._ctx
        near = ctx.LINEAR if is_smooth or is_far else ctx.NEAREST
        wanted = ctx.LINEAR_MIPMAP_LINEAR if is_far else near, near
        if is_far and (is_baked or colors.filter != wanted):
            colors.build_mipmaps()
        if colors.filter != wanted:
            colors.filter = wanted

    def holds(self, layers: Sequence[LayerPlan], density: tuple[int, int], box: Box) -> bool:
        """Is it a picture of these layers, at this density, that covers a box of cells?"""
        return self.layers is layers and self.density == density and self.box.union(box) == self.box

    def read(
        self, layers: Sequence[LayerPlan], density: tuple[int, int], tile_size: tuple[float, float], box: Box,
        bounds: Box, now: float,
    ) -> None:  # fmt: skip
        """Have it cover a box of cells, and note the patches where its layers are not as it shows them."""
        before, kept = self.box, self._move(layers, density, tile_size, box, bounds)
        # An error, here or in the last bake, leaves nothing to trust.
        self.layers, kept = (), Box(0, 0, 0, 0) if self.patches else kept
        cells = [it.cells(self.box_of(it, self.box).slices, now) for it in layers]
        self.layers = layers
        if kept != self.box or any(map(is_not, cells, self.cells)):
            self.patches = list(self._changes(before, kept, cells))
            used = [it.rows.ravel() for it in cells] + [it.stamps["row"].astype(np.intp) for it in cells]
            self.cells, self.rows = cells, np.flatnonzero(np.bincount(np.concatenate(used) + 1)[1:])

    def _move(
        self,
        layers: Sequence[LayerPlan],
        density: tuple[int, int],
        tile_size: tuple[float, float],
        box: Box,
        bounds: Box,
    ) -> Box:
        """Have it cover a box of cells, with slack. Returns the part that is baked already."""
        if self.holds(layers, density, box):
            return self.box
        slack = min(max(SLACK_PX // max(density), 1), 16)
        before, self.box = self.box, box.grown(slack).overlap(bounds)
        # Room for the same view anywhere, which may take in one more cell.
        needed = [
            min(seen + 2 * slack + 1, most) * it for seen, most, it in zip(box[2:], bounds[2:], density, strict=True)
        ]
        is_small = self.box.width * density[0] > self.size[0] or self.box.height * density[1] > self.size[1]
        if is_small:
            while self._textures:
                self._textures.popitem()[1].delete()
            self.size = max(needed[0], self.size[0]), max(needed[1], self.size[1])
        if is_small or self.layers is not layers or self.density != density:
            self.layers, self.density, self.tile_size, self.cells = layers, density, tile_size, []
            return Box(0, 0, 0, 0)
        return before.overlap(self.box)

    def box_of(self, layer: LayerPlan, box: Box) -> Box:
        """The cells of a layer that its offset brings to a box."""
        if not any(layer.offset):
            return box
        return box.moved(*(-int(it // side) for it, side in zip(layer.offset, self.tile_size, strict=True)))

    def _changes(self, before: Box, kept: Box, cells: list[Cells]) -> Iterator[Patch]:
        """What must be baked to show these cells, given the box that it had and the part of that which it keeps."""
        box = self.box
        if not (kept.width and kept.height):
            yield Patch(box, True)
            return
        strips = (
            Box(box.left, box.top, box.width, kept.top - box.top),
            Box(box.left, kept.bottom, box.width, box.bottom - kept.bottom),
            Box(box.left, kept.top, kept.left - box.left, kept.height),
            Box(kept.right, kept.top, box.right - kept.right, kept.height),
        )
        yield from (Patch(it, True) for it in strips if it.width and it.height)
        is_changed, is_reshaped = np.zeros((kept.height, kept.width), bool), False
        for layer, old, new in zip(self.layers, self.cells, cells, strict=True):
            if old is not new:
                differs = _part(old.rows, before, kept) != _part(new.rows, box, kept)
                if old.words is not None and new.words is not None:
                    was, now = (it.view(np.uint64)[..., 0] for it in (old.words, new.words))
                    differs |= _part(was, before, kept) != _part(now, box, kept)
                stamps = new.stamps
                if len(old.stamps) or len(stamps):
                    whole = f"V{stamps.itemsize}"
                    stamps = np.setxor1d(old.stamps.view(whole), stamps.view(whole)).view(stamps.dtype)
                self._mark(is_changed, kept, layer, differs, stamps)
                is_reshaped |= (layer.is_terrain or layer.stands) and bool(len(stamps) or differs.any())
        yield from _patches(is_changed, kept, is_reshaped)

    def showing(self, rows: Rows) -> Iterator[Patch]:
        """The parts of it that show these rows of the plan's tiles."""
        is_chosen, is_changed = np.zeros(self.rows.max() + 2, bool), np.zeros((self.box.height, self.box.width), bool)
        is_chosen[rows] = True
        is_reshaped = False
        for layer, cells in zip(self.layers, self.cells, strict=True):
            stamps = cells.stamps[is_chosen[cells.stamps["row"].astype(np.intp)]]
            self._mark(is_changed, self.box, layer, is_chosen.take(cells.rows), stamps)
            is_reshaped |= bool(stamps["stands"].any())
        return _patches(is_changed, self.box, is_reshaped)

    def _mark(
        self, marks: NDArray[np.bool_], box: Box, layer: LayerPlan, cells: NDArray[np.bool_], stamps: NDArray[Any]
    ) -> None:
        """Mark what some of a layer's cells, which have their margin, and some of its stamps may have been drawn on."""
        spread = layer.is_terrain + any(layer.offset)
        for _ in range(spread):
            cells = cells | np.roll(cells, 1, 0) | np.roll(cells, -1, 0)
            cells = cells | np.roll(cells, 1, 1) | np.roll(cells, -1, 1)
        marks |= cells[CELL_MARGIN:-CELL_MARGIN, CELL_MARGIN:-CELL_MARGIN]
        if len(stamps):
            low = (stamps["box"][:, :2] + layer.offset) / self.tile_size - box[:2]
            high = low + stamps["box"][:, 2:] / self.tile_size
            for left, bottom, right, top in (
                np.column_stack([np.floor(low), np.ceil(high)]).clip(0).astype(int).tolist()
            ):
                marks[bottom:top, left:right] = True


def _part(cells: NDArray[Any], held: Box, box: Box) -> NDArray[Any]:
    """The cells of a box and its margin, from an array that covers `held` and its margin."""
    return cells[box.moved(CELL_MARGIN - held.left, CELL_MARGIN - held.top).grown(CELL_MARGIN).slices]


def _patches(marks: NDArray[np.bool_], box: Box, is_reshaped: bool) -> Iterator[Patch]:
    """A patch for the marked cells, if any. It is one box round them all, since each costs a draw for every layer."""
    if found := Box.around(marks):
        yield Patch(found.moved(box.left, box.top), is_reshaped, marks[found.slices])
