"""A small picture of the map, as the player knows it."""

import math
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from arcade.types import Rect
from numpy.typing import NDArray

from rampfire.components import Color, checks
from rampfire.components.color import checked_color, to_unit
from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import RenderTarget, blank_target
from rampfire.systems.plan import Changes, Group, TileRect
from rampfire.systems.widgets.widget import Widget

# A title screen that has only widgets should not wait for the map's libraries.
if TYPE_CHECKING:
    from rampfire.systems.scene import Scene
    from rampfire.systems.tilemap.fog import Fog

LEAST_TILE_PX, MOST_TILE_PX = 2, 12
"""A map that would need smaller tiles than the first of these is shown in part."""
FLOOR_LEVEL, WALL_LEVEL, REMEMBERED_LEVEL = 0.42, 0.86, 0.62
"""How bright each is. Art of any brightness then reads alike, and keeps only its hue."""


class _Stage(Protocol):
    """A `Stage`."""

    scene: "Scene"


class Minimap(Widget):
    """A widget that shows the explored part of the map, with pale walls and a dot for each creature in sight.

    Args:
        stage: The stage whose map it shows.
        player: The entity whose dot is white. A map that is too large to show whole is shown around it.
        background: The color behind the map.
        creatures: The color of the other dots.
    """

    def __init__(
        self, rect: Rect, stage: _Stage, player: int | None = None, *, background: Color = "#0a0a14d8",
        creatures: Color = "#ff5848", comfort: Comfort | None = None,
    ) -> None:  # fmt: skip
        super().__init__(rect, pixelated=True, comfort=comfort)
        self._scene, self.player = stage.scene, player if player is None else checks.whole("player", player, 1)
        self.background, self.creatures = checked_color("background", background), checked_color("creatures", creatures)
        self._bodies = Changes(self._scene.plan.bodies, "center", "sight", "presence", "color", "scatter")
        self._target: RenderTarget | None = None
        self._shown: object = None

    def _picture(self) -> RenderTarget:
        size, ground, now = self._area.size_px, self._scene.ground, self._scene.clock.now
        if self._target is None or self._target.size != size:
            self._target, self._shown = blank_target(self._ctx, size), None
        rect, tile_px = self._part(size) if ground.fog else (None, 0)
        cells = [it.shown(ground.look(rect, now)).tobytes() for it in ground.layers.memories] if rect else None
        known = ground.fog and (ground.fog, ground.fog.moment(now), ground.stacks, self._bodies.version)
        if self._shown != (shown := (rect, cells, known, self.player, self.background, self.creatures)):
            pixels, self._shown = np.empty((size[1], size[0], 4), np.uint8), shown
            pixels[:] = np.rint(255 * _premultiplied(self.background))
            if rect and ground.fog:
                tiles = self._tiles(rect, ground.fog, now).repeat(tile_px, axis=0).repeat(tile_px, axis=1)
                left, bottom = (size[0] - tiles.shape[1]) // 2, (size[1] - len(tiles)) // 2
                pixels[bottom : bottom + len(tiles), left : left + tiles.shape[1]] = tiles
            self._target.write(pixels.tobytes())
        return self._target

    def _part(self, size_px: tuple[int, int]) -> tuple[TileRect, int]:
        """The tiles to show, and the pixels across each: a whole number, so that no wall is thinner than another."""
        ground, room = self._scene.ground, size_px[::-1]
        tile_px = min(
            max(min(px // tiles for px, tiles in zip(room, ground.shape, strict=True)), LEAST_TILE_PX),
            MOST_TILE_PX,
            *room,
        )
        entity, sides = self._scene.world.entities.get(self.player or 0), []
        assert ground.fog
        middle = self._scene.bodies.place_of(entity)[::-1] if entity else ground.fog.middle_of_view
        for at, px, count in zip(middle, room, ground.shape, strict=True):
            shown = min(px // tile_px, count)
            start = min(max(math.floor(at + 1 - shown / 2), 0), count - shown)
            sides.append(slice(start, start + shown))
        return (sides[0], sides[1]), tile_px

    def _tiles(self, rect: TileRect, fog: "Fog", now: float) -> NDArray[np.uint8]:
        colors, walls = self._scene.ground.overview(rect, now)
        peak = np.maximum(colors[..., :3].max(axis=-1, keepdims=True), 1e-3)
        hue = (colors[..., :3] + 1e-3) / peak
        # Walls are pale, and ground of a strong color, such as water or lava, is brighter than gray ground.
        level = FLOOR_LEVEL * (0.75 + 0.5 * peak + 0.7 * (1 - hue.min(axis=-1, keepdims=True)) ** 2)
        rgb = np.where(walls[..., np.newaxis], WALL_LEVEL * (0.65 + 0.35 * hue), level * hue)
        # Solid rock is left out, so that rooms have outlines.
        is_open = np.pad(~walls & (colors[..., 3] > 0), 1)
        is_open = is_open[:-2] | is_open[1:-1] | is_open[2:]
        alpha = (
            np.minimum(2 * colors[..., 3:], 1) * (is_open[:, :-2] | is_open[:, 1:-1] | is_open[:, 2:])[..., np.newaxis]
        )
        rgb *= np.where(fog.visible[rect], 1, REMEMBERED_LEVEL)[..., np.newaxis]
        tiles = np.dstack([rgb.clip(0, 1) * alpha, alpha]) + _premultiplied(self.background) * (1 - alpha)
        self._add_dots(tiles, rect)
        return np.asarray(np.rint(255 * tiles), np.uint8)

    def _add_dots(self, tiles: NDArray[Any], rect: TileRect) -> None:
        plan, bodies = self._scene.plan, self._scene.plan.bodies
        is_creature = plan.shown_bodies() & (bodies["group"] != Group.PROPS.value) & ~bodies["remembered"]
        rows = np.flatnonzero(is_creature & (bodies["sight"] > 0) & (bodies["serial"] == 0))
        x, y = (np.floor(bodies["center"][rows] / self._scene.tile_size) - (rect[1].start, rect[0].start)).astype(int).T
        is_inside = (x >= 0) & (x < tiles.shape[1]) & (y >= 0) & (y < len(tiles))
        for are_chosen, color in (
            (is_inside, self.creatures),
            (is_inside & (bodies["entity"][rows] == self.player), "white"),
        ):
            tiles[y[are_chosen], x[are_chosen]] = _premultiplied(color)


def _premultiplied(color: Color) -> NDArray[np.float64]:
    *rgb, alpha = to_unit(color)
    return np.array([*(it * alpha for it in rgb), alpha])
