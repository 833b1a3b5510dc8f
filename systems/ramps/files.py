"""Reads ramps from any file that holds colors."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from rampfire.components import Ramp, RampfireError
from rampfire.components.ramp import LEVELS
from rampfire.systems.assets.image_files import read_note, read_picture
from rampfire.systems.assets.picture import Pixels, luma
from rampfire.systems.ramps import palettes
from rampfire.systems.ramps.atlas import NOTE_KEY, read_atlas
from rampfire.systems.ramps.gradients import read_gimp_gradient

_PALETTE_READERS: dict[str, Callable[[Path], palettes.Colors]] = {
    ".gpl": palettes.read_gimp_palette,
    ".pal": palettes.read_jasc_palette,
    ".txt": palettes.read_paint_net_palette,
    ".hex": palettes.read_lospec_palette,
}


def read_ramps(
    path: str | os.PathLike[str],
    *,
    smooth: bool = False,
    sort: bool = False,
    report: Callable[[str], object] = lambda _: None,
) -> dict[str, Ramp]:
    """Read the ramps in a gradient, palette or atlas file, by name.

    A palette's colors become equal bands in the file's order, unless `smooth` blends them or `sort` orders them by
    luma. `report` hears of any colors that did not fit.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix == ".ggr":
        return {path.stem: read_gimp_gradient(path)}
    if suffix == ".png" and read_note(path, NOTE_KEY) is not None:
        return read_atlas(path)
    if suffix == ".png":
        strips: list[ArrayLike] = [*_strips(path)]
    elif suffix in _PALETTE_READERS:
        strips = [_PALETTE_READERS[suffix](path)]
    else:
        raise RampfireError(f"{path}: a ramp's file ends in .ggr, {', '.join(_PALETTE_READERS)} or .png")

    colors = np.array(strips, np.uint8)
    if colors.size == 0:
        raise RampfireError(f"{path} holds no colors")
    if colors.shape[1] > LEVELS:
        report(f"{path} has {colors.shape[1]} colors and a ramp {LEVELS}, so it was sampled evenly.")
    names = [path.stem] if len(colors) == 1 else [f"{path.stem}-{row}" for row in range(len(colors))]
    return {name: _ramp(strip, smooth, sort) for name, strip in zip(names, colors, strict=True)}


def _strips(path: Path) -> Pixels:
    """Rows of colors. A single strip may stand upright, and may be enlarged so that each color is a square."""
    pixels: Pixels = read_picture(path).frames[0]
    if pixels.shape[0] > pixels.shape[1] and (pixels == pixels[:, :1]).all():
        pixels = pixels.swapaxes(0, 1)
    if not (pixels == pixels[:1]).all():
        if pixels.shape[1] != LEVELS:
            raise RampfireError(f"{path} is neither a strip (one line of colors) nor an atlas ({LEVELS} pixels wide)")
        return pixels
    thickness, strip = len(pixels), pixels[:1]
    squares = strip[:, ::thickness]
    return squares if np.array_equal(squares.repeat(thickness, axis=1), strip) else strip


def _ramp(colors: Pixels, smooth: bool, sort: bool) -> Ramp:
    if sort:
        colors = colors[np.argsort(luma(colors), kind="stable")]
    if len(colors) >= LEVELS:
        return Ramp.from_table(colors[np.rint(np.linspace(0, len(colors) - 1, LEVELS)).astype(int)])
    return Ramp.from_stops(colors.tolist(), banded=not smooth)
