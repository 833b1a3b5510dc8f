"""The palette of an indexed `.aseprite` file, which any frame may change."""

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.sheets.ase_bytes import Cursor, damaged

OLD_PALETTE, OLD_6_BIT_PALETTE, PALETTE = 0x0004, 0x0011, 0x2019
PALETTE_CHUNKS = (OLD_PALETTE, OLD_6_BIT_PALETTE, PALETTE)
SIZE = 256
"""A palette may be longer, but a pixel is one byte."""


class Palette:
    """The colors in force, as a file's chunks are read in turn."""

    def __init__(self) -> None:
        self.colors: NDArray[np.uint8] | None = None
        """RGBA by index, clear past the palette's end. A change makes a new array, so earlier frames keep theirs."""
        self._has_new_chunk = False

    def read(self, kind: int, chunk: Cursor) -> None:
        """Apply a palette chunk. An old one that follows a new one repeats it without alpha, and is passed over."""
        self._has_new_chunk |= kind == PALETTE
        if kind == PALETTE or not self._has_new_chunk:
            self.colors = np.zeros((SIZE, 4), np.uint8) if self.colors is None else self.colors.copy()
            if kind == PALETTE:
                _read_new(chunk, self.colors)
            else:
                _read_old(chunk, self.colors, is_6_bit=kind == OLD_6_BIT_PALETTE)


def _read_new(chunk: Cursor, colors: NDArray[np.uint8]) -> None:
    length, first, last = chunk.fields("III8x")
    colors[length or SIZE :] = 0
    for index in range(first, min(last + 1, SIZE)):
        flags, *colors[index] = chunk.fields("H4B")
        if flags & 1:
            chunk.text()  # the color's name


def _read_old(chunk: Cursor, colors: NDArray[np.uint8], *, is_6_bit: bool) -> None:
    end = 0
    for _ in range(*chunk.fields("H")):
        skip, count = chunk.fields("BB")
        start, end = end + skip, end + skip + (count or SIZE)
        if end > SIZE:
            raise damaged(f"its palette runs past color {SIZE - 1}")
        packet = np.frombuffer(chunk.take(3 * (end - start)), np.uint8).reshape(-1, 3)
        colors[start:end, :3] = packet << 2 | packet >> 4 if is_6_bit else packet
        colors[start:end, 3] = 255
