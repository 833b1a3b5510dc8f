"""Parses an `.aseprite` file into its frames, layers, cels and tags, without decoding any pixels.

The format is specified in Aseprite's `docs/ase-file-specs.md`.
"""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.sheets.ase_bytes import Cursor, UnreadableError, damaged
from rampfire.systems.assets.sheets.ase_cels import Bitmap, Tilemap, Tileset
from rampfire.systems.assets.sheets.ase_layers import GROUP, GROUPS_ARE_COMPOSED, TILEMAP, Cel, Layer
from rampfire.systems.assets.sheets.ase_palette import PALETTE_CHUNKS, Palette
from rampfire.systems.assets.sheets.tags import DEFAULT_MILLISECONDS, Direction, Tag

FILE_MAGIC, FRAME_MAGIC = b"\xe0\xa5", 0xF1FA
FRAME_HEADER_BYTES, CHUNK_HEADER_BYTES = 16, 6
LAYER_CHUNK, CEL_CHUNK, TAGS_CHUNK, TILESET_CHUNK = 0x2004, 0x2005, 0x2018, 0x2023
RAW_CEL, LINKED_CEL, COMPRESSED_CEL, TILEMAP_CEL = range(4)
INDEXED, GRAY, RGBA = 1, 2, 4
"""The color modes, as bytes a pixel."""
MAX_RECORDS = 262_144
"""The most chunks and tags in a file. A layer is a chunk, and so is a cel."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One frame: its duration, its cels on layers that are shown, by the layer's number, and its palette."""

    seconds: float
    cels: dict[int, Cel]
    palette: NDArray[np.uint8] | None


class Document:
    """The content of an `.aseprite` file. A file that is not sound raises an `UnreadableError`."""

    def __init__(self, data: bytes) -> None:
        if data.startswith(b"ASEF"):
            raise UnreadableError("not an Aseprite file, but an Adobe swatch file")
        if data[4:6] != FILE_MAGIC:
            raise UnreadableError("not an Aseprite file")
        file = Cursor(memoryview(data))
        count, self.width, self.height, bits, self._flags, speed, self.clear_index = file.fields("6x4HIH8xB99x")
        if bits not in (8, 16, 32):
            raise damaged(f"it states {bits} bits a pixel")
        if not count:
            raise damaged("it has no frames")
        self.depth: int = bits // 8
        self.composes_groups = bool(self._flags & GROUPS_ARE_COMPOSED)
        """Is each group drawn by itself first, and then blended as one layer?"""
        self.frames: list[Frame] = []
        self.tags: list[Tag] = []
        self.tilesets: dict[int | None, Tileset | None] = {}
        self._layers: list[Layer] = []
        self._palette, self._records = Palette(), 0
        for _ in range(count):
            self._read_frame(file, speed or DEFAULT_MILLISECONDS)

    def _read_frame(self, file: Cursor, default_milliseconds: int) -> None:
        size, magic, old_count, milliseconds, new_count = file.fields("IHHH2xI")
        if magic != FRAME_MAGIC:
            raise damaged(f"frame {len(self.frames)} is not where it should be")
        body, cels = Cursor(file.take(size - FRAME_HEADER_BYTES)), dict[int, Cel]()
        for _ in self._records_of(new_count or old_count):
            size, kind = body.fields("IH")
            chunk = Cursor(body.take(size - CHUNK_HEADER_BYTES))
            if kind == CEL_CHUNK:
                self._read_cel(chunk, cels)
            elif kind == LAYER_CHUNK:
                self._layers.append(Layer.read(chunk, self._flags, self._layers[-1] if self._layers else None))
            elif kind == TAGS_CHUNK:
                self.tags += [_read_tag(chunk) for _ in self._records_of(*chunk.fields("H8x"))]
            elif kind == TILESET_CHUNK:
                self.tilesets.setdefault(*Tileset.read(chunk, self.depth))
            elif kind in PALETTE_CHUNKS and self.depth == INDEXED:
                self._palette.read(kind, chunk)
        self.frames.append(Frame((milliseconds or default_milliseconds) / 1000, cels, self._palette.colors))

    def _records_of(self, count: int) -> range:
        self._records += count
        if self._records > MAX_RECORDS:
            raise UnreadableError(f"it may have {MAX_RECORDS:,} cels, layers, tags and other chunks in all")
        return range(count)

    def _read_cel(self, chunk: Cursor, cels: dict[int, Cel]) -> None:
        number, x, y, opacity, kind, z_index = chunk.fields("HhhBHh5x")
        if number >= len(self._layers) or self._layers[number].kind == GROUP:
            raise damaged(f"frame {len(self.frames)} has a cel on no layer")
        layer = self._layers[number]
        if layer.is_shown and (content := self._read_content(chunk, kind, number)):
            cels[number] = Cel(layer, x, y, opacity, z_index, content)

    def _read_content(self, chunk: Cursor, kind: int, number: int) -> Bitmap | Tilemap | None:
        layer = self._layers[number]
        if layer.kind > TILEMAP or kind > TILEMAP_CEL:
            raise UnreadableError(f"the layer {layer.name!r} is of a kind that cannot be drawn; hide it, or flatten it")
        if kind == LINKED_CEL:
            (frame,) = chunk.fields("H")
            if frame >= len(self.frames):
                raise damaged(f"frame {len(self.frames)} is linked to frame {frame}, which does not come before it")
            return linked.content if (linked := self.frames[frame].cels.get(number)) else None
        if kind == TILEMAP_CEL:
            if not (tileset := self.tilesets.get(layer.tileset)):
                raise UnreadableError(f"the tilemap layer {layer.name!r} has no tileset in this file; flatten it")
            return Tilemap.read(chunk, tileset, self.clear_index if self.depth == INDEXED else 0)
        width, height = chunk.fields("HH")
        return Bitmap(width, height, self.depth, chunk.rest, is_compressed=kind == COMPRESSED_CEL)


def _read_tag(chunk: Cursor) -> Tag:
    first, last, direction, repeat = chunk.fields("HHBH10x")
    # Aseprite plays an unknown direction forward.
    name = dict(enumerate(get_args(Direction))).get(direction, "forward")
    return Tag(name=chunk.text(), first=first, last=last, direction=name, repeat=repeat)
