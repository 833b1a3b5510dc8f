"""Text as textures, a texel to a dot."""

from functools import lru_cache

import arcade
import numpy as np
from numpy.typing import NDArray

from rampfire.game.ui.pictures import shade_of, texture_of
from rampfire.systems.assets import ink_of

LINE_DOTS = 11
DARK = (7, 6, 15, 255)
HEADING_LEVELS = (15, 15, 14, 14, 13, 13, 12, 12, 9, 9, 10, 10, 11, 11, 11, 9, 9, 9)
"""Of gold, for each row of a heading from the top, as in the logo."""
Mask = NDArray[np.bool_]


@lru_cache(1024)
def text_texture(text: str, is_outlined: bool = False) -> arcade.Texture:
    """White on a dark shadow or outline, so that a sprite's color tints the letters alone. They begin a dot in."""
    ink = _padded(ink_of(text), 2, 1)
    pixels = np.zeros((*ink.shape, 4), np.uint8)
    pixels[_grown(ink) if is_outlined else np.roll(ink, (1, 1), (0, 1))], pixels[ink] = DARK, 255
    return texture_of(pixels)


@lru_cache(32)
def heading_texture(text: str) -> arcade.Texture:
    """Letters of twice the height, whose slopes are filled in so that their pixels are no larger than any other."""
    small = _padded(ink_of(text), 1, 1)
    ink = small.repeat(2, 0).repeat(2, 1)
    for row, column in np.ndindex(2, 2):
        ink[row::2, column::2] |= np.roll(small, 1 - 2 * row, 0) & np.roll(small, 1 - 2 * column, 1)
    golds = np.array([(*shade_of("ui_gold", level), 255) for level in (0, 0, *HEADING_LEVELS, 0, 0)], np.uint8)
    pixels, side = np.zeros((*ink.shape, 4), np.uint8), np.roll(ink, 1, 0)
    pixels[_grown(ink | side)], pixels[side] = DARK, (*shade_of("ui_gold", 3), 255)
    return texture_of(np.where(ink[..., np.newaxis], golds[:, np.newaxis], pixels))


@lru_cache(4096)
def text_width(text: str) -> int:
    # Letters that take no marks have widths of their own, which saves drawing each beginning of a line to wrap it.
    if len(text) > 1 and text.isascii():
        return sum(map(text_width, text))
    return int(ink_of(text).shape[1]) if text else 0


def shortened(text: str, width: int) -> str:
    """The text, with a full stop in place of what does not fit in `width` dots."""
    ends = (f"{text[:length].rstrip()}." for length in range(len(text) - 1, 0, -1))
    return text if text_width(text) <= width else next((it for it in ends if text_width(it) <= width), "")


@lru_cache(256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """A word that is too long for a line, such as a path, is cut."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(lines[-1]) + text_width(f" {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines += [""] * bool(lines[-1])
        for character in [word] if text_width(word) <= width else word:
            if text_width(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return tuple(lines)


def _padded(ink: Mask, top: int, left: int) -> Mask:
    """The ink with clear rows above it, clear columns to its left, and one clear row below."""
    padded = np.zeros((ink.shape[0] + top + 1, ink.shape[1] + left), bool)
    padded[top:-1, left:] = ink
    return padded


def _grown(ink: Mask) -> Mask:
    wide = ink | np.roll(ink, 1, 1) | np.roll(ink, -1, 1)
    return wide | np.roll(wide, 1, 0) | np.roll(wide, -1, 0)
