"""Emblems and icons: small drawings that keep their own proportions. `data/drawings` holds their shapes."""

import math
from collections.abc import Mapping
from functools import cache, reduce

import msgspec
import numpy as np

from rampfire.systems.assets.drawings import fields
from rampfire.systems.assets.drawings.canvas import WHITE, Canvas
from rampfire.systems.assets.drawings.fields import Field
from rampfire.systems.assets.drawings.grids import read_text_grid
from rampfire.systems.assets.files import built_in_table
from rampfire.systems.assets.picture import Picture, Pixels

USUAL_PX = 7
"""The height of an emblem on a figure of 16 pixels."""
LEAST_PX = 3
"""No drawing is smaller, though a speck may be all that it holds."""
LEAST_SHAPED_PX = 11
"""Under this height, pixel art comes from a hint, since a shape would be a blot."""
LEAST_OUTLINED_PX = 5
"""An icon needs `USUAL_PX` for an outline, since it must keep a glyph of 5 pixels."""
OUTLINE_SHARE, BEVEL_SHARE = 0.06, 0.06
"""Of the height."""
THROB = 0.36
"""The share of its size that an emblem that throbs loses over a whole loop. A hint loses half as much of its light."""


class Layer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Shapes that are painted as one. The head of `emblems.toml` explains each field."""

    add: list[str]
    cut: list[str] = []
    gray: float = 13
    flat: bool = False
    mirror: bool = False
    turns: int = 1


class Emblem(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A drawing as layers of shapes, with text grids for the sizes at which every pixel counts."""

    hints: str
    layers: list[Layer]
    bare: str = ""
    aspect: float = 1
    share: float = 1
    outlined: bool = True
    throbs: bool = False
    also: list[str] = []


@cache
def emblems() -> Mapping[str, Emblem]:
    """The built-in emblems and icons, by each of their names."""
    tables = (built_in_table(f"drawings/{name}.toml") for name in ("emblems", "icons"))
    found = {name: it for table in tables for name, it in msgspec.convert(table, dict[str, Emblem]).items()}
    return found | {alias: emblem for emblem in found.values() for alias in emblem.also}


def draw_emblem(name: str, width: int, height: int, is_smooth: bool) -> Picture:
    """An emblem of about this height, or less if it would be too wide. It keeps its proportions."""
    emblem = emblems()[name]
    size = max(min(height, round(width / max(emblem.aspect, 1))), 1)
    # An icon must be named at a glance, where a particle has its motion to help.
    if not name.startswith("icon_") and size > USUAL_PX:
        size = max(round(size * emblem.share), USUAL_PX)
    if is_smooth or size >= LEAST_SHAPED_PX:
        return _shaped(emblem, max(size, LEAST_PX), is_smooth)
    size = size if size > USUAL_PX else min(width, height)
    has_room = size >= (USUAL_PX if name.startswith("icon_") else LEAST_OUTLINED_PX)
    return _hinted(emblem, width, size, int(emblem.outlined and has_room))


def _hinted(emblem: Emblem, width: int, height: int, border: int) -> Picture:
    """The hint that is nearest in height, and no wider than need be, in an outline of `border` pixels."""
    hints = [_trimmed(it) for it in read_text_grid(emblem.hints)]
    if emblem.bare and not border:
        hints = [hints[0], *read_text_grid(emblem.bare)]
    fitting = [it for it in hints if it.shape[1] + 2 * border <= max(width + 1, LEAST_PX)] or hints[:1]
    # A tie goes to the taller if it has an outline and the lower if not, and then to the wider.
    hint = min(
        fitting, key=lambda it: (abs(len(it) + 2 * border - height), len(it) * (-1 if border else 1), -it.shape[1])
    )
    spare = [max(LEAST_PX - side, 2 * border) for side in hint.shape[:2]]
    pixels = np.pad(hint, [*((it // 2, it - it // 2) for it in spare), (0, 0)])[np.newaxis].astype(np.float32)
    canvas = Canvas(pixels.shape[2], pixels.shape[1], 1 + emblem.throbs, is_smooth=False)
    shape = 0.5 - pixels[..., 3] / 255
    if border:
        canvas.outline(shape)
    # A hint has no room to swell, so it throbs by dimming.
    canvas.fill(shape, pixels[..., 0] / 255 * WHITE * (1 - THROB / 2 * canvas.time))
    return canvas.picture()


def _trimmed(pixels: Pixels) -> Pixels:
    """A hint without the clear rows that pad it to the height of its neighbors."""
    return pixels[: np.flatnonzero(pixels[..., 3].any(axis=1))[-1] + 1]


def _shaped(emblem: Emblem, size: int, is_smooth: bool) -> Picture:
    """The emblem painted from its layers."""
    height, width = size, max(round(size * emblem.aspect), 3)
    if not is_smooth:
        # Odd sides give tips and stems a middle pixel.
        height, width = (height - 1) | 1, (width - 1) | 1
    canvas = Canvas(width, height, 1 + emblem.throbs, is_smooth, OUTLINE_SHARE * size)
    border = canvas.outline_px * emblem.outlined
    unit_px = (min(height, width / emblem.aspect) / 2 - border) * (1 - THROB * canvas.time)
    # Cut to this, an emblem's outline always closes.
    room = fields.box(canvas.x, canvas.y, width / 2 - border, height / 2 - border)
    x, y = canvas.x / unit_px, canvas.y / unit_px
    shapes = [np.maximum(_layer_shape(layer, x, y) * unit_px, room) for layer in emblem.layers]
    if emblem.outlined:
        canvas.outline(reduce(np.minimum, shapes))
    for index, (layer, shape) in enumerate(zip(emblem.layers, shapes, strict=True)):
        if layer.flat:
            canvas.fill(shape, layer.gray)
            continue
        if index:
            canvas.outline(shape)
        canvas.emboss(shape, layer.gray, BEVEL_SHARE * size)
    return canvas.picture()


def _layer_shape(layer: Layer, x: Field, y: Field) -> Field:
    """A layer's distance field, in the emblem's units."""
    if layer.turns > 1:
        # Every point is turned into the wedge that points up, which is the only one that the shapes describe.
        wedge, outward = math.tau / layer.turns, fields.length(x, y)
        angle = fields.saw(np.arctan2(np.abs(x), -y) / wedge) * wedge
        x, y = outward * np.sin(angle), -outward * np.cos(angle)
    elif layer.mirror:
        x = np.abs(x)
    shape = reduce(np.minimum, (_shape(text, x, y) for text in layer.add))
    return reduce(np.maximum, (-_shape(text, x, y) for text in layer.cut), shape)


def _shape(text: str, x: Field, y: Field) -> Field:
    """The distance field of one shape, such as "disc 0 0 1"."""
    kind, *words = text.replace(",", " ").split()
    numbers = np.array(words, np.float32)
    if kind in ("disc", "oval", "box"):
        x, y = x - numbers[0], y - numbers[1]
        return fields.box(x, y, *numbers[2:]) if kind == "box" else fields.ellipse(x, y, numbers[2], numbers[-1])
    radius, points = numbers[0], numbers[1:].reshape(-1, 2)
    trace = {"line": fields.line, "curve": fields.line, "polygon": fields.polygon, "blob": fields.polygon}[kind]
    return np.asarray(trace(x, y, fields.rounded(points) if kind in ("curve", "blob") else points) - radius)
