"""Follows the world's `TileMap`."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import Color, RampfireError, Tile, TileMap, checks
from rampfire.components.color import to_unit
from rampfire.systems.ground.fog import Fog, Reveal
from rampfire.systems.ground.sight import light_bodies
from rampfire.systems.images import Images
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import Window
from rampfire.systems.ramps import Ramps
from rampfire.systems.transitions.patterns import nearest_first, wipe_pattern
from rampfire.systems.transitions.transition import Transition, TransitionSource, transition_of

REVEAL_SECONDS = 1.5
# A wipe's tiles fade in faster, or its ragged edge would blur away.
SWEEP_FRONT, WIPE_FRONT = 0.3, 0.1


class Ground:
    """The plan's `GroundPlan`. Only the two masks are compared whole; tiles are read where the camera looks."""

    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, tile_size: float) -> None:
        self._plan, self._images, self._ramps = plan, images, ramps
        self.tile_size = tile_size
        self.glow = (0.0, 0.0, 0.0)
        self.level: TileMap | None = None
        self._tiles: NDArray[Any] = np.zeros((0, 0), int)
        self._fog: Fog | None = None
        self._palette: tuple[Tile | None, ...] | None = None
        self._palette_rows = np.zeros(0, np.intp)
        self._reveals: list[Reveal] = []
        self._lit: object = None

    @property
    def shape(self) -> tuple[int, ...]:
        return self._tiles.shape

    def is_revealing(self, now: float) -> bool:
        return bool(self._reveals) or (self._fog is not None and now < self._fog.sweeping_until)

    def reveal(
        self,
        mask: ArrayLike,
        origin: tuple[float, float] | None,
        seconds: float | None,
        pattern: TransitionSource | None,
        glow: Color | None,
        replay: bool,
    ) -> None:
        """It waits for the next update, so the host may mark the ground explored before or after this call."""
        if origin is not None or pattern is None:
            origin = checks.pair("a reveal's origin", origin)
        if seconds is None:
            seconds = pattern.seconds if isinstance(pattern, Transition) else REVEAL_SECONDS
        seconds = checks.not_negative("a reveal's seconds", seconds)
        if pattern is None:
            assert origin is not None
            turns, front = nearest_first(origin), SWEEP_FRONT
        else:
            turns, front = wipe_pattern(transition_of(pattern), origin), WIPE_FRONT
        if glow is not None:
            red, green, blue, alpha = to_unit(glow)
            self.glow = (red * alpha, green * alpha, blue * alpha)
        self._reveals.append(Reveal(np.array(mask, bool), turns, seconds, front, glow is not None, replay))

    def notice(self, maps: list[TileMap], now: float) -> None:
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

    def notice_sight(self, now: float) -> None:
        """Catch up with the field of view between updates."""
        level = self.level
        if level and self._fog and level.visible.shape == level.explored.shape == self.shape:
            self._fog.notice(level.visible, level.explored, now)

    def forget_palette(self) -> None:
        self._palette = None

    def settle(self, now: float) -> None:
        if self._fog:
            self._fog.settle(now)

    def light_bodies(self, now: float) -> None:
        bodies = self._plan.bodies
        fog_version = self.fog_version(now)
        if self._lit is None or self._lit != (fog_version, self._fog and bodies.version):
            light_bodies(bodies, self._fog, self.tile_size, now)
            self._lit = (fog_version, self._fog and bodies.version)

    def tile_at(self, world_x: float, world_y: float) -> tuple[int, int]:
        return math.floor(world_x / self.tile_size), math.floor(world_y / self.tile_size)

    def tile_rows(self, window: Window) -> NDArray[np.intp]:
        tiles = self._tiles[window]
        _check_tiles(tiles, len(self._palette_rows))
        return self._palette_rows.take(tiles)

    def fog_version(self, now: float) -> object:
        return self._fog and (self._fog, self._fog.version, min(now, self._fog.easing_until))

    def fog_texels(self, window: Window, now: float) -> NDArray[np.uint8]:
        assert self._fog is not None
        return self._fog.texels(window, now)

    def _follow(self, level: TileMap | None, now: float) -> None:
        if level is None:
            self._set_palette(())
            self.level = self._fog = self._plan.ground = None
            return
        level.check_shapes()
        if level.palette is not self._palette or level.tiles is not self._tiles:
            _check_tiles(level.tiles, len(level.palette))
        self._set_palette(level.palette)
        if self._fog is None or level is not self.level or level.tiles.shape != self.shape:
            self._fog = Fog(level.visible, level.explored, now)
        else:
            self._fog.notice(level.visible, level.explored, now)
        self.level, self._tiles, self._plan.ground = level, level.tiles, self

    def _set_palette(self, palette: tuple[Tile | None, ...]) -> None:
        if palette is self._palette:
            return
        entries = [self._resolve(tile) for tile in palette]
        for row in self._palette_rows.tolist():
            self._plan.tiles.remove(row)
        self._palette_rows = np.array([self._plan.tiles.add(**fields) for fields in entries], int)
        self._palette = palette

    def _resolve(self, tile: Tile | None) -> dict[str, int]:
        """Animated tiles all play from the clock's start, so that they keep in step."""
        plan = self._plan
        picture = self._images.get(tile.image, tile.frame) if tile else None
        ramp = self._ramps.first_of(tile.ramp, self._images.own_ramp(tile.image)) if tile else None
        plays = bool(picture and picture.timing)
        plan.has_animations |= plays
        return {"image": plan.images.number(picture), "ramp": plan.ramps.number(ramp), "plays": plays}


def _check_tiles(tiles: NDArray[Any], palette_size: int) -> None:
    for tile in (tiles.min(), tiles.max()):
        if not 0 <= tile < palette_size:
            raise RampfireError(f"the map holds the tile {int(tile)}, but its palette has only 0 to {palette_size - 1}")
