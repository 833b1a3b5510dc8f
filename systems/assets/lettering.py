"""Text in the built-in pixel font."""

import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.files import built_in_table
from rampfire.systems.assets.picture import Picture

GLYPH_PX = 9


def ink_of(text: str) -> NDArray[np.bool_]:
    """A line of text in the built-in font, as a mask that is true on its ink, indexed [row from the top, column].

    It is 9 pixels high, with a clear column after each character. One that the font lacks shows as a box.
    """
    return np.hstack([_glyph(character) for character in text or " "])


def picture_of(text: str) -> Picture:
    """A line of text as a picture: white, with a dark outline. Neighboring characters share a column of that."""
    glyphs = [_outlined(character) for character in text or " "]
    texels, left = np.zeros((GLYPH_PX + 2, sum(it.shape[1] - 1 for it in glyphs) + 1), np.uint32), 0
    for glyph in glyphs:
        texels[:, left : (left := left + glyph.shape[1] - 1) + 1] |= glyph
    return Picture(texels.view(np.uint8).reshape(1, len(texels), -1, 4))


@lru_cache(1024)
def _outlined(character: str) -> NDArray[np.uint32]:
    ink = np.pad(_glyph(character)[:, :-1], 2)
    outlined = np.lib.stride_tricks.sliding_window_view(ink, (3, 3)).any(axis=(2, 3))
    gray = np.where(ink[1:-1, 1:-1], np.linspace(300, 185, len(ink) - 2).clip(0, 255)[:, np.newaxis], 16)
    return np.dstack([gray, gray, gray, outlined * 255]).astype(np.uint8).view(np.uint32)[..., 0]


@lru_cache(1024)
def _glyph(character: str) -> NDArray[np.bool_]:
    """One character's ink. A letter and its accents are drawn one over the other."""
    font, parts = built_in_table("font.toml"), unicodedata.normalize("NFD", character)
    drawings = [font[part].split() for part in (parts if all(part in font for part in parts) else "\ufffd")]
    glyph = np.zeros((GLYPH_PX, max(len(rows[0]) for rows in drawings) + 1), bool)
    for rows in drawings:
        glyph[: len(rows), : len(rows[0])] |= np.array(list(map(list, rows))) == "#"
    return glyph
