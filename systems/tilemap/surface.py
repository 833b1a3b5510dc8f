"""What light meets in a rectangle of the map, through all its layers: walls, glowing ground, and dark or pale art."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.tilemap.fog import Mask
from rampfire.systems.tilemap.layer import GlyphLayer
from rampfire.systems.tilemap.layers import Layers
from rampfire.systems.tilemap.memory import Sight
from rampfire.systems.tilemap.rects import within


class Surface(NamedTuple):
    """What light meets on each cell, as the player knows it."""

    opaque: Mask
    glows: NDArray[np.float32]
    colors: NDArray[np.float32]
    """Its mean color and opacity."""


def walls_in(layers: Layers, sight: Sight) -> Mask:
    """The cells that block light."""
    opaque = np.zeros([side.stop - side.start for side in sight.rect], bool)
    if layers.transparent:
        opaque[within(sight.on_map, sight.rect)] = layers.transparent.shown(sight) == 0
    for layer in (it for it in layers.tiles if it.palette.opaque.any()):
        opaque |= layer.palette.opaque.take(layer.numbers(sight))
    return opaque


def surface_of(layers: Layers, sight: Sight) -> Surface:
    """All that the light goes by there. Each layer's color is laid over those below."""
    opaque = walls_in(layers, sight)
    glows, colors = (np.zeros((*opaque.shape, count), np.float32) for count in (3, 4))
    for layer in layers.tiles:
        numbers, own = layer.numbers(sight), layer.palette.colors * np.array(layer.color, np.float32)
        own[:, :3] *= own[:, 3:]
        colors = colors * (1 - own[:, 3:]).take(numbers, axis=0) + own.take(numbers, axis=0)
        if layer.palette.glows.any():
            np.maximum(glows, layer.palette.glows.take(numbers, axis=0), out=glows)
    colors[..., :3] /= np.maximum(colors[..., 3:], 1e-6)
    return Surface(opaque, glows, colors)


def colors_in(layers: Layers, sight: Sight) -> NDArray[np.float32]:
    """Each cell's mean color and opacity, a console's too."""
    colors = surface_of(layers, sight).colors
    for layer in (it for it in layers.stacks[0][:1] if isinstance(it, GlyphLayer)):
        cells, inner = layer.memory.shown(sight).view(layer.dtype), colors[within(sight.on_map, sight.rect)]
        # A glyph's ink covers about a third of its cell.
        ink = (cells["ch"] > ord(" "))[..., np.newaxis] / 3
        inner[..., :3], inner[..., 3] = (cells["fg"][..., :3] * ink + cells["bg"][..., :3] * (1 - ink)) / 255, 1
    return colors
