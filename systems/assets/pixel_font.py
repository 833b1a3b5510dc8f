"""The built-in pixel font: its letters, and the marks that are set above and below them."""

import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.files import built_in_table

GLYPH_PX = 9
"""The height of a line: a capital, and the two rows below the baseline."""
CAPITAL_PX, SMALL_PX = 7, 5
_DOTLESS = {"i": "\u0131", "j": "\u0237"}

Ink = NDArray[np.bool_]
"""True on the ink, indexed [row from the top, column]."""


def letters_of(text: str) -> list[str]:
    """The letters of a text, each with its marks, and the same whether those came composed or apart."""
    if text.isascii():
        return list(text)
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        letters.append(letters.pop() + character if letters and unicodedata.combining(character) else character)
    return letters


@lru_cache(2048)
def glyph_of(letter: str, *, fits_line: bool = False) -> Ink:
    """One letter with its marks, or a box if the font lacks it. It is 9 pixels high, or more with a mark on top.

    With `fits_line` it is always 9: a mark then touches its letter, and a capital stoops under it.
    """
    font = built_in_table("font.toml")
    base, marks = _parts_of(letter)
    above, below = ([font[side][it] for it in marks if it in font[side]] for side in ("above", "below"))
    if base not in font["glyphs"] or len(above) + len(below) < len(marks) or len(above) > 2:
        return glyph_of("\ufffd")
    glyph = _drawing(font["glyphs"][_DOTLESS.get(base, base) if above else base])
    glyph = np.pad(glyph, ((0, GLYPH_PX - len(glyph)), (0, 0)))
    for drawings in below:
        glyph, mark = _centered(glyph, drawings)
        glyph[CAPITAL_PX:] |= mark
    for drawings in above:
        glyph, mark = _centered(glyph, drawings)
        glyph = glyph[glyph.any(axis=1).argmax() :]
        glyph = _stooped(glyph, mark) if fits_line else np.vstack([mark, np.zeros_like(mark[:1]), glyph])
    glyph = np.pad(glyph, ((max(GLYPH_PX - len(glyph), 0), 0), (0, 0)))
    # A mark that is wider than its letter may leave clear columns.
    columns = np.flatnonzero(glyph.any(axis=0))
    return glyph[:, columns[0] : columns[-1] + 1] if marks and len(columns) else glyph


def _parts_of(letter: str) -> tuple[str, str]:
    """The character that is drawn for a letter, and the marks that are then added."""
    font = built_in_table("font.toml")
    first = letter[0]
    spelled = first if first in font["glyphs"] else font["same"].get(first) or unicodedata.normalize("NFD", first)
    return font["same"].get(spelled[0], spelled[0]), spelled[1:] + letter[1:]


def _drawing(rows: str) -> Ink:
    return np.asarray(np.array(list(map(list, rows.split()))) == "#")


def _centered(glyph: Ink, drawings: list[str]) -> tuple[Ink, Ink]:
    """A letter and the drawing of a mark that suits it, both as wide as the wider."""
    mark = _drawing(drawings[glyph.shape[1] % 2])
    spare = (mark.shape[1] - glyph.shape[1]) // 2
    return np.pad(glyph, ((0, 0), (max(spare, 0),) * 2)), np.pad(mark, ((0, 0), (max(-spare, 0),) * 2))


def _stooped(glyph: Ink, mark: Ink) -> Ink:
    """A mark on a letter, within one line. The letter gives up the rows that are most like their neighbors."""
    while len(glyph) > GLYPH_PX - CAPITAL_PX + SMALL_PX:
        changes = (glyph[1:-2] != glyph[:-3]).sum(axis=1)
        # Of rows that repeat the one above, one that the next row repeats too is missed least.
        glyph = np.delete(glyph, 1 + np.argmin(8 * changes[:-1] + changes[1:]), axis=0)
    room = np.zeros((GLYPH_PX - len(glyph), glyph.shape[1]), bool)
    # Two thirds of a ring would read as part of the letter, so only its top is kept.
    mark = mark if len(mark) <= len(room) else mark[:1]
    room[: len(mark)] = mark
    return np.vstack([room, glyph])
