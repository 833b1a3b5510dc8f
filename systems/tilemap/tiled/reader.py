"""Puts a map together from its tilesets, its layers and its objects."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from rampfire.components import ImageLayer, RampfireError, Sheet, TileLayer, checks
from rampfire.components.body import MAX_SIDE_PX
from rampfire.components.tilemap import MAX_LAYERS
from rampfire.systems.assets.picture import Box
from rampfire.systems.assets.sheets.tiled import blaming, read_document
from rampfire.systems.tilemap.tiled.cells import Chunk, chunks_of, extent_of, gids_of
from rampfire.systems.tilemap.tiled.layers import Layer, Style, layers_of
from rampfire.systems.tilemap.tiled.level import TiledMap
from rampfire.systems.tilemap.tiled.objects import Objects
from rampfire.systems.tilemap.tiled.palette import Palette
from rampfire.systems.tilemap.tiled.placing import Grid
from rampfire.systems.tilemap.tiled.properties import color_of, properties_of
from rampfire.systems.tilemap.tiled.sources import Sources
from rampfire.systems.tilemap.tiled.tilesets import Tilesets

MAX_LAYERS_AND_GROUPS = 4096


def read_map(path: Path, y_down: bool) -> TiledMap:
    """The map in a file. Every error names that file first."""
    root, path, sources = read_document(path, "map"), path.absolute(), Sources()
    with blaming(path, "map"):
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            raise RampfireError(f"its orientation is {orientation}, and only orthogonal maps are read")
        layers = list(islice(layers_of(root, path.parent), MAX_LAYERS_AND_GROUPS + 1))
        # An image layer may have no image yet.
        drawn = [it for it in layers if it.element.tag == "layer" or _image_of(it) is not None]
        if len(drawn) > MAX_LAYERS or len(layers) > MAX_LAYERS_AND_GROUPS:
            most = f"{MAX_LAYERS} tile and image layers, and {MAX_LAYERS_AND_GROUPS} layers and groups in all"
            raise RampfireError(f"it may have {most}")
        grid, chunks = _grid_of(root, drawn, y_down)
        tilesets = Tilesets(path, root, sources, {})
        level = _level(path, drawn, chunks, grid, Palette(tilesets, grid.cell_px), sources)

        object_layers = [it for it in layers if it.element.tag == "objectgroup"]
        level.objects = tuple(Objects(path, sources, tilesets, grid).read(object_layers))
        level._object_layers = frozenset(name for it in object_layers for name in (it.name, it.path))
        level.properties, level.background = properties_of(root, path.parent), color_of(root.get("backgroundcolor"))
        level.layer_properties = {name: it.properties for it in reversed(layers) for name in (it.name, it.path)}
        width_px, height_px = grid.cell_px
        level.tile_size, level.y_down = width_px if width_px == height_px else grid.cell_px, y_down
        x, y = grid.to_tiles(width_px / 2, height_px / 2)
        level.origin = round(x), round(y)
        return level


def _grid_of(root: Element, drawn: list[Layer], y_down: bool) -> tuple[Grid, dict[Element, list[Chunk]]]:
    """How the arrays will lie, and the chunks of each tile layer."""
    width_px, height_px = (
        checks.whole(f"its {it}", int(root.attrib[it]), 1, MAX_SIDE_PX) for it in ("tilewidth", "tileheight")
    )
    declared = Box(0, 0, int(root.attrib["width"]), int(root.attrib["height"]))
    is_infinite = root.get("infinite") in ("1", "true")
    chunks = {it.element: chunks_of(it.element, None if is_infinite else declared) for it in drawn if _is_tiled(it)}
    return Grid(extent_of([*chunks.values()], declared, is_infinite), (width_px, height_px), y_down), chunks


def _level(
    path: Path, drawn: list[Layer], chunks: dict[Element, list[Chunk]], grid: Grid, palette: Palette, sources: Sources
) -> TiledMap:
    """The map with its tile and image layers."""
    arrays, extent = {}, grid.extent
    for layer in filter(_is_tiled, drawn):
        with _naming(layer):
            numbers = palette.number(gids_of(chunks[layer.element], extent), extent)
            arrays[layer.element] = numbers if grid.y_down else numbers[::-1].copy()
    tiles, made = tuple(palette.tiles), list[TileLayer | ImageLayer]()
    for layer in drawn:
        with _naming(layer):
            if _is_tiled(layer):
                made.append(TileLayer(arrays[layer.element], tiles, **layer.options()))
            else:
                made.append(_image_layer(path, layer, grid, sources))
    if drawn and _is_tiled(drawn[0]) and drawn[0].style == Style():
        level = TiledMap(arrays[drawn[0].element], tiles, layers=made[1:])
    else:
        level = TiledMap(np.zeros((extent.height, extent.width), np.uint16), tiles, layers=made)
    pairs = reversed(list(zip(drawn, made, strict=True)))
    level.named_layers = {name: component for layer, component in pairs for name in (layer.name, layer.path)}
    level.tile_properties = tuple(palette.properties)
    return level


def _image_layer(path: Path, layer: Layer, grid: Grid, sources: Sources) -> ImageLayer:
    image = _image_of(layer)
    assert image is not None
    (file, _), key = sources.image(path, image.attrib["source"]), color_of(image.get("trans"))
    repeat_x, repeat_y = (layer.element.get(it) in ("1", "true") for it in ("repeatx", "repeaty"))
    # Tiled counts from its own 0, 0, which in an infinite map need not be the corner of the arrays.
    options = layer.options(-grid.extent.left * grid.cell_px[0], -grid.extent.top * grid.cell_px[1])
    return ImageLayer(Sheet(file, color_key=key and key[:3]), repeat_x=repeat_x, repeat_y=repeat_y, **options)


def _is_tiled(layer: Layer) -> bool:
    return layer.element.tag == "layer"


def _image_of(layer: Layer) -> Element | None:
    return layer.element.find("image[@source!='']") if layer.element.tag == "imagelayer" else None


@contextmanager
def _naming(layer: Layer) -> Iterator[None]:
    try:
        yield
    except RampfireError as error:
        raise RampfireError(f"the layer {layer.path!r}: {error}") from None
