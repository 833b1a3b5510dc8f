"""Writes small Tiled maps, whose tiles are cut from one sheet of noise."""

import base64
import gzip
import json
import zlib

import numpy as np
from backports import zstd
from PIL import Image
from support import noise

SHEET = noise(32, 16).astype(np.uint8)
"""Four tiles by two, of 8 pixels, indexed [row from the top, column]."""
TILESET = '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="sheet.png"/>{}</tileset>'
JSON_TILESET = {"name": "t", "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}
X, Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def tile(number):
    row, column = divmod(number, 4)
    return SHEET[8 * row : 8 * row + 8, 8 * column : 8 * column + 8]


def save(path, pixels):
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(np.ascontiguousarray(pixels, np.uint8)).save(path)


def packed(gids, compression=""):
    return base64.b64encode(PACKERS[compression](np.array(gids, "<u4").tobytes())).decode()


def csv(gids):
    return "\n" + ",\n".join(",".join(map(str, row)) for row in gids) + "\n"


def layer(gids, attributes="", inside=""):
    return f'<layer {attributes}>{inside}<data encoding="csv">{csv(gids)}</data></layer>'


def chunks(*placed):
    """A layer of an infinite map, from each chunk's x, y and gids."""
    inside = (
        f'<chunk x="{x}" y="{y}" width="{len(it[0])}" height="{len(it)}">{csv(it)}</chunk>' for x, y, it in placed
    )
    return f'<layer><data encoding="csv">{"".join(inside)}</data></layer>'


def properties(**values):
    """Each is a type and a value."""
    inside = (f'<property name="{name}" type="{kind}" value="{value}"/>' for name, (kind, value) in values.items())
    return f"<properties>{''.join(inside)}</properties>"


def tmx(body, tilesets=None, **attributes):
    stated = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8} | attributes
    head = " ".join(f'{key}="{value}"' for key, value in stated.items())
    tilesets = TILESET.format("") if tilesets is None else tilesets
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {head}>\n{tilesets}\n{body}\n</map>\n'


def tmj(*layers, **fields):
    stated = {"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, **JSON_TILESET}]}
    return json.dumps({"orientation": "orthogonal", **stated, "layers": layers, **fields}, indent=1)
