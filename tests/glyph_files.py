"""Fonts and autotile sheets for tests."""

import json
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


WANG_SETS = {
    "ground": {
        0: [0, 1, 0, 1, 0, 1, 0, 1], 1: [0, 1, 0, 1, 0, 1, 0, 1], 2: [0, 3, 0, 1, 0, 1, 0, 3],
        3: [0, 2, 0, 1, 0, 1, 0, 2], 4: [0, 1, 0, 2, 0, 2, 0, 2], 5: [0, 2, 0, 2, 0, 2, 0, 2],
    },
    "roads": {6: [1, 0, 0, 0, 1, 0, 0, 0], 7: [0, 0, 1, 0, 0, 0, 1, 0]},
    "pools": {8: [1] * 8, 9: [1, 1, 1, 0, 0, 0, 0, 0], 10: [1, 0, 1, 0, 0, 0, 0, 0], 99: [1, 0, 0, 0, 0, 0, 0, 0]},
}  # fmt: skip
WANG_COLORS = ("grass", "sand", "snow")


def write_tileset(folder, suffix):
    """Three Wang sets. Tile 0 is a rare twin of tile 1, and tile 99 was cropped away."""
    image = write_numbered(folder, 4, 3).path.name
    sizes = {"tilewidth": 16, "tileheight": 16, "columns": 4, "tilecount": 12, "margin": 0, "spacing": 0}
    if suffix == ".tsx":
        colors = "".join(f'<wangcolor name="{it}"/>' for it in WANG_COLORS)
        sets = "".join(
            f'<wangset name="{name}">{colors}'
            + "".join(f'<wangtile tileid="{id_}" wangid="{",".join(map(str, it))}"/>' for id_, it in tiles.items())
            + "</wangset>"
            for name, tiles in WANG_SETS.items()
        )
        stated = " ".join(f'{name}="{it}"' for name, it in sizes.items())
        art = f'<image source="{image}"/><tile id="0" probability="0.1"/>'
        text = f"<tileset {stated}>{art}<wangsets>{sets}</wangsets></tileset>"
    else:
        colors = [{"name": it} for it in WANG_COLORS]
        sets = [
            {"name": name, "colors": colors, "wangtiles": [{"tileid": id_, "wangid": it} for id_, it in tiles.items()]}
            for name, tiles in WANG_SETS.items()
        ]
        art = {"type": "tileset", "name": "land", "image": image, "tiles": [{"id": 0, "probability": 0.1}]}
        text = json.dumps(sizes | art | {"wangsets": sets})
    (path := folder / f"land{suffix}").write_text(text)
    return path
