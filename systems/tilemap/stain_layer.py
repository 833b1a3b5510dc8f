"""The stains on a map, as one more of its layers."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.systems.assets import Picture
from rampfire.systems.assets.picture import Box, Pixels
from rampfire.systems.plan import TileRect
from rampfire.systems.plan.ground import CELL_MARGIN, STAMP, Cells
from rampfire.systems.tilemap.fog import Fog, Mask
from rampfire.systems.tilemap.layer import KEPT_VIEWS, Layer
from rampfire.systems.tilemap.palette import NO_ROW, Loaded, TileRows
from rampfire.systems.tilemap.rects import grown

CHUNK_TILES = 4
MOST_CHUNK_PX = 1024
Chunk = tuple[int, int]


class StainLayer(Layer):
    """Stains are painted into one picture for each chunk of tiles, so the cost is the view's and not their number's.

    Its arrays have their lowest row first. A chunk has a second picture while it holds marks that are yet to be seen.
    """

    passes = ("stains",)

    def __init__(self, rows: TileRows, tile_size: tuple[float, float]) -> None:
        self._tile_rows, self._tile_size, self.sizes = rows, tile_size, set()
        self.density = (16, 16)
        """Its pixels across and up a cell, which stay as they are while it has any stains."""
        self._painted: dict[Chunk, Pixels] = {}
        self._unseen: dict[Chunk, tuple[Pixels, Mask]] = {}
        """What shows of a chunk in place of that, and the tiles on which they differ."""
        self._rows: dict[Chunk, int] = {}
        self._recent: dict[tuple[int, ...], Cells] = {}

    def __bool__(self) -> bool:
        return bool(self._painted)

    def paint(self, pixels: Pixels, left: int, bottom: int, fog: Fog) -> None:
        """Lay pixels over its own from this one on."""
        (width, height), (across, up) = np.multiply(self.density, CHUNK_TILES).tolist(), self.density
        columns = range(
            max(left // width, 0),
            min((left + pixels.shape[1] - 1) // width + 1, -(-fog.visible.shape[1] // CHUNK_TILES)),
        )
        rows = range(
            max(bottom // height, 0), min((bottom + len(pixels) - 1) // height + 1, -(-len(fog.visible) // CHUNK_TILES))
        )
        for chunk in product(columns, rows):
            part = Box(chunk[0] * width - left, chunk[1] * height - bottom, width, height).cut(pixels)
            if part[..., 3].any():
                before = self._painted.get(chunk, np.zeros_like(part))
                after = np.asarray(Image.alpha_composite(Image.fromarray(before), Image.fromarray(part)))
                touched = part[..., 3].reshape(CHUNK_TILES, up, -1, across).max(axis=(1, 3)) > 0
                self._change(chunk, after, touched, fog)

    def uncover(self, mask: NDArray[Any], rect: TileRect) -> None:
        """Show the marks that were hidden on these tiles, all of which lie in a rectangle."""
        spans = [range(it.start // CHUNK_TILES, -(-it.stop // CHUNK_TILES)) for it in rect[::-1]]
        is_few = len(self._unseen) < len(spans[0]) * len(spans[1])
        for chunk in list(self._unseen) if is_few else [it for it in product(*spans) if it in self._unseen]:
            self._uncover(chunk, mask)

    def clear(self, mask: Mask | None = None, fog: Fog | None = None) -> None:
        """Take the stains off these tiles, as they come into sight; or off all, at once."""
        for chunk, before in list(self._painted.items()):
            if mask is None or fog is None:
                self._unseen.pop(chunk, None)
                del self._painted[chunk]
                self._forget(chunk)
            elif (tiles := _part(mask, chunk)).any():
                self._change(chunk, before * ~self._pixels_of(tiles), tiles, fog)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """All its pictures: those that are painted, and what shows in place of some that are yet to be seen."""
        (across, up), unseen = self.density, self._unseen.values()
        pictures = -1, up * CHUNK_TILES, across * CHUNK_TILES, 4
        return {
            "chunks": np.array([*self._painted], np.int32).reshape(-1, 2),
            "pixels": np.array([*self._painted.values()], np.uint8).reshape(pictures),
            "unseen chunks": np.array([*self._unseen], np.int32).reshape(-1, 2),
            "unseen pixels": np.array([shown for shown, _ in unseen], np.uint8).reshape(pictures),
            "unseen tiles": np.array([tiles for _, tiles in unseen], bool).reshape(-1, CHUNK_TILES, CHUNK_TILES),
        }

    def from_arrays(self, arrays: dict[str, NDArray[Any]], fog: Fog) -> None:
        """Take the pictures that `to_arrays` gave, in place of its own."""
        self.clear()
        _, height, width, _ = arrays["pixels"].shape
        self.density = width // CHUNK_TILES, height // CHUNK_TILES
        self._painted = dict(zip(_chunks_in(arrays["chunks"]), arrays["pixels"], strict=True))
        unseen = zip(arrays["unseen pixels"], arrays["unseen tiles"], strict=True)
        self._unseen = dict(zip(_chunks_in(arrays["unseen chunks"]), unseen, strict=True))
        self._recent.clear()
        self.uncover(fog.visible, fog.view_rect)

    def cells(self, rect: TileRect, now: float) -> Cells:
        """No cells, and a stamp for each chunk there. A chunk gets its row of the plan when it first shows."""
        if (key := (rect[0].start, rect[0].stop, rect[1].start, rect[1].stop)) not in self._recent:
            spans = [range(max(it.start, 0) // CHUNK_TILES, -(-it.stop // CHUNK_TILES)) for it in rect[::-1]]
            is_few = len(self._painted) < len(spans[0]) * len(spans[1])
            tried = sorted(self._painted) if is_few else product(*spans)
            chunks = [(x, y) for x, y in tried if (x, y) in self._painted and x in spans[0] and y in spans[1]]
            stamps, size = np.zeros(len(chunks), STAMP), np.multiply(self._tile_size, CHUNK_TILES)
            stamps["box"][:, :2], stamps["box"][:, 2:] = np.reshape(chunks, (-1, 2)) * size, size
            stamps["period"], stamps["tint"], stamps["row"] = size, 1, [self._row_of(it) for it in chunks]
            # A row that is used again must not pass for the picture that it had.
            stamps["unused"][:, 0] = self._tile_rows.plan.tiles["image"][stamps["row"].astype(np.intp)]
            if len(self._recent) >= KEPT_VIEWS:
                self._recent.clear()
            self._recent[key] = Cells(
                np.full([it.stop - it.start for it in grown(rect, CELL_MARGIN)], NO_ROW), None, stamps
            )
        return self._recent[key]

    def _change(self, chunk: Chunk, pixels: Pixels, tiles: Mask, fog: Fog) -> None:
        """Give a chunk new pixels, which differ on these tiles, and show those of them that are in sight."""
        shown, differs = self._unseen.get(chunk) or (self._painted.get(chunk, np.zeros_like(pixels)), tiles)
        self._painted[chunk], self._unseen[chunk] = pixels, (shown, tiles | differs)
        self._uncover(chunk, fog.visible)

    def _row_of(self, chunk: Chunk) -> int:
        if chunk not in self._rows:
            shown = self._unseen[chunk][0] if chunk in self._unseen else self._painted[chunk]
            self._rows[chunk] = self._tile_rows.add(Loaded(Picture(shown[np.newaxis, ::-1]), None))
        return self._rows[chunk]

    def _uncover(self, chunk: Chunk, mask: NDArray[Any]) -> None:
        shown, differs = self._unseen[chunk]
        if (found := differs & _part(mask, chunk)).any():
            if (left := differs & ~found).any():
                self._unseen[chunk] = np.where(self._pixels_of(found), self._painted[chunk], shown), left
            else:
                del self._unseen[chunk]
            self._forget(chunk)

    def _forget(self, chunk: Chunk) -> None:
        self._tile_rows.remove([self._rows.pop(chunk)] if chunk in self._rows else [])
        self._recent.clear()

    def _pixels_of(self, tiles: Mask) -> Mask:
        return tiles.repeat(self.density[1], axis=0).repeat(self.density[0], axis=1)[..., np.newaxis]


def are_sound(arrays: dict[str, NDArray[Any]], map_shape: NDArray[Any]) -> bool:
    """Could `StainLayer.to_arrays` have given these, on a map of this shape?"""
    (count, height, width, _), unseen = arrays["pixels"].shape, len(arrays["unseen chunks"])
    forms = {
        "chunks": ((count, 2), "i4"),
        "pixels": ((count, height, width, 4), "u1"),
        "unseen chunks": ((unseen, 2), "i4"),
        "unseen pixels": ((unseen, height, width, 4), "u1"),
        "unseen tiles": ((unseen, CHUNK_TILES, CHUNK_TILES), "?"),
    }
    return (
        all(arrays[name].shape == shape and arrays[name].dtype == kind for name, (shape, kind) in forms.items())
        and all(0 < side <= MOST_CHUNK_PX and side % CHUNK_TILES == 0 for side in (height, width))
        and bool(((arrays["chunks"] >= 0) & (arrays["chunks"] < map_shape[::-1] / CHUNK_TILES)).all())
        and {*_chunks_in(arrays["unseen chunks"])} <= {*_chunks_in(arrays["chunks"])}
    )


def _chunks_in(array: NDArray[Any]) -> list[Chunk]:
    return [(x, y) for x, y in array.tolist()]


def _rect_of(chunk: Chunk) -> TileRect:
    columns, rows = (slice(it * CHUNK_TILES, (it + 1) * CHUNK_TILES) for it in chunk)
    return rows, columns


def _part(mask: NDArray[Any], chunk: Chunk) -> Mask:
    """A chunk's part of a mask, which is false past the map."""
    part, found = np.zeros((CHUNK_TILES,) * 2, bool), mask[_rect_of(chunk)]
    part[: len(found), : found.shape[1]] = found
    return part
