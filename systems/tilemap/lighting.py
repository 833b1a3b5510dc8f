"""Puts lamps, glowing ground, the ambient color and the fog together, for the ground and for bodies."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Color
from rampfire.components.color import to_unit
from rampfire.systems.comfort import Comfort
from rampfire.systems.plan import FULL_LIGHT, REMEMBERED, Changes, DrawPlan, Group, Memo, TileRect
from rampfire.systems.tilemap.choosing import tile_noise
from rampfire.systems.tilemap.covers import Covers
from rampfire.systems.tilemap.fine_grid import blended_edges, darker_edges
from rampfire.systems.tilemap.fog import EXPLORED, Fog, Mask
from rampfire.systems.tilemap.lamps import lamps_of
from rampfire.systems.tilemap.layers import Layers
from rampfire.systems.tilemap.light_field import MARGIN_TILES, LightField
from rampfire.systems.tilemap.memory import Sight
from rampfire.systems.tilemap.rects import cut_out, grown, widened, within
from rampfire.systems.tilemap.surface import Surface, surface_of, walls_in

MAX_LIT_TILES = 512**2
# The field is made this much larger than the camera needs, so that a step does not start it over.
SLACK_TILES = 6
GLOW_TILES = 3
JITTER = 0.1
EMBERS = 0.72
"""The share of its glow that remembered ground keeps."""
LONE_SIGHT = 0.25
"""How far a tile in sight brightens when all four beside it are only remembered."""
USUAL_LUMA, MOST_EXPOSURE = 0.24, 6
"""Ground that is darker than this gets up to this many times the ambient and the remembered color."""
LAMP_EXPOSURE = 0.75
"""The share of that boost that lamps get, or their colors would hardly show on dark art."""
PALE_FROM = 0.5
"""Ground whose brightest channel is past this takes ever less of the light past 1."""
BRIGHTEST = 255 / FULL_LIGHT
Light = NDArray[np.float32]


class LitGround(Protocol):
    """What the light needs to know of the map."""

    layers: Layers
    shape: tuple[int, ...]
    ambient: Color | None
    remembered: tuple[float, ...]
    fog: Any

    def look(self, rect: TileRect, now: float) -> Sight:
        """What is known of a rectangle."""


class _Steady(NamedTuple):
    """The part of the light that no lamp changes, on the fine grid."""

    base: Light
    """The ambient color, with what the ground itself gives off."""
    tints: Light
    """Each tile's slight tint of its own."""
    exposure: Light
    """How much more of the ambient and the remembered color dark art gets."""
    headroom: Light
    """The share of any light past 1 that pale art takes."""
    embers: Light | None
    """What the ground that is known gives off, if any does. It is remembered with the ground."""


class Lighting:
    """Works out the light in one view. All that it keeps is a cache, so no other view is changed by it."""

    def __init__(self, plan: DrawPlan, tile_size: tuple[float, float], seed: int, comfort: Comfort) -> None:
        self._plan, self._tile_size, self._seed, self._comfort = plan, tile_size, seed, comfort
        self.field: LightField | None = None
        self._shape: tuple[int, ...] = ()
        self._changes = Changes(plan.bodies, "center", "color", "scatter", "presence", "sight", "lit", "remembered")
        self._lamps, self._bodies, self._walls = Memo[None](), Memo[Light](), Memo[tuple[object, Mask]]()
        self._steady_light, self._haze = Memo[_Steady](), Memo[tuple[Light, Light, Light]]()
        self._light, self._ground, self._tints = Memo[Light](), Memo[NDArray[np.uint8]](), Memo[Light]()
        self._visible = Memo[Mask]()
        self._surface, self._embers = Memo[tuple[Surface, Light, Light]](), Memo[Light | None]()

    def shine(
        self, ground: LitGround, covers: Covers, rect: TileRect, now: float
    ) -> tuple[NDArray[np.uint8], Light | None]:
        """The light on the ground in a view and, if the map is lit, on the bodies."""
        fog, ambient, remembered, layers = ground.fog, ground.ambient, ground.remembered, ground.layers
        fogged = (rect, fog, fog.moment(now), remembered)
        if ambient is None:
            return self._ground.get(
                fogged, lambda: _texels(np.ones(1, np.float32), *_haze(fog, rect, now, remembered))
            ), None
        field, plan = self._field_for(rect, ground.shape), self._plan
        sight = ground.look(grown(field.rect, MARGIN_TILES), now)
        cells = (field, layers.stacks, [it.shown(sight).tobytes() for it in layers.lit_memories])
        # The token stands for all those cells in later comparisons.
        token, walls = self._walls.get(cells, lambda: (object(), walls_in(layers, sight)))
        known, bodies = (token, fog, fog.version), self._changes.version

        def place_lamps() -> None:
            visible = self._visible.get(known, lambda: cut_out(fog.visible, field.rect, MARGIN_TILES, False))
            field.update(lamps_of(plan, self._tile_size, field.rect), walls, visible)

        self._lamps.get((known, plan.lights.version, plan.effects.version, bodies), place_lamps)
        inputs = (known, ambient, covers.version(now))
        steady = self._steady_light.get(inputs, lambda: self._steady(ground, token, covers, field.rect, now))
        part, shining = _fine_part(rect, field.rect), (inputs, rect, field.pools_added, field.flickers and now)
        light = self._light.get(shining, lambda: (field.at(part, now) + steady.base[part]) * steady.tints[part])

        def texels() -> NDArray[np.uint8]:
            haze = self._haze.get(
                (fogged, token), lambda: _haze(fog, rect, now, _recalled(steady, part, remembered), is_lit=True)
            )
            own = np.clip(_knee(light, steady.headroom[part]), *self._comfort.ground_light_range())
            ambient_light = np.array(to_unit(ambient)[:3], np.float32)
            exposed = ambient_light + LAMP_EXPOSURE * np.maximum(own - ambient_light, 0)
            total = own + (steady.exposure[part] - 1) * exposed
            # What passes the brightest light keeps its hue, where clipping each channel would turn it white.
            peak = np.maximum(np.maximum(total[..., :1], total[..., 1:2]), np.maximum(total[..., 2:], BRIGHTEST))
            return _texels(total * (BRIGHTEST / peak), *haze)

        contrast = self._comfort.high_contrast
        on_bodies = self._bodies.get(
            (shining, contrast, bodies, remembered), lambda: self._on_bodies(light, rect, remembered)
        )
        return self._ground.get((shining, fogged, contrast), texels), on_bodies

    def _field_for(self, rect: TileRect, shape: tuple[int, ...]) -> LightField:
        def fits(held: slice, side: slice) -> bool:
            return all(0 <= slack <= 3 * SLACK_TILES for slack in (side.start - held.start, held.stop - side.stop))

        if self.field is None or not all(map(fits, self.field.rect, rect)) or shape != self._shape:
            self.field, self._shape = LightField(widened(rect, SLACK_TILES, shape)), shape
        return self.field

    def _steady(self, ground: LitGround, token: object, covers: Covers, rect: TileRect, now: float) -> _Steady:
        def read() -> tuple[Surface, Light, Light]:
            found = surface_of(ground.layers, ground.look(grown(rect, GLOW_TILES), now))
            return found, *exposures(found.colors[GLOW_TILES:-GLOW_TILES, GLOW_TILES:-GLOW_TILES])

        surface, exposure, headroom = self._surface.get(token, read)
        visible = cut_out(ground.fog.visible, rect, GLOW_TILES, False)[..., np.newaxis]
        # Fire out of sight gives no light, since a creature may have lit it.
        glows = surface.glows + covers.glow(rect, GLOW_TILES, self._shape, now) * visible
        base = _spread(glows.astype(np.float32), surface.opaque[..., np.newaxis], visible)
        tints = self._tints.get(rect, lambda: _tints(rect, self._seed))

        def known_glows() -> Light | None:
            if not surface.glows.any():
                return None
            known = cut_out(ground.fog.target, rect, GLOW_TILES, 0)[..., np.newaxis] > 0
            return _spread(surface.glows * known, surface.opaque[..., np.newaxis] | ~known, visible)

        embers = self._embers.get((token, ground.fog, ground.fog.version), known_glows)
        ambient = np.array(to_unit(ground.ambient or "black")[:3], np.float32)
        return _Steady(base + ambient, tints, exposure, headroom, embers)

    def _on_bodies(self, light: Light, rect: TileRect, remembered: tuple[float, ...]) -> Light:
        bodies = self._plan.bodies
        rows = np.flatnonzero(bodies.live & (bodies["group"] != Group.PROPS.value))
        points = 2 * ((bodies["center"][rows] / self._tile_size)[:, ::-1] - [side.start for side in rect])
        points = np.clip(points, 0, np.subtract(light.shape[:2], 1.001))
        (y, x), (up, right) = points.astype(np.intp).T, (points % 1).T[..., np.newaxis]
        lower, upper = (light[row, x] * (1 - right) + light[row, x + 1] * right for row in (y, y + 1))
        here = _knee(lower * (1 - up) + upper * up)

        least, most = self._comfort.body_light_range()
        # A creature takes half of the light's hue, and little of its darkness.
        level = here.max(axis=1, keepdims=True)
        legible = np.clip((here + level) / 2 + np.maximum(least - level, 0), least * least, most)
        here = np.where(bodies["remembered"][rows, np.newaxis], here, legible)
        lit = bodies["lit"][rows, np.newaxis]
        colors = bodies["light"].copy()
        colors[rows] = here * lit + np.multiply(remembered, 1 - lit)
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


def _knee(light: Light, headroom: Light | float = 1) -> Light:
    """Light may pass 1, ever more slowly."""
    over = np.maximum(light - 1, 0)
    return np.asarray(light - over + over * headroom / (1 + over / np.float32(BRIGHTEST - 1)))


def exposures(colors: Light) -> tuple[Light, Light]:
    """From each cell's mean color, its `exposure` and its `headroom`. Both keep its texture in view."""
    rgb, opacity = colors[..., :3], colors[..., 3:]
    # Its brightness under a bluish light, which a red wall has little of.
    luma = (rgb @ np.array([0.22, 0.56, 0.22], np.float32))[..., np.newaxis]
    # Not quite all the way, so that darker ground stays darker.
    exposure = np.where(opacity > 0.5, np.clip((USUAL_LUMA / np.maximum(luma, 1e-3)) ** 0.9, 1, MOST_EXPOSURE), 1)
    headroom = np.clip((1 - rgb.max(axis=-1, keepdims=True)) / (1 - PALE_FROM), 0.3, 1) ** 1.5
    return darker_edges(exposure.astype(np.float32)), blended_edges(headroom.astype(np.float32))


def remembered_under(ambient: Color) -> tuple[float, ...]:
    """The color of remembered ground, which is darker and bluer than any in sight."""
    return tuple(it * min(1.3 * sum(to_unit(ambient)[:3]) / 3, 1) for it in REMEMBERED)


def _recalled(steady: _Steady, part: tuple[slice, slice], remembered: tuple[float, ...]) -> Light:
    """The light on remembered ground. A glow takes the place of its blue, under which lava would look like mud."""
    cold = np.array(remembered, np.float32) * steady.exposure[part]
    if steady.embers is None:
        return cold
    embers = steady.embers[part]
    heat = np.minimum(np.maximum(np.maximum(embers[..., :1], embers[..., 1:2]), embers[..., 2:]), 1)
    return np.asarray(cold * (1 - heat) + EMBERS * embers * np.sqrt(heat))


def _haze(fog: Fog, rect: TileRect, now: float, remembered: Any, *, is_lit: bool = False) -> tuple[Light, Light, Light]:
    """What multiplies the light, what is added to it, and the ground's opacity, all on the scale of bytes."""
    fine = fog.texels(rect, now, is_fine=True).astype(np.float32)
    level = fine[..., :1] / EXPLORED
    seen, alpha = (share * share * (3 - 2 * share) for share in (np.clip(level - 1, 0, 1), np.minimum(level, 1)))
    if is_lit:
        # A thin ray of sight is a chain of lone tiles, each of which would be a spot of light.
        clear = seen + 1 - alpha
        sides = clear[1::2, :-1:2] + clear[1::2, 2::2] + clear[:-1:2, 1::2] + clear[2::2, 1::2]
        seen[1::2, 1::2] *= np.minimum(LONE_SIGHT + sides * (1 - LONE_SIGHT) / 2.5, 1)
    unlit = np.asarray(remembered, np.float32) * (1 - seen) + fine[..., 1:] * (2.2 / 255)
    return seen * FULL_LIGHT, unlit * FULL_LIGHT + 0.5, np.rint(alpha[..., 0] * 255)


def _texels(light: Light, seen: Light, unlit: Light, alpha: Light) -> NDArray[np.uint8]:
    texels = np.empty((*alpha.shape, 4), np.uint8)
    texels[..., :3] = np.minimum(light * seen + unlit, 255)
    texels[..., 3] = alpha
    return texels
