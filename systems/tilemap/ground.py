"""Follows the world's `TileMap`."""

import math
from collections.abc import Sequence

import numpy as np

from rampfire.components import Color, RampfireError, TileMap
from rampfire.components.covers import Cover
from rampfire.systems.assets import Images
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import CoverPlan, DrawPlan, Rows, TileRect, ViewLight
from rampfire.systems.ramps import Ramps
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fog import EXPLORED, Fog, Mask
from rampfire.systems.tilemap.layer import Layer, check_tiles
from rampfire.systems.tilemap.lighting import MAX_LIT_TILES, Lighting
from rampfire.systems.tilemap.rects import cut_out
from rampfire.systems.tilemap.reveals import Reveal
from rampfire.systems.tilemap.sight import are_seen, line_of_sight, on_the_near_side


class Ground:
    """The map as it is shown, which is the plan's `GroundPlan`. Only its two masks are compared whole."""

    def __init__(
        self, plan: DrawPlan, images: Images, ramps: Ramps, tile_size: float, seed: int, comfort: Comfort
    ) -> None:
        self._plan, self._images, self._ramps, self.tile_size, self._seed = plan, images, ramps, tile_size, seed
        self.level: TileMap | None = None
        self.levels_shown = 0
        self.shape: tuple[int, ...] = (0, 0)
        self.layers: list[Layer] = []
        self.ambient: Color | None = None
        """`None` while the map is not lit."""
        self.reveals: list[Reveal] = []
        """They wait for the next update, so the host may mark the ground explored before or after it asks."""
        self.is_palette_stale = False
        self.fog: Fog | None = None
        self._tile_writer = plan.tiles.claim("palette")
        self._covers, self.lighting = Covers(plan, ramps), Lighting(plan, tile_size, seed, comfort)

    def sync(self, maps: Sequence[TileMap], covers: Sequence[Cover], now: float) -> None:
        """Follow the world's map, its fire and its gas, and start the reveals that are waiting."""
        if not (maps or covers or self.level or self.reveals):
            return
        reveals, self.reveals = self.reveals, []
        if len(maps) > 1:
            raise RampfireError(f"the world holds {len(maps)} TileMaps, but a stage shows one; delete the others")
        self._follow(maps[0] if maps else None, now)
        for reveal in reveals:
            if self.fog is None:
                raise RampfireError("reveal needs a TileMap in the world")
            if reveal.mask.shape != self.shape:
                raise RampfireError(f"a reveal's mask has shape {reveal.mask.shape}, but the map's is {self.shape}")
            self.fog.sweep(reveal, now)
        if self.fog and (covers or len(self._covers)):
            self._covers.sync(covers, self.shape, now)
        elif covers:
            raise RampfireError(f"a {type(covers[0]).__name__} needs a TileMap in the world")

    def settle(self, now: float) -> None:
        """Finish every reveal, and every ease of the fog, fire and gas."""
        if self.fog:
            self.fog.settle(now)
        self._covers.settle(now)

    def is_revealing(self, now: float) -> bool:
        """Is a reveal waiting, or under way?"""
        return bool(self.reveals) or (self.fog is not None and now < self.fog.sweeping_until)

    def would_see(self, rows: Rows) -> Mask:
        """Will the next update find these bodies in sight? The host may have changed its field of view."""
        level, bodies = self.level, self._plan.bodies
        return are_seen(bodies, rows, level.visible, self.tile_size) if level else np.ones(len(rows), bool)

    def reached_from(self, x: int, y: int, visible: Mask) -> Mask:
        """Of the square of tiles round one, those that are `visible` and that no wall shields from it."""
        if not self.layers:
            return visible
        layer, reach = self.layers[0], len(visible) // 2
        opaque = layer.opaque.take(cut_out(layer.tiles, (slice(y, y + 1), slice(x, x + 1)), reach, -1), mode="wrap")
        return on_the_near_side(line_of_sight(opaque, reach, reach), opaque, visible) & visible

    def light(self, rect: TileRect, now: float) -> ViewLight | None:
        """The light in a view, or `None` if the map is not lit."""
        count = math.prod(side.stop - side.start for side in rect)
        if self.ambient is None or self.fog is None or not 0 < count <= MAX_LIT_TILES:
            return None
        return self.lighting.shine(self.layers[0], self.ambient, self.fog, self._covers, rect, now)

    def cover_plans(self, rect: TileRect, now: float) -> list[CoverPlan]:
        """The fire and gas that can be seen in a view."""
        if self.fog is None or not len(self._covers):
            return []
        seen = np.clip(self.fog.levels(rect, now) / EXPLORED - 1, 0, 1) * self.fog.visible[rect]
        return self._covers.plans(rect, seen, now)

    def _follow(self, level: TileMap | None, now: float) -> None:
        if level is None:
            self._set_layers([])
            self._covers.clear()
            self.level = self.fog = self._plan.ground = self.ambient = None
            return
        level.check_shapes()
        if self.is_palette_stale or not self.layers or level.palette is not self.layers[0].palette:
            check_tiles(level.tiles, len(level.palette))
            layer = Layer(level.palette, self._plan, self._tile_writer, self._images, self._ramps, self._seed)
            self._set_layers([layer])
        elif level.tiles is not self.layers[0].tiles:
            check_tiles(level.tiles, len(level.palette))
        if self.fog is None or level is not self.level or level.tiles.shape != self.shape:
            self.fog = Fog(level.visible, level.explored, now)
            self._covers.clear()
        else:
            self.fog.sync(level.visible, level.explored, now)
        self.levels_shown += level is not self.level
        self.level, self.layers[0].tiles, self.shape = level, level.tiles, level.tiles.shape
        self.ambient, self._plan.ground = level.ambient, self

    def _set_layers(self, layers: list[Layer]) -> None:
        for layer in self.layers:
            layer.release()
        self.layers, self.is_palette_stale = layers, False
