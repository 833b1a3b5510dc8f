"""Reads a `Font` into frames that are numbered by code point: a sheet of glyphs, or a TrueType file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

import numpy as np

from rampfire.components import Font, RampfireError
from rampfire.components.clips import FrameChoice
from rampfire.systems.assets.image_files import read_picture
from rampfire.systems.assets.picture import Pixels
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.truetype import SUFFIXES, TrueType

_CP437 = (
    "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode("ascii")
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)
_TCOD_ROWS = (
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@[\\]^_`{|}~░▒▓│─┼┤┴├┬└┌┐┘▘▝▀▖▚▐▗",
    "↑↓←→▲▼◄►↕↔☐☑○◉║═╬╣╩╠╦╚╔╗╝",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "abcdefghijklmnopqrstuvwxyz",
)
_LAYOUTS = {"cp437": (16, 16, _CP437), "tcod": (32, 8, "".join(row.ljust(32, "\0") for row in _TCOD_ROWS))}
"""A sheet's columns and rows, and its characters row by row."""
MOST_OBLONG = 3
"""No font's cells are more oblong than this, so a sheet that gives such cells has the other layout."""


class Glyphs(Mapping[int, Pixels]):
    """A font's cells by code point. Any number has one, which is clear if the font lacks that character.

    Only a sheet's own characters, or a TrueType font's ASCII, are listed: there may be tens of thousands more.
    """

    def __init__(self, source: Mapping[int, Pixels] | TrueType) -> None:
        self.source = source
        width, height = source.cell_px if isinstance(source, TrueType) else source[ord("@")].shape[1::-1]
        self._clear = np.zeros((height, width, 4), np.uint8)
        self._listed = range(32, 127) if isinstance(source, TrueType) else source.keys()

    def __getitem__(self, code: int) -> Pixels:
        if not isinstance(self.source, TrueType):
            return self.source.get(code, self._clear)
        alpha = self.source.cell_of(code)
        return self._clear if alpha is None else np.dstack([np.full_like(alpha, 255)] * 3 + [alpha])

    def __contains__(self, code: object) -> bool:
        return isinstance(code, int | np.integer)

    def __iter__(self) -> Iterator[int]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)


@dataclass(frozen=True, eq=False)
class FontFrames(Frames):
    """The glyphs of a font, all of one size. A frame's number is a code point, and its name is that character."""

    pixels: Glyphs

    @property
    def nbytes(self) -> int:
        """The memory that it takes, in bytes. A TrueType font keeps its file, and none of the glyphs that it draws."""
        source = self.pixels.source
        return source.nbytes if isinstance(source, TrueType) else sum(it.nbytes for it in source.values())

    def resolve(self, choice: FrameChoice) -> int:
        """The code point that a `frame=` stands for. By default it is that of "@"."""
        if not isinstance(choice, str):
            return ord("@") if choice is None else choice
        if len(character := choice if len(choice) == 1 else normalize("NFC", choice)) != 1:
            raise RampfireError(f"{self.name}: a font's frame is one character or its code point, not {choice!r}")
        return ord(character)


def read_font(font: Font) -> FontFrames:
    """Reads a TrueType or OpenType file, if its suffix says so, and otherwise a sheet."""
    path = Path(font.path)
    source = TrueType(path, font.size) if path.suffix.lower() in SUFFIXES else _read_sheet(path, font.layout)
    return FontFrames(str(path), Glyphs(source), files=(path,))


def _read_sheet(path: Path, layout: str) -> dict[int, Pixels]:
    """A sheet's glyphs, by the rules of tcod's `load_tilesheet`. Spare rows at the bottom are left out."""
    sheet, (columns, rows, characters) = read_picture(path).frames[0], _LAYOUTS[layout]
    height, width = len(sheet) // rows, sheet.shape[1] // columns
    if sheet.shape[1] % columns or not 0 < max(width, height) <= MOST_OBLONG * min(width, height):
        raise RampfireError(
            f"{path} is {sheet.shape[1]}x{len(sheet)}, so it is no sheet of {columns} by {rows} glyphs; "
            "layout='cp437' takes 16 columns and 16 rows, and layout='tcod' takes 32 and 8, with nothing between them"
        )
    grid = sheet[: rows * height].reshape(rows, height, columns, width, 4)
    cells = grid.swapaxes(1, 2).reshape(-1, height, width, 4).copy()
    # A first cell of one color gives the color key.
    key = cells[0, 0, 0].copy() if (cells[0] == cells[0, 0, 0]).all() else None
    # Each cell is judged alone, so a sheet may mix gray letters with colored tiles.
    are_gray = ((cells[..., :3] == cells[..., :1]).all(axis=-1) & (cells[..., 3] == 255)).all(axis=(1, 2))
    cells[are_gray, ..., 3] = cells[are_gray, ..., 0]
    cells[are_gray, ..., :3] = 255
    if key is not None:
        cells[(cells == key).all(axis=-1)] = 0
    return dict(zip(map(ord, characters), cells, strict=False))
