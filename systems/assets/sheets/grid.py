"""Cuts an image into a grid."""

import warnings
from itertools import product
from pathlib import Path

import numpy as np

from rampfire.components import Color, RampfireError, Sheet
from rampfire.components.color import to_rgba
from rampfire.systems.assets.image_files import ASE_SUFFIXES, MAX_FRAMES, read_picture
from rampfire.systems.assets.picture import Picture, Pixels
from rampfire.systems.assets.sheets.ase_file import read_ase_picture
from rampfire.systems.assets.sheets.frames import Frames


def read_grid(sheet: Sheet, columns: int = 0) -> Frames:
    """Reads a sheet's cells, numbered row by row. Given `columns`, a row has that many numbers, whatever its width."""
    path = Path(sheet.path)
    picture = read_ase_picture(path) if path.suffix.lower() in ASE_SUFFIXES else read_picture(path)
    keyed = without_color(picture.frames, sheet.color_key)
    if not isinstance(sheet.frame_size, tuple):
        return Frames.of(str(path), Picture(keyed, picture.timing), files=(path,))

    # Spare pixels at the right and bottom are left out, as Tiled does.
    width, height = sheet.frame_size
    lefts = range(sheet.margin, picture.width - width + 1, width + sheet.spacing)
    tops = range(sheet.margin, picture.height - height + 1, height + sheet.spacing)
    if not 0 < len(lefts) * len(tops) <= MAX_FRAMES:
        raise RampfireError(
            f"{path} is {picture.width}x{picture.height}, which makes {len(lefts) * len(tops):,} frames of "
            f"{width}x{height}; a sheet has from 1 to {MAX_FRAMES:,}"
        )
    if not sheet.ignore_leftovers:
        # A margin or a gap may follow the last frame too.
        border = max(sheet.margin, sheet.spacing)
        right, bottom = lefts[-1] + width, tops[-1] + height
        for side, rest in (("right", keyed[0, :, right + border :]), ("bottom", keyed[0, bottom + border :])):
            if _has_drawing(rest):
                warnings.warn(
                    f"{path} is {picture.width}x{picture.height}, so frames of {width}x{height} leave out drawn pixels "
                    f"at its {side}; check the Sheet's frame size, or give it ignore_leftovers=True",
                    stacklevel=2,
                )
    columns = columns or len(lefts)
    cells = {
        row * columns + column: keyed[0, top : top + height, left : left + width]
        for (row, top), (column, left) in product(enumerate(tops), enumerate(lefts[:columns]))
    }
    return Frames(str(path), cells, files=(path,))


def without_color(pixels: Pixels, color_key: Color | None) -> Pixels:
    """The pixels with those of one color made clear."""
    if color_key is None:
        return pixels
    # Cleared to black, so that the key cannot tint an edge when it is filtered.
    keyed = pixels.copy()
    keyed[(pixels[..., :3] == np.array(to_rgba(color_key)[:3], np.uint8)).all(axis=-1)] = 0
    return keyed


def _has_drawing(pixels: Pixels) -> bool:
    """Is there more here than clear pixels, or one plain color of background?"""
    return bool(pixels[..., 3].any() and (pixels != pixels[0, 0]).any())
