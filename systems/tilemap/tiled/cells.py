"""Decodes the cells of tile layers with numpy. pytiled-parser takes them a byte at a time, and unpacks any amount."""

import base64
import zlib
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from backports import zstd
from numpy.typing import NDArray

from rampfire.components import RampfireError, checks
from rampfire.components.tilemap import MAX_SIDE_TILES
from rampfire.systems.assets.picture import Box

MAX_CELLS = 4 * MAX_SIDE_TILES**2
"""Over all the tile layers of a map."""
MAX_GID = 0xFFFFFFFF

Gids = NDArray[np.uint32]
"""Tiled's global tile ids, with the flips in their highest bits."""


class Chunk(NamedTuple):
    """A rectangle of cells that is not decoded yet. A layer of a finite map is one."""

    box: Box
    """In cells, from Tiled's 0, 0."""
    data: Element
    encoding: str
    compression: str


def chunks_of(layer: Element, whole: Box | None) -> list[Chunk]:
    """The chunks of a tile layer in a map of this size, or with `None` in an infinite one."""
    # XML states the encoding on the data, and has the chunks in there. JSON has both on the layer.
    data = layer.find("data")
    stated = layer.attrib | ({} if data is None else data.attrib)
    form = stated.get("encoding", ""), stated.get("compression", "")
    if found := [*layer.iterfind("chunk"), *layer.iterfind("data/chunk")]:
        return [Chunk(_box(it), next(it.iterfind("data"), it), *form) for it in found]
    if data is None or not (len(data) or (data.text or "").strip() or whole):
        return []
    return [Chunk(_box(layer, whole), data, *form)]


def extent_of(layers: Sequence[Sequence[Chunk]], declared: Box, is_infinite: bool) -> Box:
    """The cells that a map's arrays cover. It refuses a map that is too large before anything is decoded."""
    boxes = [chunk.box for chunks in layers for chunk in chunks]
    extent = boxes[0] if is_infinite and boxes else declared
    for box in boxes if is_infinite else ():
        extent = extent.union(box)
    size = f"{extent.width}x{extent.height}"
    if not (0 < extent.width <= MAX_SIDE_TILES and 0 < extent.height <= MAX_SIDE_TILES):
        subject = "its chunks span" if is_infinite and boxes else "it is"
        raise RampfireError(f"{subject} {size} tiles, but a map has from 1 to {MAX_SIDE_TILES} a side")
    if max(len(layers) * extent.width * extent.height, sum(it.width * it.height for it in boxes)) > MAX_CELLS:
        raise RampfireError(
            f"it has {len(layers)} tile layers of {size}, but a map may have {MAX_CELLS:,} cells in all"
        )
    return extent


def gids_of(chunks: Sequence[Chunk], extent: Box) -> Gids:
    """A layer's cells, with row 0 on top."""
    gids = np.zeros((extent.height, extent.width), np.uint32)
    for chunk in chunks:
        box = chunk.box.moved(-extent.left, -extent.top)
        if chunk.box.union(extent) != extent:
            raise RampfireError(f"it reaches outside the map, which is {extent.width}x{extent.height}")
        if len(cells := _decoded(chunk)) != box.width * box.height:
            amount = "more" if len(cells) > box.width * box.height else f"{len(cells):,}"
            raise RampfireError(f"it should hold {box.width}x{box.height} cells, but holds {amount}")
        gids[box.slices] = cells.reshape(box.height, box.width)
    return gids


def _box(element: Element, default: Box | None = None) -> Box:
    stated = (default._asdict() if default else {}) | element.attrib
    width, height = (checks.whole(f"a {element.tag}'s {it}", int(stated[it]), 1) for it in ("width", "height"))
    return Box(int(stated.get("x", 0)), int(stated.get("y", 0)), width, height)


def _decoded(chunk: Chunk) -> NDArray[np.integer]:
    text = chunk.data.text or ""
    try:
        if chunk.encoding == "base64":
            # One cell too many is enough to tell a file that would unpack to gigabytes.
            most_bytes = 4 * (chunk.box.width * chunk.box.height + 1)
            return np.frombuffer(_unpacked(base64.b64decode(text), chunk.compression, most_bytes), "<u4")
        if chunk.encoding not in ("csv", ""):
            raise ValueError(f"the encoding {chunk.encoding!r} is neither csv nor base64")
        if tiles := chunk.data.findall("tile"):
            text = ",".join(it.get("gid", "0") for it in tiles)
        line = " ".join(text.splitlines()).strip().removesuffix(",")
        cells = np.loadtxt([line], np.int64, delimiter=",", comments=None, ndmin=1) if line else np.zeros(0, np.int64)
        if len(bad := cells[(cells < 0) | (cells > MAX_GID)]):
            raise ValueError(f"{bad[0]} is not a tile's number")
        return cells
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise RampfireError(f"cannot read its cells: {error}") from None


def _unpacked(data: bytes, compression: str, most_bytes: int) -> bytes:
    if not compression:
        return data
    if compression not in ("zlib", "gzip", "zstd"):
        raise ValueError(f"the compression {compression!r} is none of zlib, gzip and zstd")
    # With 32 added to its bits, zlib takes either of the two headers.
    unpacker = zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(32 + zlib.MAX_WBITS)
    unpacked = unpacker.decompress(data, most_bytes)
    if len(unpacked) < most_bytes and not unpacker.eof:
        raise ValueError("they are cut short")
    return unpacked
