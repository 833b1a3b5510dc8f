"""Follows the world's `TileMap`."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color, RampfireError, Tile, TileMap
from rampfire.components.covers import Cover
from rampfire.systems.assets import Images
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import CoverPlan, Window
from rampfire.systems.ramps import Ramps
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fog import EXPLORED, Fog
from rampfire.systems.tilemap.lighting import MAX_WINDOW_TILES, Lighting
from rampfire.systems.tilemap.palette import Palette, check_tiles
from rampfire.systems.tilemap.reveals import Reveal
from rampfire.systems.tilemap.sight import are_seen, fog_bodies


class Ground:
    """The plan's `GroundPlan`. Only the two masks are compared whole; tiles are read where the camera looks."""

    def __init__(
        self, plan: DrawPlan, images: Images, ramps: Ramps, tile_size: float, seed: int, comfort: Comfort
    ) -> None:
        self._plan, self._images, self._ramps = plan, images, ramps
        self.tile_size = tile_size
        self.level: TileMap | None = None
        self.levels_shown = 0
        self._tiles: NDArray[Any] = np.zeros((0, 0), int)
        self._fog: Fog | None = None
        self._seed, self._comfort = seed, comfort
        self._palette, self._is_palette_stale = Palette(plan, images, ramps, ()), False
        self._ambient: Color | None = None
        self._covers, self.lighting = Covers(plan, ramps), Lighting(plan, tile_size, seed, comfort)
        self._reveals: list[Reveal] = []
        self._fogged: object = None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._tiles.shape

    @property
    def is_lit(self) -> bool:
        return self._ambient is not None

    def is_seen(self, tiles: NDArray[np.float64], visible: NDArray[Any] | None = None) -> NDArray[np.bool_]:
        """For rows of x and y, as in a `Position`. With no map everything is; off the map, nothing.

        With another mask of this map, a tile must be `visible` in that too.
        """
        if self._fog is None:
            return np.ones(len(tiles), bool)
        cells = np.floor(tiles + 0.5)
        on_map = cells % self.shape[::-1]
        x, y = on_map.T.astype(np.intp)
        is_seen = (cells == on_map).all(axis=1) & self._fog.visible[y, x]
        if visible is not None and visible.shape == self.shape:
            is_seen &= visible[y, x] != 0
        return np.asarray(is_seen)

    def is_revealing(self, now: float) -> bool:
        return bool(self._reveals) or (self._fog is not None and now < self._fog.sweeping_until)

    def reveal(self, reveal: Reveal) -> None:
        """It waits for the next update, so the host may mark the ground explored before or after this call."""
        self._reveals.append(reveal._replace(seconds=self._comfort.seconds(reveal.seconds)))

    def forget_reveals(self) -> None:
        self._reveals = []

    def notice(self, maps: list[TileMap], covers: list[Cover], now: float) -> None:
        if not (maps or covers or self.level or self._reveals):
            return
        reveals, self._reveals = self._reveals, []
        if len(maps) > 1:
            raise RampfireError(f"the world holds {len(maps)} TileMaps, but a stage shows one; delete the others")
        self._follow(maps[0] if maps else None, now)
        for reveal in reveals:
            if self._fog is None:
                raise RampfireError("reveal needs a TileMap in the world")
            if reveal.mask.shape != self.shape:
                raise RampfireError(f"a reveal's mask has shape {reveal.mask.shape}, but the map's is {self.shape}")
            self._fog.sweep(reveal, now)
        if self._fog and (covers or len(self._covers)):
            self._covers.notice(covers, self.shape, now)
        elif covers:
            raise RampfireError(f"a {type(covers[0]).__name__} needs a TileMap in the world")

    def would_see(self, rows: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Will the next update find these bodies in sight? The host may have changed its field of view."""
        level, bodies = self.level, self._plan.bodies
        return are_seen(bodies, rows, level.visible, self.tile_size) if level else np.ones(len(rows), bool)

    def forget_palette(self) -> None:
        self._is_palette_stale = True

    def settle(self, now: float) -> None:
        if self._fog:
            self._fog.settle(now)
        self._covers.settle(now)

    def fog_bodies(self, now: float) -> None:
        bodies = self._plan.bodies
        fog_version = self._fog and (self.fog_version(now), self.is_lit)
        if self._fogged != (fog_version, self._fog and bodies.version):
            fog_bodies(bodies, self._fog, self.tile_size, now)
            self._fogged = (fog_version, self._fog and bodies.version)

    def tile_at(self, world_x: float, world_y: float) -> tuple[int, int]:
        return math.floor(world_x / self.tile_size), math.floor(world_y / self.tile_size)

    def tile_rows(self, window: Window) -> NDArray[np.intp]:
        return self._palette.rows(self._tiles[window], window, self._seed)

    def shine(self, window: Window, now: float) -> NDArray[np.uint8] | None:
        count = math.prod(side.stop - side.start for side in window)
        if self._ambient is None or self._fog is None or not 0 < count <= MAX_WINDOW_TILES:
            return None
        return self.lighting.shine(self._tiles, self._palette, self._ambient, self._fog, self._covers, window, now)

    def cover_plans(self, window: Window, now: float) -> list[CoverPlan]:
        if self._fog is None or not len(self._covers):
            return []
        seen = np.clip(self._fog.levels(window, now) / EXPLORED - 1, 0, 1) * self._fog.visible[window]
        return self._covers.plans(window, seen, now)

    def fog_version(self, now: float) -> object:
        return self._fog and (self._fog, self._fog.moment(now))

    def fog_texels(self, window: Window, now: float) -> NDArray[np.uint8]:
        assert self._fog is not None
        return self._fog.texels(window, now)

    def _follow(self, level: TileMap | None, now: float) -> None:
        if level is None:
            self._set_palette(())
            self._covers.clear()
            self.level = self._fog = self._plan.ground = self._ambient = None
            return
        level.check_shapes()
        if level.palette is not self._palette.entries or level.tiles is not self._tiles:
            check_tiles(level.tiles, len(level.palette))
        self._set_palette(level.palette)
        if self._fog is None or level is not self.level or level.tiles.shape != self.shape:
            self._fog = Fog(level.visible, level.explored, now)
            self._covers.clear()
        else:
            self._fog.notice(level.visible, level.explored, now)
        self.levels_shown += level is not self.level
        self.level, self._tiles, self._plan.ground = level, level.tiles, self
        self._ambient = level.ambient

    def _set_palette(self, entries: tuple[Tile | None, ...]) -> None:
        if self._is_palette_stale or entries is not self._palette.entries:
            before, self._palette = self._palette, Palette(self._plan, self._images, self._ramps, entries)
            before.release()
            self._is_palette_stale = False
