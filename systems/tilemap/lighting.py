"""Puts lamps, glowing ground, the ambient color and the fog together, for the ground and for bodies."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color
from rampfire.components.color import to_unit
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import FULL_LIGHT, REMEMBERED
from rampfire.systems.plan.plan import Window
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fine_grid import blended_edges, darker_edges
from rampfire.systems.tilemap.fog import EXPLORED, Fog
from rampfire.systems.tilemap.lamps import lamps_of
from rampfire.systems.tilemap.light_field import MARGIN_TILES, LightField
from rampfire.systems.tilemap.memo import Memo
from rampfire.systems.tilemap.palette import Palette, tile_luck

MAX_WINDOW_TILES = 512**2
# The field is made this much larger than the camera needs, so that a step does not start it over.
SLACK_TILES = 6
GLOW_TILES = 3
JITTER = 0.1
BRIGHTEST = 255 / FULL_LIGHT
Light = NDArray[np.float32]


class Lighting:
    def __init__(self, plan: DrawPlan, tile_size: float, seed: int, comfort: Comfort) -> None:
        self._plan, self._tile_size, self._seed, self._comfort = plan, tile_size, seed, comfort
        self.field: LightField | None = None
        self._tiles: NDArray[Any] = np.zeros(0)
        self._tile_changes = 0
        self._shape: tuple[int, ...] = ()
        self._lamps, self._bodies = Memo[None](), Memo[None]()
        self._steady_light, self._haze = Memo[tuple[Light, Light]](), Memo[tuple[Light, Light, Light]]()
        self._light, self._ground = Memo[Light](), Memo[NDArray[np.uint8]]()

    def shine(
        self,
        tiles: NDArray[Any],
        palette: Palette,
        ambient: Color,
        fog: Fog,
        covers: Covers,
        window: Window,
        now: float,
    ) -> NDArray[np.uint8]:
        """See `GroundPlan.shine`."""
        field, plan = self._field_for(window, tiles.shape), self._plan
        near = _around(tiles, field.window, MARGIN_TILES)
        if not np.array_equal(near, self._tiles):
            self._tiles, self._tile_changes = near, self._tile_changes + 1
        ground = (field, self._tile_changes, palette)

        def place_lamps() -> None:
            field.update(lamps_of(plan, self._tile_size, field.window), _opaque(palette, near))

        # A burst dims its body's light, by adjustments that the version does not count.
        scatters = plan.bodies["scatter"].take(plan.lights["body"]).tobytes()
        self._lamps.get((ground, plan.lights.version, plan.bodies.version, scatters), place_lamps)

        steady = (ground, ambient, covers.version(now), fog.version if len(covers) else 0)
        base, jitter = self._steady_light.get(
            steady, lambda: self._steady(near, palette, ambient, fog, covers, field.window, now)
        )
        part, shining = _fine_part(window, field.window), (steady, window, field.pools_added, field.flickers and now)
        light = self._light.get(shining, lambda: _knee((field.at(part, now) + base[part]) * jitter[part]))

        contrast = self._comfort.high_contrast
        self._bodies.get((shining, contrast, plan.bodies.version), lambda: self._light_bodies(light, window, ambient))
        fogged = (window, fog, fog.moment(now), ambient)
        haze = self._haze.get(fogged, lambda: _haze(fog.texels(window, now), ambient))
        return self._ground.get((shining, fogged, contrast), lambda: self._texels(light, *haze))

    def _field_for(self, window: Window, shape: tuple[int, ...]) -> LightField:
        def fits(held: slice, side: slice) -> bool:
            return all(0 <= slack <= 3 * SLACK_TILES for slack in (side.start - held.start, held.stop - side.stop))

        if self.field is None or not all(map(fits, self.field.window, window)) or shape != self._shape:
            rows, columns = (
                slice(max(side.start - SLACK_TILES, 0), min(side.stop + SLACK_TILES, size))
                for side, size in zip(window, shape, strict=True)
            )
            self.field, self._shape = LightField((rows, columns)), shape
        return self.field

    def _steady(
        self, near: NDArray[Any], palette: Palette, ambient: Color, fog: Fog, covers: Covers, window: Window, now: float
    ) -> tuple[Light, Light]:
        """The ambient color with what the ground itself gives off, and each tile's slight tint of its own."""
        cut = MARGIN_TILES - GLOW_TILES
        near = near[cut:-cut, cut:-cut]
        glows = np.append(palette.glows, np.zeros((1, 3), np.float32), axis=0).take(near, axis=0, mode="wrap")
        if len(covers):
            wider, inner = _grown(window, GLOW_TILES, fog.visible.shape)
            # Fire out of sight gives no light, since a creature may have lit it.
            glows[inner] += covers.glow(wider, now) * fog.visible[wider][..., np.newaxis]
        spread = _spread(glows, _opaque(palette, near))
        base = blended_edges(spread[GLOW_TILES:-GLOW_TILES, GLOW_TILES:-GLOW_TILES]) + np.array(
            to_unit(ambient)[:3], np.float32
        )
        luck = np.dstack([tile_luck(window, self._seed + 1 + channel) for channel in range(4)]).astype(np.float32)
        return base, blended_edges(np.asarray(1 + JITTER * (0.7 * luck[..., 3:] + 0.3 * luck[..., :3] - 0.5)))

    def _texels(self, light: Light, seen: Light, unlit: Light, alpha: Light) -> NDArray[np.uint8]:
        least, most = self._comfort.ground_light_range()
        texels = np.empty((*light.shape[:2], 4), np.uint8)
        texels[..., :3] = np.minimum(np.clip(light, least, most) * seen + unlit, 255)
        texels[..., 3] = alpha
        return texels

    def _light_bodies(self, light: Light, window: Window, ambient: Color) -> None:
        bodies = self._plan.bodies
        rows = np.flatnonzero(bodies.live & bodies["fogged"] & (bodies["entity"] > 0))
        points = 2 * (bodies["center"][rows, ::-1] / self._tile_size - [side.start for side in window])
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
        bodies.adjust(rows, light=here * lit + _remembered(ambient) * (1 - lit))


def _opaque(palette: Palette, tiles: NDArray[np.intp]) -> NDArray[np.bool_]:
    """A tile of -1 is off the map, and clear."""
    return np.append(palette.opaque, False).take(tiles, mode="wrap")


def _around(tiles: NDArray[Any], window: Window, margin: int) -> NDArray[np.intp]:
    """The window with a margin, which is -1 off the map."""
    wider, inner = _grown(window, margin, tiles.shape)
    near = np.full([side.stop - side.start + 2 * margin for side in window], -1)
    near[inner] = tiles[wider]
    return near


def _grown(window: Window, margin: int, shape: tuple[int, ...]) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """The part of the map within `margin` of the window, and where that lies in the window with its whole margin."""
    wider, inner = [], []
    for side, size in zip(window, shape, strict=True):
        wider.append(slice(max(side.start - margin, 0), min(side.stop + margin, size)))
        inner.append(slice(wider[-1].start - side.start + margin, wider[-1].stop - side.start + margin))
    return (wider[0], wider[1]), (inner[0], inner[1])


def _fine_part(window: Window, within: Window) -> tuple[slice, slice]:
    rows, columns = (
        slice(2 * (side.start - outer.start), 2 * (side.stop - outer.start) + 1)
        for side, outer in zip(window, within, strict=True)
    )
    return rows, columns


def _spread(glows: Light, opaque: NDArray[np.bool_]) -> Light:
    """A glow seeps a tile farther with each round. A wall takes it, but does not pass it on."""
    light = glows
    for _ in range(GLOW_TILES * bool(glows.any())):
        passed = np.pad(np.where(opaque[..., np.newaxis], glows, light), ((1, 1), (1, 1), (0, 0)))
        beside = np.array([passed[:-2, 1:-1], passed[2:, 1:-1], passed[1:-1, :-2], passed[1:-1, 2:]])
        light = np.maximum(glows, 0.4 * beside.max(axis=0) + 0.16 * beside.sum(axis=0))
    return light


def _knee(light: Light) -> Light:
    """Light may pass 1, ever more slowly."""
    over = np.maximum(light - 1, 0)
    return np.asarray(light - over + over / (1 + over / np.float32(BRIGHTEST - 1)))


def _remembered(ambient: Color) -> Light:
    """Always darker and bluer than any ground in sight."""
    return np.asarray(np.multiply(REMEMBERED, min(1.3 * sum(to_unit(ambient)[:3]) / 3, 1)), np.float32)


def _haze(fog_texels: NDArray[np.uint8], ambient: Color) -> tuple[Light, Light, Light]:
    """What multiplies the light, what is added to it, and the ground's opacity, all on the scale of bytes."""
    fine = darker_edges(fog_texels).astype(np.float32)
    level = fine[..., :1] / EXPLORED
    seen, alpha = (share * share * (3 - 2 * share) for share in (np.clip(level - 1, 0, 1), np.minimum(level, 1)))
    unlit = _remembered(ambient) * (1 - seen) + fine[..., 1:] * (2.2 / 255)
    return seen * FULL_LIGHT, unlit * FULL_LIGHT + 0.5, np.rint(alpha[..., 0] * 255)
