"""Flattens the layers of an `.aseprite` file into frames."""

from collections import defaultdict
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.picture import MAX_PIXELS, Box, Pixels
from rampfire.systems.assets.sheets.ase_blend import blend, times
from rampfire.systems.assets.sheets.ase_bytes import UnreadableError, damaged
from rampfire.systems.assets.sheets.ase_document import GRAY, RGBA, Document, Frame
from rampfire.systems.assets.sheets.ase_layers import Cel, Layer

MAX_WORK = 4 * MAX_PIXELS
"""The most pixels in all the cels, tilesets and composed groups that a file draws."""
BLEND_MODES = (
    "Normal", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "Color Dodge", "Color Burn", "Hard Light",
    "Soft Light", "Difference", "Exclusion", "Hue", "Saturation", "Color", "Luminosity", "Addition", "Subtract",
    "Divide",
)  # fmt: skip


_Placed = list[tuple[Cel, Box]]
"""Cels, each with the part of the canvas that it covers."""


class Painter:
    """Draws the frames of a document. One whose cels are past the limits is refused before any is decoded."""

    def __init__(self, document: Document) -> None:
        self._document, self._work = document, 0
        costs = [cel.content.work for frame in document.frames for cel in frame.cels.values()]
        tileset_cost = sum(tileset.strip.work for tileset in document.tilesets.values() if tileset)
        if max(costs, default=0) > MAX_PIXELS or tileset_cost > MAX_PIXELS:
            raise UnreadableError(f"one cel may hold {MAX_PIXELS:,} pixels, and so may the tilesets")
        self._spend(sum(costs) + tileset_cost)

    def paint(self, frame: Frame, canvas: Pixels) -> None:
        """Draw a frame onto a clear canvas."""
        whole, placed = Box(0, 0, canvas.shape[1], len(canvas)), []
        for cel in frame.cels.values():
            box = Box(cel.x, cel.y, cel.content.width, cel.content.height).overlap(whole)
            if box.width and box.height:
                placed.append((cel, box))
        self._paint_stack(frame, placed, 0, canvas, whole)

    def _paint_stack(self, frame: Frame, cels: _Placed, level: int, target: Pixels, area: Box) -> None:
        """Draws the cels of one stack, which is `level` groups deep, onto pixels that cover `area`."""
        stack: dict[Layer, _Placed] = defaultdict(list)
        for cel, box in cels:
            is_grouped = self._document.composes_groups and len(cel.layer.groups) > level
            stack[cel.layer.groups[level] if is_grouped else cel.layer].append((cel, box))

        def order(layer: Layer) -> tuple[int, int]:
            cel, _ = stack[layer][0]
            z_index = cel.z_index if cel.layer is layer else 0
            return layer.place + z_index, z_index

        for layer in sorted(stack, key=order):
            cel, box = stack[layer][0]
            if cel.layer is layer:
                pixels, opacity = self._pixels_of(cel, box, frame.palette), times(cel.opacity, layer.opacity)
            else:
                box = reduce(Box.union, (box for _, box in stack[layer]))
                self._spend(box.height * box.width)
                pixels, opacity = np.zeros((box.height, box.width, 4), np.uint8), layer.opacity
                self._paint_stack(frame, stack[layer], level + 1, pixels, box)
            if layer.blend_mode and opacity and pixels[..., 3].any():
                mode = dict(enumerate(BLEND_MODES)).get(layer.blend_mode, f"number {layer.blend_mode}")
                raise UnreadableError(
                    f"the layer {layer.name!r} has the blend mode {mode}, and only Normal can be drawn; "
                    "merge it down, hide it, or export a sprite sheet"
                )
            blend(target[box.moved(-area.left, -area.top).slices], pixels, opacity)

    def _pixels_of(self, cel: Cel, box: Box, palette: NDArray[np.uint8] | None) -> Pixels:
        """The part of a cel that is in `box`, as RGBA."""
        stored = cel.content.decode()[box.moved(-cel.x, -cel.y).slices]
        if self._document.depth == RGBA:
            return np.ascontiguousarray(stored)
        if self._document.depth == GRAY:
            return stored.take((0, 0, 0, 1), axis=-1)
        if palette is None:
            raise damaged("it is indexed, but has no palette")
        colors = palette.copy()
        if not cel.layer.is_background:
            colors[self._document.clear_index] = 0
        return np.ascontiguousarray(colors[stored[..., 0]])

    def _spend(self, pixels: int) -> None:
        self._work += pixels
        if self._work > MAX_WORK:
            raise UnreadableError(f"its visible layers may hold {MAX_WORK:,} pixels over all frames")
