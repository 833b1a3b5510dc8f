"""The layers of a map: grids of tiles, grids of glyphs, and single pictures."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Font, ImageLayer, RampfireError
from rampfire.systems.plan import TileRect
from rampfire.systems.plan.ground import CELL_MARGIN, STAMP, Cells, Terrain
from rampfire.systems.tilemap.choosing import choose_rows, stamps_of
from rampfire.systems.tilemap.memory import Memory, Sight
from rampfire.systems.tilemap.palette import NO_ROW, Loaded, Palette, TileRows
from rampfire.systems.tilemap.rects import grown, within

KEPT_VIEWS = 4
LAST_CHARACTER = 0x10FFFF
NO_STAMPS = np.zeros(0, STAMP)
Look = Callable[[TileRect, float], Sight]


class Layer:
    """What all layers share. Each is a `LayerPlan`."""

    is_terrain = stands = False
    passes: tuple[str, ...] = ("stamps",)
    color: tuple[float, ...] = (1, 1, 1, 1)
    offset: tuple[float, float] = (0, 0)
    memory: Memory | None = None
    sizes: set[tuple[int, int]]
    """The pixels across and up one cell that its pictures need."""
    overreach: tuple[float, float, float, float] = (0, 0, 0, 0)
    """How many world pixels it may reach past the map's left, bottom, right and top, before its offset."""

    def cells(self, rect: TileRect, now: float) -> Cells:
        """What it shows there."""
        raise NotImplementedError

    def release(self) -> None:
        """Give back any rows of the plan that are its own."""


class GridLayer(Layer):
    """A layer that is made from one of the host's arrays, as the player knows that."""

    memory: Memory

    def __init__(self, memory: Memory, look: Look, margin: int) -> None:
        self.memory, self._look, self._margin = memory, look, margin
        self._recent: dict[tuple[int, ...], tuple[bytes, object, Cells]] = {}

    def cells(self, rect: TileRect, now: float) -> Cells:
        """What it shows there, which is worked out again only if the cells there have changed."""
        sight = self._look(grown(rect, self._margin), now)
        shown, key = self.memory.shown(sight), (rect[0].start, rect[0].stop, rect[1].start, rect[1].stop)
        state, last = shown.tobytes(), self._recent.pop(key, None)
        if last is None or last[1] is not sight.is_known or last[0] != state:
            last = state, sight.is_known, self._cells_of(shown, sight, rect)
        self._recent[key] = last
        if len(self._recent) > KEPT_VIEWS:
            del self._recent[next(iter(self._recent))]
        return last[2]

    def _cells_of(self, shown: NDArray[Any], sight: Sight, rect: TileRect) -> Cells:
        raise NotImplementedError


class TilesLayer(GridLayer):
    """A grid of tile numbers."""

    def __init__(self, memory: Memory, look: Look, palette: Palette, tile_size: tuple[float, float], seed: int) -> None:
        self.palette, self._tile_size, self._seed = palette, tile_size, seed
        left, bottom, width, height = palette.places.T
        beyond = -left, -bottom, left + width - tile_size[0], bottom + height - tile_size[1]
        self.overreach = tuple(max(float(it.max()), 0) for it in beyond)  # type: ignore[assignment]
        self.reach = max(math.ceil(it / side) for it, side in zip(self.overreach, tile_size * 2, strict=True))
        self.is_terrain = palette.terrain is not None
        self.stands = bool(palette.stands.any()) or any(it and (it.raised or it.tall_grass) for it in palette.tiles)
        self._has_stamps = bool(
            palette.scatters or palette.is_anchored.any() or any(it.is_corner for it in palette.autotiles)
        )
        self.passes = ("shapes", "terrain", "terrain anchors") if self.is_terrain else ("plain",)
        self.passes += ("stamps", "stamp anchors") * self._has_stamps
        self.sizes = palette.sizes | ({_world_pixels(tile_size)} if palette.is_anchored.any() else set())
        super().__init__(memory, look, max(CELL_MARGIN + 1, self.reach))

    def numbers(self, sight: Sight, shown: NDArray[Any] | None = None) -> NDArray[np.int32]:
        """The tile numbers that show in a rectangle, with -1 off the map. One that the palette lacks is an error."""
        shown = self.memory.shown(sight) if shown is None else shown
        if shown.size and not 0 <= shown.min() <= shown.max() < len(self.palette.tiles):
            # The host may have mended it since it was last in sight.
            live, is_bad = self.memory.live[sight.on_map], (shown < 0) | (shown >= len(self.palette.tiles))
            check_tiles(shown := np.where(is_bad, live, shown), len(self.palette.tiles))
        numbers = np.full([side.stop - side.start for side in sight.rect], -1, np.int32)
        numbers[within(sight.on_map, sight.rect)] = shown
        return numbers

    def _cells_of(self, shown: NDArray[Any], sight: Sight, rect: TileRect) -> Cells:
        palette, numbers = self.palette, self.numbers(sight, shown)
        if sight.is_known is not None:
            numbers[within(sight.on_map, sight.rect)][~sight.is_known] = -1
        rows = choose_rows(palette, numbers, sight.rect, self._seed)
        stamps = NO_STAMPS
        if self._has_stamps:
            stamps = stamps_of(palette, numbers, rows, sight.rect, self._tile_size, self._seed)
        inner = within(grown(rect, CELL_MARGIN), sight.rect)
        if palette.terrain is None:
            return Cells(rows[inner], None, stamps)
        words, below = palette.terrain.take(numbers[inner], axis=0), np.roll(numbers, 1, axis=0)[inner]
        words[..., 0] |= (palette.is_raised.take(below) | (below < 0)) * np.uint32(Terrain.ROCK_BELOW)
        return Cells(rows[inner], words, stamps)


class GlyphLayer(GridLayer):
    """A console's cells, each a character in two colors. A glyph gets its row of the plan when it first shows."""

    passes = ("glyphs",)

    def __init__(self, memory: Memory, look: Look, dtype: np.dtype[Any], font: Font, rows: TileRows) -> None:
        super().__init__(memory, look, CELL_MARGIN)
        # Held, so that the font is read once.
        self._frames, self._font, self._tile_rows, self.dtype = rows.images.frames(font), font, rows, dtype
        space = rows.images.get(font, ord(" "))
        self.sizes, self._added = {(space.width, space.height)}, list[int]()
        self._rows = np.full(256, NO_ROW, np.intp)
        """By code point."""

    def release(self) -> None:
        """Give back the rows of its glyphs."""
        self._tile_rows.remove(self._added)

    def _cells_of(self, shown: NDArray[Any], sight: Sight, rect: TileRect) -> Cells:
        cells, shape = shown.view(self.dtype), [side.stop - side.start for side in sight.rect]
        rows, words = np.full(shape, NO_ROW, np.intp), np.zeros((*shape, 2), np.uint32)
        inner = within(sight.on_map, sight.rect)
        rows[inner] = self._rows_of(cells["ch"])
        for place, name in enumerate(("fg", "bg")):
            words[inner][..., place] = _packed_colors(cells, name)
        if sight.is_known is not None:
            rows[inner][~sight.is_known], words[inner][~sight.is_known] = NO_ROW, 0
        return Cells(rows, words, NO_STAMPS)

    def _rows_of(self, characters: NDArray[Any]) -> NDArray[np.intp]:
        characters = characters.astype(np.intp)
        # As unsigned numbers, negative ones are too large as well.
        if characters.view(np.uintp).max(initial=0) >= len(self._rows):
            characters = characters.clip(0, LAST_CHARACTER)
            self._rows = np.append(self._rows, np.full(max(characters.max() + 1 - len(self._rows), 0), NO_ROW))
        if (rows := self._rows.take(characters)).min(initial=0) >= 0:
            return np.asarray(rows)
        for code in np.unique(characters[rows < 0]).tolist():
            self._added.append(self._tile_rows.add(self._tile_rows.load(self._font, code, None)))
            self._rows[code] = self._added[-1]
        return np.asarray(self._rows.take(characters))


class PictureLayer(Layer):
    """One picture, from the map's top left corner."""

    def __init__(
        self, source: ImageLayer, loaded: Loaded, rows: TileRows, tile_size: tuple[float, float], shape: tuple[int, ...]
    ) -> None:
        width, height = loaded.picture.width, loaded.picture.height
        right, top = shape[1] * tile_size[0], shape[0] * tile_size[1]
        self._tile_rows, self._added, self._tile_size = rows, [rows.add(loaded)], tile_size
        self._box, self._repeats = (0, top - height, width, height), (source.repeat_x, source.repeat_y)
        self.sizes, self.overreach = {_world_pixels(tile_size)}, (0, max(height - top, 0), max(width - right, 0), 0)
        self._last: tuple[TileRect, Cells] | None = None

    def cells(self, rect: TileRect, now: float) -> Cells:
        """No cells, and one stamp, which covers the whole rectangle each way that it repeats."""
        if self._last is None or self._last[0] != rect:
            box, outer = list(self._box), grown(rect, CELL_MARGIN)
            for axis, (side, cell) in enumerate(zip(outer[::-1], self._tile_size, strict=True)):
                if self._repeats[axis]:
                    box[axis] += (side.start * cell - box[axis]) // box[axis + 2] * box[axis + 2]
                    box[axis + 2] = side.stop * cell - box[axis]
            stamps = np.array([(box, 1, self._box[2:], 0, 0, self._added[0], 0)], STAMP)
            self._last = rect, Cells(np.full([it.stop - it.start for it in outer], NO_ROW, np.intp), None, stamps)
        return self._last[1]

    def release(self) -> None:
        """Give back its row."""
        self._tile_rows.remove(self._added)


def check_tiles(tiles: NDArray[Any], palette_size: int) -> None:
    """Raise if the palette lacks one of these numbers."""
    for tile in (tiles.min(), tiles.max()):
        if not 0 <= tile < palette_size:
            raise RampfireError(f"the map holds the tile {int(tile)}, but its palette has only 0 to {palette_size - 1}")


def _packed_colors(cells: NDArray[Any], name: str) -> NDArray[np.uint32]:
    """One color of each cell as four bytes, with red the lowest."""
    kind, offset = cells.dtype.fields[name][:2]  # type: ignore[index]  # they are records
    if kind.base == np.uint8 and offset + 4 <= cells.itemsize:
        words = cells.getfield(np.uint32, offset)
    else:
        colors = np.zeros((*cells.shape, 4), np.uint8)
        # A channel at a time, which numpy copies far faster than triples of bytes.
        for channel in range(kind.shape[0]):
            colors[..., channel] = cells[name][..., channel]
        words = colors.view(np.uint32)[..., 0]
    return words if kind.shape == (4,) else words | np.uint32(0xFF000000)


def _world_pixels(tile_size: tuple[float, float]) -> tuple[int, int]:
    return math.ceil(tile_size[0]), math.ceil(tile_size[1])
