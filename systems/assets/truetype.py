"""Draws the glyphs of a TrueType or OpenType file: each in a cell of one size, or as a line of text."""

import io
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from rampfire.components import RampfireError
from rampfire.components.font import MAX_SIZE_PX
from rampfire.systems.assets.files import read_bytes
from rampfire.systems.assets.picture import Box, check_size

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
MAX_FILE_BYTES = 128 << 20
LINES, BLOCKS = range(0x2500, 0x2580), range(0x2580, 0x25A0)
"""The code points of the characters that must meet their neighbors."""
_NO_CHARACTER = "\U0010ffff"

Coverage = NDArray[np.uint8]
"""How much of each pixel is ink, from 0 to 255, indexed [row from the top, column]."""


class TrueType:
    """A font file at one size. Its cell is as high as a line, and as wide as an "M" with the space beside it."""

    def __init__(self, path: Path, size_px: int) -> None:
        self._path, self._size_px, self._file = path, size_px, read_bytes(path, MAX_FILE_BYTES)
        self.nbytes = len(self._file)
        with self._reading():
            # The basic layout is the one that every build of Pillow has, so a cell is the same size everywhere.
            self._face = self._open(size_px, ImageFont.Layout.BASIC)
            self._ascent_px, descent_px = self._face.getmetrics()
            self.cell_px = round(self._face.getlength("M")), self._ascent_px + descent_px
            check_size(f"{path}: its cell", *self.cell_px)
            self._stand_in = self._ink(self._face, _NO_CHARACTER)

    def cell_of(self, code: int) -> Coverage | None:
        """One character in its cell, or `None` if it has no ink or the font lacks it."""
        if not 0 <= code <= sys.maxunicode or unicodedata.category(character := chr(code)) in ("Cc", "Cs"):
            return None
        with self._reading():
            ink, box = self._ink(self._face, character)
            # FreeType does not say what a font lacks, but draws the same stand-in for all of it.
            if not ink.any() or (box == self._stand_in[1] and np.array_equal(ink, self._stand_in[0])):
                return None
            if (code in LINES or code in BLOCKS) and (whole := self._wholes[code in BLOCKS]):
                return _resized(self._drawn(self._large_face, character, whole), *self.cell_px)
            margin_px = round((self.cell_px[0] - self._face.getlength(character)) / 2)
        return self._fitted(ink, box.moved(margin_px, self._ascent_px))

    def line_of(self, text: str) -> Coverage:
        """A line of text, with the font's own widths and kerning. It is at least as high as a cell."""
        with self._reading():
            face = self._text_face
            line = Box(0, -self._ascent_px, max(round(face.getlength(text)), 1), self.cell_px[1])
            return self._drawn(face, text, line.union(_bounds(face, text)))

    @cached_property
    def _text_face(self) -> ImageFont.FreeTypeFont:
        """Where Pillow has Raqm, this one joins Arabic letters and runs from right to left."""
        return self._open(self._size_px, None)

    @cached_property
    def _large_face(self) -> ImageFont.FreeTypeFont:
        return self._open(MAX_SIZE_PX, ImageFont.Layout.BASIC)

    @cached_property
    def _wholes(self) -> list[Box | None]:
        """What the font's crossed lines and its full block take up, in the large face, less their soft last pixel.

        Neither is a whole number of pixels at a small size, nor always a line high, so each is stretched to the cell.
        """
        face, boxes = self._large_face, list[Box | None]()
        for character in "┼█":
            ink, box = self._ink(face, character)
            is_there = min(ink.shape) > 2 and not np.array_equal(ink, self._ink(face, _NO_CHARACTER)[0])
            boxes.append(box.grown(-1) if is_there else None)
        return boxes

    def _fitted(self, ink: Coverage, box: Box) -> Coverage:
        """Ink at a place in the cell. What sticks out is moved in, and squeezed if it is larger than the cell."""
        width, height = self.cell_px
        ink = _resized(ink, min(box.width, width), min(box.height, height))
        left, top = min(max(box.left, 0), width - ink.shape[1]), min(max(box.top, 0), height - len(ink))
        return np.pad(ink, ((top, height - top - len(ink)), (left, width - left - ink.shape[1])))

    def _ink(self, face: ImageFont.FreeTypeFont, character: str) -> tuple[Coverage, Box]:
        """A character with nothing clear round it, and its place from the start of the baseline."""
        drawn = self._drawn(face, character, bounds := _bounds(face, character))
        box = Box.around(drawn) or Box(0, 0, 1, 1)
        return drawn[box.slices], box.moved(bounds.left, bounds.top)

    def _drawn(self, face: ImageFont.FreeTypeFont, text: str, box: Box) -> Coverage:
        check_size(f"{self._path}: {text!r}", box.width, box.height)
        image = Image.new("L", (box.width, box.height))
        ImageDraw.Draw(image).text((-box.left, -box.top), text, 255, face, anchor="ls")
        return np.asarray(image)

    def _open(self, size_px: int, layout: ImageFont.Layout | None) -> ImageFont.FreeTypeFont:
        # From bytes, since Pillow would answer a bad path with any system font of the same name.
        return ImageFont.truetype(io.BytesIO(self._file), size_px, layout_engine=layout)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except RampfireError:
            raise
        except (OSError, ValueError, Image.DecompressionBombError) as error:
            raise RampfireError(f"{self._path}: cannot read it as a TrueType or OpenType font: {error}") from None


def _bounds(face: ImageFont.FreeTypeFont, text: str) -> Box:
    left, top, right, bottom = map(int, face.getbbox(text, anchor="ls"))
    return Box(left, top, max(right - left, 1), max(bottom - top, 1))


def _resized(ink: Coverage, width: int, height: int) -> Coverage:
    # A box filter leaves whole pixels out of a slight squeeze, but keeps lines sharpest in a great one.
    is_slight = ink.shape[1] < 4 * width
    method = Image.Resampling.HAMMING if is_slight else Image.Resampling.BOX
    return np.asarray(Image.fromarray(ink).resize((width, height), method))
