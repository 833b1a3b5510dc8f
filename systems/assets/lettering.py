"""Lines of text as pixels, in the built-in pixel font or in any `Font`."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.systems.assets.fonts import FontFrames, Glyphs
from rampfire.systems.assets.picture import Box, Picture, Pixels
from rampfire.systems.assets.pixel_font import GLYPH_PX, glyph_of, letters_of
from rampfire.systems.assets.sheets import Frames
from rampfire.systems.assets.truetype import Coverage, TrueType

OUTLINE_GRAY = 16
LINE_PX_PER_OUTLINE_PX = 20


def ink_of(text: str) -> NDArray[np.bool_]:
    """Draw a line of text in the built-in font, as an array of bools that is 9 pixels high.

    It is true on the ink, and indexed [row from the top, column]. A character that the font lacks is a box.
    """
    gap = np.zeros((GLYPH_PX, 1), bool)
    return np.hstack([part for it in letters_of(text or " ") for part in (glyph_of(it, fits_line=True), gap)])


def picture_of(text: str, font: Frames | None = None) -> Picture:
    """A line of text as a picture: white, with a dark outline. `font` is what `Images.frames` gives for a `Font`.

    In the built-in font it is 11 pixels high, or more where an accent needs room.
    """
    if font is None:
        return _built_in_picture(letters_of(text or " "))
    if not isinstance(font, FontFrames):
        raise RampfireError(f"{font.name} is not a Font")
    text = "".join(" " if unicodedata.category(it) in ("Cc", "Cs") else it for it in unicodedata.normalize("NFC", text))
    source = font.pixels.source
    ink = source.line_of(text) if isinstance(source, TrueType) else _sheet_line(text or " ", font.pixels)
    line_px = len(font.pixels[ord(" ")])
    return Picture(_outlined(ink, line_px, max(round(line_px / LINE_PX_PER_OUTLINE_PX), 1))[np.newaxis])


def _built_in_picture(letters: Sequence[str]) -> Picture:
    """A line in the built-in font. Each letter is outlined only once, and neighbors share a column of outline."""
    glyphs, left = [_built_in_texels(it) for it in letters], 0
    texels = np.zeros((max(map(len, glyphs)), sum(it.shape[1] - 1 for it in glyphs) + 1), np.uint32)
    for glyph in glyphs:
        texels[-len(glyph) :, left : (left := left + glyph.shape[1] - 1) + 1] |= glyph
    return Picture(texels.view(np.uint8).reshape(1, len(texels), -1, 4))


@lru_cache(1024)
def _built_in_texels(letter: str) -> NDArray[np.uint32]:
    return _outlined(glyph_of(letter) * np.uint8(255), GLYPH_PX, 1).view(np.uint32)[..., 0]


def _sheet_line(text: str, glyphs: Glyphs) -> Coverage:
    """A sheet's glyphs without their clear sides, a pixel apart. One that it lacks loses its marks, or is a box."""
    height, width = glyphs[ord(" ")].shape[:2]
    gap, space = np.zeros((height, 1), np.uint8), np.zeros((height, max(width // 3, 1)), np.uint8)
    missing = np.zeros((height, max(width // 2, 3)), np.uint8)
    missing[1:-1], missing[2:-2, 1:-1] = 255, 0
    parts = []
    for letter in letters_of(text):
        inks = (_brightness(glyphs[ord(it)]) for it in (letter[0], unicodedata.normalize("NFD", letter)[0]))
        # The faint fringe of a smooth glyph takes no room of its own.
        trimmed = (ink[:, box.left : box.right] for ink in inks if (box := Box.around(ink > ink.max() // 8)))
        parts += [space if letter.isspace() else next(trimmed, missing), gap]
    return np.hstack(parts[:-1])


def _brightness(glyph: Pixels) -> Coverage:
    """A glyph's ink. The black in one that has colors, or a shadow of its own, is no part of that."""
    return np.asarray(glyph[..., :3].max(axis=-1).astype(np.uint16) * glyph[..., 3] // 255, np.uint8)


def _outlined(ink: Coverage, line_px: int, outline_px: int) -> Pixels:
    """Ink in white, a little grayer toward the foot of its line, on a dark outline."""
    padded, side = np.pad(ink, 2 * outline_px), 2 * outline_px + 1
    spread = np.lib.stride_tricks.sliding_window_view(padded, side, axis=0).max(axis=-1)
    spread = np.lib.stride_tricks.sliding_window_view(spread, side, axis=1).max(axis=-1)
    # A thin, smooth stroke covers no pixel wholly, yet needs a solid outline.
    alpha = np.minimum(spread * 2.0, 255)
    share = np.minimum(np.pad(ink, outline_px) * 1.25, alpha) / np.maximum(alpha, 1)
    rows_from_foot = np.arange(len(share))[::-1, np.newaxis]
    white = np.minimum(185 + 115 * rows_from_foot / (line_px + 2 * outline_px - 1), 255)
    gray = OUTLINE_GRAY + (white - OUTLINE_GRAY) * share
    return np.dstack([gray, gray, gray, alpha]).astype(np.uint8)
