"""The content of an `.aseprite` file's cels: images, and maps of tiles. It stays compressed until it is drawn."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.sheets.ase_bytes import Cursor, UnreadableError, damaged, inflated


@dataclass(frozen=True, eq=False)
class Bitmap:
    """Pixels as the file stores them: RGBA in 4 bytes each, gray and alpha in 2, or a palette index in 1."""

    width: int
    height: int
    depth: int
    """Bytes a pixel."""
    data: memoryview
    is_compressed: bool = True

    @property
    def work(self) -> int:
        """What decoding it costs, in pixels. A stream that is padded costs as much as the pixels that it could hold."""
        return max(self.width * self.height, len(self.data) // 4)

    def decode(self) -> NDArray[np.uint8]:
        """Its bytes, indexed [row, column, byte of the pixel]."""
        size = self.width * self.height * self.depth
        content = inflated(self.data, size) if self.is_compressed else Cursor(self.data).take(size)
        return np.frombuffer(content, np.uint8).reshape(self.height, self.width, self.depth)


@dataclass(frozen=True, eq=False)
class Tileset:
    """Tiles of one size in pixels, stored one below another."""

    width: int
    height: int
    strip: Bitmap

    @classmethod
    def read(cls, chunk: Cursor, depth: int) -> tuple[int, Self | None]:
        """A tileset chunk's id and its tiles, which are `None` if they are kept in another file or in a beta's form."""
        number, flags, count, width, height = chunk.fields("IIIHH16x")
        chunk.text()
        is_linked, has_tiles, is_first_tile_empty = flags & 1, flags & 2, flags & 4
        if not (has_tiles and is_first_tile_empty):
            return number, None
        if not (count and width and height):
            raise damaged("a tileset has no size")
        (length,) = chunk.fields("8xI" if is_linked else "I")
        return number, cls(width, height, Bitmap(width, height * count, depth, chunk.take(length)))

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """Their bytes, indexed [tile, row, column, byte of the pixel]."""
        return self.strip.decode().reshape(-1, self.height, self.width, self.strip.depth)


@dataclass(frozen=True, eq=False)
class Tilemap:
    """A grid of tiles, each of which may be flipped."""

    grid: Bitmap
    """Four bytes a tile."""
    masks: tuple[int, ...]
    """The bits of a tile's number, and of its horizontal, vertical and diagonal flips."""
    tileset: Tileset
    clear: int
    """The value of every byte of a clear pixel."""

    @classmethod
    def read(cls, chunk: Cursor, tileset: Tileset, clear: int) -> Self:
        """The rest of a cel chunk that holds a tilemap."""
        columns, rows, bits, *masks = chunk.fields("HHH4I10x")
        if bits != 32:
            raise UnreadableError(f"it has a tilemap of {bits} bits a tile, and only 32 can be read")
        return cls(Bitmap(columns, rows, 4, chunk.rest), tuple(masks), tileset, clear)

    @property
    def width(self) -> int:
        """Its width in pixels."""
        return self.grid.width * self.tileset.width

    @property
    def height(self) -> int:
        """Its height in pixels."""
        return self.grid.height * self.tileset.height

    @property
    def work(self) -> int:
        """What decoding it costs, in pixels."""
        return max(self.width * self.height, self.grid.work)

    def decode(self) -> NDArray[np.uint8]:
        """The bytes of the image that its tiles make, as `Bitmap.decode` gives them."""
        entries, tiles = self.grid.decode().view("<u4")[..., 0], self.tileset.tiles
        numbers = entries & self.masks[0]
        flips_x, flips_y, flips_diagonally = (entries & mask != 0 for mask in self.masks[1:])
        cells: NDArray[np.uint8] = tiles.take(numbers, axis=0, mode="clip")
        cells[(numbers == 0) | (numbers >= len(tiles))] = self.clear
        if flips_diagonally.any():
            if self.tileset.width != self.tileset.height:
                raise UnreadableError("it has a diagonal flip of a tile that is not square, which cannot be drawn")
            cells[flips_diagonally] = cells[flips_diagonally].swapaxes(1, 2)
        cells[flips_x] = cells[flips_x][:, :, ::-1]
        cells[flips_y] = cells[flips_y][:, ::-1]
        return cells.swapaxes(1, 2).reshape(self.height, self.width, tiles.shape[-1])
