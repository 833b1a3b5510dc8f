"""Short text in the built-in pixel font, white with a dark outline."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError
from rampfire.systems.images.art import built_in_art
from rampfire.systems.images.picture import Picture

CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-!?%. "
"""In the order of the font's frames."""


def picture_of(text: str) -> Picture:
    if unknown := sorted(set(text.upper()) - set(CHARACTERS)):
        raise RampfireError(f"{text!r} holds {unknown[0]!r}, but rising text may only use {CHARACTERS!r}")
    ink = np.pad(np.hstack([_glyph(character) for character in text.upper() or " "])[:, :-1], 2)
    outlined = np.lib.stride_tricks.sliding_window_view(ink, (3, 3)).any(axis=(2, 3))
    gray = np.where(ink[1:-1, 1:-1], np.linspace(290, 190, len(ink) - 2).clip(0, 255)[:, np.newaxis], 16)
    return Picture(np.dstack([gray, gray, gray, outlined * 255]).astype(np.uint8)[np.newaxis])


@cache
def _glyph(character: str) -> NDArray[np.bool_]:
    """Cut to its width, with a clear column after it."""
    ink = built_in_art()["font"][0].pixels[CHARACTERS.index(character)][..., 3] > 0
    return np.pad(ink[:, : np.flatnonzero(ink.any(axis=0)).max(initial=0) + 1], ((0, 0), (0, 1)))
