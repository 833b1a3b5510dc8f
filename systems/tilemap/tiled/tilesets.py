"""Tells what a tile's number stands for: its image, its animation and its properties."""

from bisect import bisect_right
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rampfire.components import Clip, Clips, RampfireError, Sheet
from rampfire.components.clips import ImageSource
from rampfire.systems.assets.image_files import MAX_FRAMES
from rampfire.systems.assets.sheets.tiled import blaming, grid_of, parse_tileset
from rampfire.systems.tilemap.tiled.level import Properties
from rampfire.systems.tilemap.tiled.properties import properties_of
from rampfire.systems.tilemap.tiled.sources import Sources

MAX_TILESETS = 4096
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
# The bit below the flips turns a hexagon, and may be left over in a map that once had those.
NUMBER = (1 << 28) - 1


class _Image(NamedTuple):
    """Where the pixels of a tile are."""

    source: ImageSource
    frame: int | None
    size: tuple[int, int]


class Art(NamedTuple):
    """One tile of a tileset, before any flip."""

    image: ImageSource
    frame: int | None
    size: tuple[int, int]
    offset: tuple[int, int]
    """In pixels right and down, as in Tiled."""
    class_: str
    properties: Properties
    tileset: "Tileset"


class Tileset:
    """One tileset. Only the images of the tiles that are asked for are looked at."""

    def __init__(self, path: Path, root: Element, sources: Sources, *, is_embedded: bool) -> None:
        self._path, self._sources, self._is_embedded = path, sources, is_embedded
        self._parsed, self._keys = parse_tileset(path, root)
        self._tiles = self._parsed.tiles or {}
        self._elements = {int(it.attrib["id"]): it for it in root.iterfind("tile")}
        self._made: dict[int, Art] = {}
        self._still = cache(self._find_still)
        self.alignment = self._parsed.alignment or "unspecified"
        """The point of a tile object that its place and its rotation refer to."""
        self.fits_grid = self._parsed.tile_render_size == "grid"

    def art(self, number: int) -> Art:
        """The tile of this id."""
        if number not in self._made:
            tile, folder = self._tiles.get(number), self._path.parent
            with blaming(self._path, "tileset"):
                properties = properties_of(self._elements[number], folder) if tile else {}
            right, down = self._parsed.tile_offset or (0, 0)
            class_ = (tile and tile.class_) or ""
            self._made[number] = Art(*self._played(number), (int(right), int(down)), class_, properties, self)
        return self._made[number]

    def _played(self, number: int) -> _Image:
        own, tile = self._still(number), self._tiles.get(number)
        if not (tile and tile.animation):
            return own
        stills = [self._still(it.tile_id) for it in tile.animation]
        size = max(it.size[0] for it in stills), max(it.size[1] for it in stills)
        if any(it.source == self._path for it in stills):
            return _Image(self._path, number, size)
        seconds, sheets = [it.duration / 1000 for it in tile.animation], [it.source for it in stills]
        if self._parsed.image:
            clip = Clip(self._grid[0], [it.frame or 0 for it in stills], seconds=seconds)
        else:
            clip = Clip([it for it in sheets if isinstance(it, Sheet)], seconds=seconds)
        return _Image(Clips(idle=clip, faces=None), None, size)

    def _find_still(self, number: int) -> _Image:
        tile = self._tiles.get(number)
        if self._parsed.image:
            sheet, ids_in_row, columns, rows = self._grid
            row, column = divmod(number, ids_in_row)
            if 0 <= row < rows and column < columns:
                return _Image(sheet, row * columns + column, (self._parsed.tile_width, self._parsed.tile_height))
        elif tile and tile.image:
            path, (width, height) = self._sources.image(self._path, str(tile.image))
            size = (
                len(range(width)[tile.x :][: tile.width or None]),
                len(range(height)[tile.y :][: tile.height or None]),
            )
            if size == (width, height):
                return _Image(Sheet(path, color_key=self._keys.get(number)), 0, size)
            # No `Sheet` can name just any rectangle, but a tileset's own file can.
            if self._is_embedded or self._path.suffix.lower() not in (".tsx", ".tsj", ".json"):
                raise RampfireError(
                    f"{self._title} takes tile {number} from part of an image; export it as a .tsx file"
                )
            if min(size) > 0:
                return _Image(self._path, number, size)
        raise RampfireError(f"{self._title} has no tile {number}")

    @cached_property
    def _grid(self) -> tuple[Sheet, int, int, int]:
        """Its one sheet, the ids in a row of that, and the columns and rows that the image has now."""
        parsed, (sheet, ids_in_row) = self._parsed, grid_of(self._path, self._parsed)
        path, (width, height) = self._sources.image(self._path, str(parsed.image))
        columns = max((width - parsed.margin + parsed.spacing) // (parsed.tile_width + parsed.spacing), 0)
        rows = max((height - parsed.margin + parsed.spacing) // (parsed.tile_height + parsed.spacing), 0)
        if columns * rows > MAX_FRAMES:
            raise RampfireError(f"{self._title} has {columns * rows:,} tiles, but a sheet may have {MAX_FRAMES:,}")
        return replace(sheet, path=path), ids_in_row or columns or 1, columns, rows

    @property
    def _title(self) -> str:
        return f"the tileset {self._parsed.name!r}" if self._is_embedded else f"the tileset {self._path}"


class Tilesets:
    """The tilesets of a map or a template, among which a global id chooses."""

    def __init__(self, path: Path, root: Element, sources: Sources, read: dict[Path, Tileset]) -> None:
        """`read` holds those in files of their own, which a map shares with its templates."""
        if len(entries := root.findall("tileset")) > MAX_TILESETS:
            raise RampfireError(f"it may have {MAX_TILESETS} tilesets")
        self._sources, self._read = sources, read
        self._by_first: dict[int, Tileset] = {}
        for entry in entries:
            first = int(entry.attrib["firstgid"])
            if source := entry.get("source"):
                file, content = sources.document(path, source, "tileset")
                if file not in read:
                    read[file] = Tileset(file, content, sources, is_embedded=False)
                self._by_first[first] = read[file]
            else:
                self._by_first[first] = Tileset(path, entry, sources, is_embedded=True)
        self._firsts = sorted(self._by_first)

    def of_template(self, path: Path, root: Element) -> "Tilesets":
        """The tilesets of one of this map's templates, which has global ids of its own."""
        return Tilesets(path, root, self._sources, self._read)

    def art(self, gid: int) -> Art:
        """The tile of a global id, whatever its flips."""
        if not (place := bisect_right(self._firsts, gid & NUMBER)):
            raise RampfireError(f"no tileset has the tile {gid & NUMBER}")
        first = self._firsts[place - 1]
        return self._by_first[first].art((gid & NUMBER) - first)
