"""Follows a map's list of layers, and keeps what the player remembers of each."""

import math
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from rampfire.components import ImageLayer, TileLayer, TileMap
from rampfire.components.color import to_unit
from rampfire.systems.plan import TileRect
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.tilemap.layer import GlyphLayer, Layer, Look, PictureLayer, TilesLayer, check_tiles
from rampfire.systems.tilemap.memory import Memory
from rampfire.systems.tilemap.palette import Palette, TileRows
from rampfire.systems.tilemap.stain_layer import StainLayer

MOST_DENSITY_PX = 256
LEAST_TERRAIN_PX, MOST_MARK_PX = 8, 32
Source = TileMap | TileLayer | ImageLayer


class Layers:
    """The layers of the map that is shown, and what follows from them all."""

    def __init__(self, rows: TileRows, grid: Grid, look: Look, seed: int) -> None:
        self._rows, self._grid, self._look, self._seed = rows, grid, look, seed
        self._layers: dict[Source, tuple[object, Layer]] = {}
        """By the host's object, what each was made from and what was made."""
        self._palettes: dict[int, Palette] = {}
        self._kept: WeakKeyDictionary[Source, Memory] = WeakKeyDictionary()
        """For as long as the host keeps a map, so that it is remembered when the player comes back."""
        self._state: object = None
        self._arrays: list[Any] = []
        self._kept_transparent: WeakKeyDictionary[Source, Memory] = WeakKeyDictionary()
        self.stains = StainLayer(rows, grid.tile_size)
        self.art_density, self.is_stale = (1, 1), False
        """Set it when a name has been given to another image or ramp, to have all loaded afresh."""
        self.clear()

    def clear(self) -> None:
        """Show no map."""
        self._set({}, {})
        self.stains.clear()
        self._state, self.memories = None, list[Memory]()
        self.transparent: Memory | None = None
        self.stacks: tuple[Sequence[Layer], Sequence[Layer]] = ((), ())

    def follow(self, level: TileMap) -> None:
        """Bring them up to date. All but a write to an array is rare, and then has them gone through afresh."""
        arrays = [level, level.tiles, level.palette, level.console, level.transparent]
        options: list[Any] = [self._grid.is_down]
        for it in level.layers:
            arrays += (it, it.tiles, it.palette) if isinstance(it, TileLayer) else (it,)
            options += (it.above, it.visible, it.color, it.offset)
            options += (it.image, it.repeat_x, it.repeat_y) if isinstance(it, ImageLayer) else ()
        # By identity. They are held, so that no others can take their ids.
        if (state := ([*map(id, arrays)], options)) != self._state or self.is_stale:
            self._rebuild(level)
            self._state, self._arrays, self.is_stale = state, arrays, False

    def restack(self) -> None:
        """Put the stains on top of the ground, as the first is laid. Until then a map pays nothing for them."""
        if self.stains not in self.stacks[0]:
            self.stacks = [*self._under, self.stains], self.stacks[1]

    def _rebuild(self, level: TileMap) -> None:
        made: dict[Source, tuple[object, Layer]] = {}
        palettes: dict[int, Palette] = {}
        try:
            for source in dict.fromkeys((level, *level.layers)):
                made[source] = self._layer_of(source, level, palettes)
        except Exception:
            _release(made, palettes, self._layers, self._palettes)
            raise
        self._set(made, palettes)
        shown = [(False, made[level][1]), *((it.above, made[it][1]) for it in level.layers if it.visible)]
        self._under = [it for is_above, it in shown if not is_above]
        # Generated terrain is too dear to bake all over again for a first stain.
        has_stains = bool(self.stains) or any(it.is_terrain for it in self._under)
        self.stacks = self._under + [self.stains] * has_stains, [it for is_above, it in shown if is_above]
        self.tiles = [it for it in self.stacks[0] if isinstance(it, TilesLayer)]
        """The layers of tiles under the bodies, whose walls and glow the light goes by."""
        self.memories = [it.memory for _, it in made.values() if it.memory]
        self.transparent = (
            None
            if level.transparent is None
            else self._memory_of(level, level.transparent, bool, self._kept_transparent)
        )
        self.memories += [self.transparent] if self.transparent else []
        self.lit_memories = [it.memory for it in self.tiles] + self.memories[-1:] * bool(self.transparent)
        self._measure([it for _, it in shown], level.tiles.shape)

    def _set(self, layers: dict[Source, tuple[object, Layer]], palettes: dict[int, Palette]) -> None:
        _release(self._layers, self._palettes, layers, palettes)
        self._layers, self._palettes = layers, palettes

    def _layer_of(self, source: Source, level: TileMap, palettes: dict[int, Palette]) -> tuple[object, Layer]:
        tile_size, (old_key, layer) = self._grid.tile_size, self._layers.get(source, (None, Layer()))
        old_key, loaded_palettes = (None, {}) if self.is_stale else (old_key, self._palettes)
        key: object
        if isinstance(source, ImageLayer):
            if (key := (source.image, source.repeat_x, source.repeat_y, level.tiles.shape)) != old_key:
                loaded = self._rows.load(source.image, None, None)
                layer = PictureLayer(source, loaded, self._rows, tile_size, level.tiles.shape)
        elif isinstance(source, TileMap) and (console := source.console):
            # As plain bytes, which numpy copies far faster than records.
            memory = self._memory_of(source, console.cells.view(f"V{console.cells.itemsize}"), None)
            if (key := (console, memory)) != old_key:
                layer = GlyphLayer(memory, self._look, console.cells.dtype, console.font, self._rows)
        else:
            check_tiles(source.tiles, len(source.palette))
            palette = palettes.get(id(source.palette)) or loaded_palettes.get(id(source.palette))
            palette = palettes[id(source.palette)] = palette or Palette(source.palette, self._rows, tile_size)  # type: ignore[arg-type]
            memory = self._memory_of(source, source.tiles, np.uint16)
            if (key := (palette, memory)) != old_key:
                layer = TilesLayer(memory, self._look, palette, tile_size, self._seed)
        if not isinstance(source, TileMap):
            layer.color, layer.offset = to_unit(source.color), source.offset
        return key, layer

    def _memory_of(self, source: Source, array: NDArray[Any], dtype: Any, kept: Any = None) -> Memory:
        kept = self._kept if kept is None else kept
        memory: Memory | None = kept.get(source)
        live = self._grid.view(array)
        if memory is None or memory.known.shape != live.shape or memory.known.dtype != (dtype or live.dtype):
            memory = kept[source] = Memory(live, dtype)
        memory.live = live
        return memory

    def _measure(self, layers: list[Layer], shape: tuple[int, ...]) -> None:
        (width, height), sizes = self._grid.tile_size, {size for it in layers for size in it.sizes} or {(1, 1)}
        beyond = [np.add(it.overreach, (-it.offset[0], -it.offset[1], *it.offset)) for it in layers]
        left, bottom, right, top = np.ceil(np.max(beyond, axis=0) / (width, height, width, height)).astype(int).tolist()
        self.bounds: TileRect = slice(-bottom, shape[0] + top), slice(-left, shape[1] + right)
        self.reach = max((it.reach for it in layers if isinstance(it, TilesLayer) and it.stands), default=0)
        if any(any(it.offset) for it in layers):
            sizes.add((math.ceil(width), math.ceil(height)))
        if any(it.is_terrain for it in layers) and min(map(max, zip(*sizes, strict=True))) < LEAST_TERRAIN_PX:
            sizes.add((2 * LEAST_TERRAIN_PX,) * 2)
        across, up = (
            it if (it := math.lcm(*side)) <= MOST_DENSITY_PX else max(side) for side in zip(*sizes, strict=True)
        )
        self.art_density = across, up

    @property
    def mark_density(self) -> tuple[int, int]:
        """The pixels across and up one cell of what is drawn onto the map, such as stains: its art's, within reason."""
        across, up = (it if it >= LEAST_TERRAIN_PX else 2 * LEAST_TERRAIN_PX for it in self.art_density)
        return across // math.ceil(across / MOST_MARK_PX), up // math.ceil(up / MOST_MARK_PX)

    @property
    def density(self) -> tuple[int, int]:
        """The pixels across and up one cell that keep all the detail of its art and its stains."""
        (across, up), stained = self.art_density, self.stains.density if self.stains else (1, 1)
        return across * -(-stained[0] // across), up * -(-stained[1] // up)


def _release(layers: dict[Source, Any], palettes: dict[int, Palette], *kept: dict[Any, Any]) -> None:
    """Give back the rows of these layers and palettes, but for those that are among the `kept` ones too."""
    staying = {*(it for _, it in kept[0].values()), *kept[1].values()}
    for it in {*(it for _, it in layers.values()), *palettes.values()} - staying:
        it.release()
