"""Puts lamps, glowing ground, the ambient color and the fog together, for the ground and for bodies."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color
from rampfire.components.color import to_unit
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import FULL_LIGHT, REMEMBERED, Changes, DrawPlan, Memo, TileRect, ViewLight
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fine_grid import blended_edges, darker_edges
from rampfire.systems.tilemap.fog import EXPLORED, Fog, Mask
from rampfire.systems.tilemap.lamps import lamps_of
from rampfire.systems.tilemap.layer import Layer, tile_noise
from rampfire.systems.tilemap.light_field import MARGIN_TILES, LightField
from rampfire.systems.tilemap.rects import cut_out, widened, within

MAX_LIT_TILES = 512**2
# The field is made this much larger than the camera needs, so that a step does not start it over.
SLACK_TILES = 6
GLOW_TILES = 3
JITTER = 0.1
BRIGHTEST = 255 / FULL_LIGHT
Light = NDArray[np.float32]


class Lighting:
    """Works out the light in one view. All that it keeps is a cache, so no other view is changed by it."""

    def __init__(self, plan: DrawPlan, tile_size: float, seed: int, comfort: Comfort) -> None:
        self._plan, self._tile_size, self._seed, self._comfort = plan, tile_size, seed, comfort
        self.field: LightField | None = None
        self._tiles: NDArray[Any] = np.zeros(0)
        self._tile_changes = 0
        self._shape: tuple[int, ...] = ()
        self._changes = Changes(plan.bodies, "center", "color", "scatter", "presence", "sight", "lit", "remembered")
        self._lamps, self._bodies = Memo[None](), Memo[Light]()
        self._steady_light, self._haze = Memo[tuple[Light, Light]](), Memo[tuple[Light, Light, Light]]()
        self._light, self._ground, self._tints = Memo[Light](), Memo[NDArray[np.uint8]](), Memo[Light]()

    def shine(self, layer: Layer, ambient: Color, fog: Fog, covers: Covers, rect: TileRect, now: float) -> ViewLight:
        """The light on the ground and on the bodies in a view."""
        field, plan = self._field_for(rect, layer.tiles.shape), self._plan
        near = cut_out(layer.tiles, field.rect, MARGIN_TILES, -1)
        if not np.array_equal(near, self._tiles):
            self._tiles, self._tile_changes = near, self._tile_changes + 1
        ground = (field, self._tile_changes, layer, fog, fog.version)
        bodies = self._changes.version

        def place_lamps() -> None:
            visible = cut_out(fog.visible, field.rect, MARGIN_TILES, False)
            field.update(lamps_of(plan, self._tile_size, field.rect), layer.opaque.take(near, mode="wrap"), visible)

        self._lamps.get((ground, plan.lights.version, plan.effects.version, bodies), place_lamps)
        steady = (ground, ambient, covers.version(now))
        base, jitter = self._steady_light.get(
            steady, lambda: self._steady(near, layer, ambient, fog, covers, field.rect, now)
        )
        part, shining = _fine_part(rect, field.rect), (steady, rect, field.pools_added, field.flickers and now)
        light = self._light.get(shining, lambda: _knee((field.at(part, now) + base[part]) * jitter[part]))

        contrast, fogged = self._comfort.high_contrast, (rect, fog, fog.moment(now), ambient)
        haze = self._haze.get(fogged, lambda: _haze(fog.texels(rect, now, is_fine=True), ambient))
        on_ground = self._ground.get((shining, fogged, contrast), lambda: self._texels(light, *haze))
        on_bodies = self._bodies.get((shining, contrast, bodies), lambda: self._on_bodies(light, rect, ambient))
        return ViewLight(on_ground, on_bodies)

    def _field_for(self, rect: TileRect, shape: tuple[int, ...]) -> LightField:
        def fits(held: slice, side: slice) -> bool:
            return all(0 <= slack <= 3 * SLACK_TILES for slack in (side.start - held.start, held.stop - side.stop))

        if self.field is None or not all(map(fits, self.field.rect, rect)) or shape != self._shape:
            self.field, self._shape = LightField(widened(rect, SLACK_TILES, shape)), shape
        return self.field

    def _steady(
        self, near: NDArray[Any], layer: Layer, ambient: Color, fog: Fog, covers: Covers, rect: TileRect, now: float
    ) -> tuple[Light, Light]:
        """The ambient color with what the ground itself gives off, and each tile's slight tint of its own."""
        cut = MARGIN_TILES - GLOW_TILES
        near, visible = near[cut:-cut, cut:-cut], cut_out(fog.visible, rect, GLOW_TILES, False)[..., np.newaxis]
        # Fire out of sight gives no light, since a creature may have lit it.
        glows = layer.glows.take(near, axis=0, mode="wrap") + covers.glow(rect, GLOW_TILES, self._shape, now) * visible
        base = _spread(glows.astype(np.float32), layer.opaque.take(near, mode="wrap")[..., np.newaxis], visible)
        tints = self._tints.get(rect, lambda: _tints(rect, self._seed))
        return base + np.array(to_unit(ambient)[:3], np.float32), tints

    def _texels(self, light: Light, seen: Light, unlit: Light, alpha: Light) -> NDArray[np.uint8]:
        least, most = self._comfort.ground_light_range()
        texels = np.empty((*light.shape[:2], 4), np.uint8)
        texels[..., :3] = np.minimum(np.clip(light, least, most) * seen + unlit, 255)
        texels[..., 3] = alpha
        return texels

    def _on_bodies(self, light: Light, rect: TileRect, ambient: Color) -> Light:
        bodies = self._plan.bodies
        rows = np.flatnonzero(bodies.live & (bodies["entity"] > 0))
        points = 2 * (bodies["center"][rows, ::-1] / self._tile_size - [side.start for side in rect])
        points = np.clip(points, 0, np.subtract(light.shape[:2], 1.001))
        (y, x), (up, right) = points.astype(np.intp).T, (points % 1).T[..., np.newaxis]
        lower, upper = (light[row, x] * (1 - right) + light[row, x + 1] * right for row in (y, y + 1))
        here = lower * (1 - up) + upper * up

        least, most = self._comfort.body_light_range()
        # A creature takes half of the light's hue, and little of its darkness.
        level = here.max(axis=1, keepdims=True)
        legible = np.clip((here + level) / 2 + np.maximum(least - level, 0), least * least, most)
        here = np.where(bodies["remembered"][rows, np.newaxis], here, legible)
        lit = bodies["lit"][rows, np.newaxis]
        colors = bodies["light"].copy()
        colors[rows] = here * lit + _remembered(ambient) * (1 - lit)
        return colors


def _tints(rect: TileRect, seed: int) -> Light:
    noise = np.dstack([tile_noise(rect, seed + 1 + channel) for channel in range(4)]).astype(np.float32)
    return blended_edges(np.asarray(1 + JITTER * (0.7 * noise[..., 3:] + 0.3 * noise[..., :3] - 0.5)))


def _fine_part(rect: TileRect, outer: TileRect) -> tuple[slice, slice]:
    rows, columns = (slice(2 * side.start, 2 * side.stop + 1) for side in within(rect, outer))
    return rows, columns


def _spread(glows: Light, walls: Mask, visible: Mask) -> Light:
    """The glow on the fine grid, less the margin of these tiles. It seeps a tile farther with each round.

    A wall takes it only from ground in sight, and passes none on.
    """
    light = glows
    for _ in range(GLOW_TILES * bool(glows.any())):
        passed = np.where(walls, glows, light)
        light = np.maximum(glows, np.where(walls, _seeped(passed * visible), _seeped(passed)))
    inner = (slice(GLOW_TILES, -GLOW_TILES),) * 2
    light, walls = light[inner], walls[inner]
    # Beside a wall, the mean of two tiles would light the dark one.
    most = np.where(blended_edges(walls.astype(np.float32)) > 0, 2 * darker_edges(light), np.float32(np.inf))
    return np.minimum(blended_edges(light), most)


def _seeped(light: Light) -> Light:
    edged = np.zeros((len(light) + 2, light.shape[1] + 2, 3), np.float32)
    edged[1:-1, 1:-1] = light
    below, above, left, right = edged[:-2, 1:-1], edged[2:, 1:-1], edged[1:-1, :-2], edged[1:-1, 2:]
    most = np.maximum(np.maximum(below, above), np.maximum(left, right))
    return np.asarray(0.4 * most + 0.16 * (below + above + left + right))


def _knee(light: Light) -> Light:
    """Light may pass 1, ever more slowly."""
    over = np.maximum(light - 1, 0)
    return np.asarray(light - over + over / (1 + over / np.float32(BRIGHTEST - 1)))


def _remembered(ambient: Color) -> Light:
    """Always darker and bluer than any ground in sight."""
    return np.asarray(np.multiply(REMEMBERED, min(1.3 * sum(to_unit(ambient)[:3]) / 3, 1)), np.float32)


def _haze(fog_texels: NDArray[np.uint8], ambient: Color) -> tuple[Light, Light, Light]:
    """What multiplies the light, what is added to it, and the ground's opacity, all on the scale of bytes."""
    fine = fog_texels.astype(np.float32)
    level = fine[..., :1] / EXPLORED
    seen, alpha = (share * share * (3 - 2 * share) for share in (np.clip(level - 1, 0, 1), np.minimum(level, 1)))
    unlit = _remembered(ambient) * (1 - seen) + fine[..., 1:] * (2.2 / 255)
    return seen * FULL_LIGHT, unlit * FULL_LIGHT + 0.5, np.rint(alpha[..., 0] * 255)
