"""Follows the world's `TileMap`."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color, FogStyle, RampfireError, TileMap
from rampfire.components.color import to_unit
from rampfire.components.covers import Cover
from rampfire.systems.assets import Images
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import REMEMBERED, Changes, CoverPlan, DrawPlan, Memo, Rows, TileRect, ViewLight
from rampfire.systems.plan.ground import LayerPlan
from rampfire.systems.ramps import Ramps
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fog import EXPLORED, Fog, Mask
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.tilemap.layers import Layers
from rampfire.systems.tilemap.lighting import MAX_LIT_TILES, Lighting, exposures, remembered_under
from rampfire.systems.tilemap.memory import Sight
from rampfire.systems.tilemap.palette import TileRows
from rampfire.systems.tilemap.rects import cut_out, grown, widened
from rampfire.systems.tilemap.reveals import Reveal
from rampfire.systems.tilemap.roofs import thinned
from rampfire.systems.tilemap.sight import are_seen, line_of_sight, on_the_near_side
from rampfire.systems.tilemap.spreading import spread_over
from rampfire.systems.tilemap.surface import colors_in, walls_in

MOST_WATCHED_TILES = 256**2
"""A field of view up to this large is copied in every update. A larger one is copied only as it goes out of sight."""
KEPT_SIGHTS = 16


class Ground:
    """The map as it is shown, which is the plan's `GroundPlan`. Only its two masks are compared whole."""

    def __init__(self, plan: DrawPlan, images: Images, ramps: Ramps, grid: Grid, seed: int, comfort: Comfort) -> None:
        self._plan, self.grid, self.tile_size = plan, grid, grid.tile_size
        self.level: TileMap | None = None
        self.levels_shown = 0
        self.shape: tuple[int, ...] = (0, 0)
        self.layers = Layers(TileRows(plan, images, ramps), grid, self.look, seed)
        self.ambient: Color | None = None
        """`None` while the map is not lit."""
        self.reveals: list[Reveal] = []
        """They wait for the next update, so the host may mark the ground explored before or after it asks."""
        self.fog: Fog | None = None
        self.learned: Any = None
        """The tiles that were explored in this update without being seen, if any were."""
        self._covers, self.lighting = Covers(plan, ramps), Lighting(plan, grid.tile_size, seed, comfort)
        self._sights: dict[tuple[int, ...], tuple[object, Sight]] = {}
        self._creatures = Changes(
            plan.bodies, "center", "ground", "color", "scatter", "presence", "sight", "remembered"
        )
        self._above, self._style = Memo[Any](), Memo[None]()
        self._set_style(FogStyle(), None)

    @property
    def stacks(self) -> tuple[Sequence[LayerPlan], Sequence[LayerPlan]]:
        """The layers under the bodies, and those above."""
        return self.layers.stacks

    @property
    def density(self) -> tuple[int, int]:
        """The pixels across and up one cell that keep all the detail of its art."""
        return self.layers.density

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
            self._covers.sync(covers, self.grid, self.shape, now)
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
        if self.level is None:
            return np.ones(len(rows), bool)
        return are_seen(self._plan.bodies, rows, self.grid.view(self.level.visible), self.tile_size)

    def look(self, rect: TileRect, now: float) -> Sight:
        """What is known of a rectangle. Ground that is fading into the unseen is still known."""
        fog = self.fog
        assert fog
        key, moment = (rect[0].start, rect[0].stop, rect[1].start, rect[1].stop), (fog, fog.moment(now))
        if (last := self._sights.get(key)) is None or last[0] != moment:
            on_map = widened(rect, 0, self.shape)
            visible, is_known = fog.visible[on_map], fog.known(on_map, now)
            # The same array for as long as it can be, since layers compare it by identity.
            if last and last[1].is_known is not None and np.array_equal(last[1].is_known, is_known):
                is_known = last[1].is_known
            if len(self._sights) >= KEPT_SIGHTS:
                self._sights.clear()
            sight = Sight(rect, on_map, None if visible.all() else visible, None if is_known.all() else is_known)
            last = self._sights[key] = moment, sight
        return last[1]

    def reached_from(self, x: int, y: int, visible: Mask) -> Mask:
        """Of the square of tiles round one, those that are `visible` and that no wall shields from it."""
        if self.fog is None:
            return visible
        reach = len(visible) // 2
        opaque = self.walls_in(grown((slice(y, y + 1), slice(x, x + 1)), reach))
        return on_the_near_side(line_of_sight(opaque, reach, reach), opaque, visible) & visible

    def spread(
        self, corner: Sequence[int], shape: tuple[int, ...], origin: tuple[float, float] | None
    ) -> tuple[NDArray[Any], Mask]:
        """For an array of tiles that begins at a corner: how far each is from `origin`, and whether that reaches it.

        It goes round walls. With no origin, it reaches all but the walls at once.
        """
        own = slice(corner[1], corner[1] + shape[0]), slice(corner[0], corner[0] + shape[1])
        return spread_over(own, origin, self.walls_in)

    def exposure_at(self, x: int, y: int) -> float:
        """How many times more light than usual a tile is given, because its art is dark."""
        if self.ambient is None:
            return 1
        sight = self.look((slice(y, y + 1), slice(x, x + 1)), self._plan.now)
        return float(exposures(colors_in(self.layers, sight))[0].max())

    def takes_stains(self, rect: TileRect) -> Mask:
        """The tiles there that have ground to stain, which walls and the void do not."""
        sight = self.look(rect, self._plan.now)
        is_open = ~walls_in(self.layers, sight)
        for layer in self.layers.tiles:
            is_open &= ~layer.palette.is_raised.take(layer.numbers(sight))
        has_ground = [it.palette.is_drawn.take(it.numbers(sight)) for it in self.layers.tiles]
        return is_open & (np.any(has_ground, axis=0) if has_ground else True)

    def walls_in(self, rect: TileRect) -> Mask:
        """The tiles there that are walls, or are off the map."""
        if self.fog is None:
            return np.zeros([it.stop - it.start for it in rect], bool)
        is_outside = cut_out(np.broadcast_to(False, self.shape), rect, 0, True)
        return np.asarray(is_outside | walls_in(self.layers, self.look(rect, self._plan.now)))

    def light(self, rect: TileRect, now: float) -> ViewLight | None:
        """The light in a view. A map that is not lit needs none, unless some of it stands or lies above."""
        under, above = self.stacks
        if self.fog is None or not (self.ambient is not None or above or any(it.stands for it in under)):
            return None
        if not 0 < math.prod(side.stop - side.start for side in rect) <= MAX_LIT_TILES:
            return None
        ground, bodies = self.lighting.shine(self, self._covers, rect, now)
        # By identity: the memo holds the array, so no other can take its id.
        inputs = above and (id(ground), rect, self._creatures.version)
        _, roofs = self._above.get(inputs, lambda: (ground, thinned(ground, self._plan.bodies, rect, self.tile_size)))
        return ViewLight(ground, roofs, bodies)

    def glows(self, rect: TileRect, now: float) -> NDArray[np.float32]:
        """The color that each visible tile there gives off."""
        sight = self.look(rect, now)
        glows = np.zeros((*(it.stop - it.start for it in rect), 3), np.float32)
        for layer in (it for it in self.layers.tiles if it.palette.glows.any()):
            np.maximum(glows, layer.palette.glows.take(layer.numbers(sight), axis=0), out=glows)
        return glows if sight.visible is None else glows * sight.visible[..., np.newaxis]

    def overview(self, rect: TileRect, now: float) -> tuple[NDArray[np.float32], Mask]:
        """Each tile's mean color as the player knows it, clear if she does not, and whether it is a wall."""
        sight = self.look(rect, now)
        colors = colors_in(self.layers, sight)
        colors[..., 3] *= True if sight.is_known is None else sight.is_known
        return colors, walls_in(self.layers, sight)

    def cover_plans(self, rect: TileRect, now: float) -> list[CoverPlan]:
        """The fire and gas that can be seen in a view."""
        if self.fog is None or not self._covers.show(now):
            return []
        seen = np.clip(self.fog.levels(rect, now) / EXPLORED - 1, 0, 1) * self.fog.visible[rect]
        return self._covers.plans(rect, seen, now)

    def _follow(self, level: TileMap | None, now: float) -> None:
        layers, self.learned = self.layers, None
        if level is None:
            layers.clear()
            self._covers.clear()
            self.level = self.fog = self._plan.ground = self.ambient = None
            return
        level.check_shapes()
        layers.follow(level)
        visible, explored = self.grid.view(level.visible), self.grid.view(level.explored)
        if self.fog is None or level is not self.level or level.tiles.shape != self.shape:
            self.fog = Fog(visible, explored, now)
            self._covers.clear()
            layers.stains.clear()
        else:
            was_watched = self.fog.watched(MOST_WATCHED_TILES)
            if changes := self.fog.sync(visible, explored, now):
                self.learned = changes.learned
                layers.stains.uncover(self.fog.visible, self.fog.view_rect)
                for memory in layers.memories:
                    memory.remember(changes.learned)
                    if not was_watched:
                        memory.remember(changes.hidden)
        if watched := self.fog.watched(MOST_WATCHED_TILES):
            for memory in layers.memories:
                memory.remember(*watched)
        self.levels_shown += level is not self.level
        self.level, self.shape, self.ambient, self._plan.ground = level, level.tiles.shape, level.ambient, self
        self.bounds, self.reach = layers.bounds, layers.reach
        self._style.get((level.fog, level.ambient), lambda: self._set_style(level.fog, level.ambient))

    def _set_style(self, style: FogStyle, ambient: Color | None) -> None:
        usual = REMEMBERED if ambient is None else remembered_under(ambient)
        self.remembered: tuple[float, ...] = usual if style.remembered is None else to_unit(style.remembered)[:3]
        (*rgb, alpha), self.softness = to_unit(style.unseen), style.softness
        self.unseen: tuple[float, ...] = (*(it * alpha for it in rgb), alpha)
