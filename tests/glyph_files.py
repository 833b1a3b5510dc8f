"""Fonts and autotile sheets for tests."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import tcod.tileset
from PIL import Image

from rampfire.components import Font, Sheet

LIBERATION = Path(find_spec("arcade").origin).parent / "resources/system/fonts/ttf/Liberation"
MONO, SANS = LIBERATION / "Liberation_Mono_Regular.ttf", LIBERATION / "Liberation_Sans_Regular.ttf"
LAYOUTS = {"cp437": (16, 16, tcod.tileset.CHARMAP_CP437), "tcod": (32, 8, tcod.tileset.CHARMAP_TCOD)}
SHEET_KINDS = ("gray", "alpha", "keyed", "colored", "mixed")
KIT_FONTS = [("fonts/tcod/dejavu10x10_gs_tc.png", "tcod"), ("fonts/unscii/unscii_8x8.png", "cp437")]


def write_font(folder, kind="gray", layout="cp437", cell=(6, 8)):
    """A sheet of noise, with a blank first cell and two rows of pixels to spare."""
    (columns, rows, _), (width, height), random = LAYOUTS[layout], cell, np.random.default_rng(0)
    pixels = random.integers(0, 256, (rows * height + 2, columns * width, 4), np.uint8)
    if kind in ("gray", "mixed"):
        gray = pixels[: 3 * height if kind == "mixed" else None]
        gray[..., :3] = gray[..., :1]
    if kind != "alpha":
        pixels[..., 3] = 255
    blank = {"alpha": (0, 0, 0, 0), "keyed": (255, 0, 255, 255)}.get(kind, (0, 0, 0, 255))
    pixels[random.random(pixels.shape[:2]) < 0.3] = pixels[:height, :width] = blank
    Image.fromarray(pixels).save(path := folder / f"{kind}-{layout}.png")
    return Font(path, layout=layout)


def tileset_of(font):
    return tcod.tileset.load_tilesheet(font.path, *LAYOUTS[font.layout])


def write_numbered(folder, columns, rows, side=16, **options):
    """A sheet in which each frame's red is its number."""
    step = side + options.get("spacing", 0)
    pixels = np.full((rows * step, columns * step, 4), 255, np.uint8)
    pixels[..., 0] = np.arange(rows * columns).reshape(rows, columns).repeat(step, 0).repeat(step, 1)
    Image.fromarray(pixels).save(path := folder / f"{columns}x{rows}.png")
    return Sheet(path, side, **options)
