"""Draws areas and highlights, each as one quad over its tiles; and the weather, as specks for each tile in view."""

import math

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.gl import GrowingTexture, View, load_program, set_uniforms
from rampfire.systems.plan import LOOP_SECONDS, DrawPlan
from rampfire.systems.plan.shapes import (
    HIGHLIGHT_STYLES,
    OVER_BODIES,
    SHAPE_STYLES,
    UNDER_BODIES,
    ShapePlan,
    WeatherPlan,
)
from rampfire.systems.render.cover_pass import Occlude

SHAPE_SAMPLERS, WEATHER_SAMPLERS = ("shape", "anchors"), ("sight",)
SPECKS_PER_TILE = 3
MOST_WEATHER_TILES = 256**2
"""From farther away than this many in view, a speck would be too small to see."""
FALL_TILES = 3
"""How far above its tile a speck begins."""


class ShapePass:
    """Draws the plan's shapes and its weather."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan) -> None:
        self._plan, self._ctx, self._geometry = plan, ctx, ctx.geometry()
        styles = {name.upper(): float(place) for place, name in enumerate(SHAPE_STYLES)}

        def load(shader: str, style: str) -> Program:
            return load_program(
                ctx, "render/ground", shader, SHAPE_SAMPLERS, None, "", STYLE=styles[style.upper()], **styles
            )

        # One for each style, so that a wave does not carry the code of a cloud.
        self._programs = {
            it: load("render/highlight" if it in HIGHLIGHT_STYLES else "render/area", it) for it in SHAPE_STYLES
        }
        self._weather = load_program(
            ctx, "render/weather", "render/weather", WEATHER_SAMPLERS, None, "", FALL=float(FALL_TILES)
        )
        self._uploaded: tuple[ShapePlan, ...] = ()
        self._rows: dict[int, int] = {}
        """By the id of each of those, its first row of the texture."""
        self._texels, self._sight = GrowingTexture(ctx, 4, "f4", smooth=True), GrowingTexture(ctx, 1, "f1")

    def upload(self) -> None:
        """Write the texels of all shapes, one above another. Done between their draws, that would make each wait."""
        shapes = (*self._plan.highlights, *self._plan.cue_shapes)
        if shapes and [*map(id, shapes)] != [*map(id, self._uploaded)]:
            rows = np.cumsum([0, *(len(it.texels) for it in shapes)]).tolist()
            texels = np.zeros((rows[-1], max(it.texels.shape[1] for it in shapes), 4), np.float32)
            for shape, row in zip(shapes, rows, strict=False):
                texels[row : row + len(shape.texels), : shape.texels.shape[1]] = shape.texels
            self._texels.write(texels)
            self._uploaded, self._rows = shapes, dict(zip(map(id, shapes), rows, strict=False))

    def draw(self, view: View, occlude: Occlude, *, over_bodies: bool, glowing_only: bool = False) -> None:
        """Draw the shapes that lie on one side of the bodies, and over those the weather."""
        plan = self._plan
        for shape in plan.cue_shapes if glowing_only else (*plan.highlights, *plan.cue_shapes):
            if shape.style in (OVER_BODIES if over_bodies else UNDER_BODIES):
                self._draw_shape(shape, view, occlude, over_bodies)
        for weather in plan.weathers if over_bodies and not glowing_only else ():
            self._draw_weather(weather, view)

    def warm_up(self) -> None:
        """Draw nothing with each program."""
        self._texels.use(0)
        self._sight.use(1)
        for program in self._programs.values():
            program["tile_count"] = 0, 0
            self._geometry.render(program, mode=self._ctx.TRIANGLE_STRIP, vertices=4)
        self._sight.use(0)
        self._weather["strength"], self._weather["tile_count"] = 0, (1, 1)
        self._geometry.render(self._weather, mode=self._ctx.TRIANGLES, vertices=6)

    def _draw_shape(self, shape: ShapePlan, view: View, occlude: Occlude, is_over: bool) -> None:
        plan, program = self._plan, self._programs[shape.style]
        self._texels.use(0)
        occlude(program, 1)
        program["first_tile"], program["tile_count"] = shape.corner, shape.texels.shape[1::-1]
        program["shape_texel"], program["tile_size"] = [1 / it for it in self._texels.texture.size], plan.tile_size
        program["shape_row"] = self._rows[id(shape)]
        program["colors"], program["opacity"] = (shape.colors / 255).ravel().tolist(), shape.opacity
        time = plan.now % LOOP_SECONDS * (not plan.is_still)
        set_uniforms(program, pixels=shape.density, origin=shape.origin, depth_tiles=shape.depth_tiles)
        set_uniforms(program, time=time, is_over=is_over)
        with view.aiming(program):
            self._geometry.render(program, mode=self._ctx.TRIANGLE_STRIP, vertices=4)

    def _draw_weather(self, weather: WeatherPlan, view: View) -> None:
        plan, program, drift = self._plan, self._weather, math.ceil(abs(weather.wind) * FALL_TILES) + 1
        corners = (view.world_corners() / plan.tile_size).clip(-1e6, 1e6)
        low = np.floor(corners.min(axis=0) - np.array([drift, FALL_TILES + 1]))
        high = np.ceil(corners.max(axis=0) + np.array([drift, 1]))
        if plan.ground:
            low, high = low.clip(0), np.minimum(high, plan.ground.shape[::-1])
        (left, bottom), (width, height) = low.astype(int).tolist(), (high - low).astype(int).tolist()
        if min(width, height) <= 0 or width * height > MOST_WEATHER_TILES:
            return
        rect = slice(bottom, bottom + height), slice(left, left + width)
        # A speck may pass before a wall, but lands on none.
        levels = np.where(plan.ground.walls_in(rect), 160, 255) * plan.ground.fog.visible[rect] if plan.ground else 255
        self._sight.write(np.full((height, width), levels, np.uint8))
        self._sight.use(0)
        program["first_tile"], program["tile_count"], program["tile_size"] = (
            (left, bottom),
            (width, height),
            plan.tile_size,
        )
        program["kind"], program["strength"], program["wind"], program["tint"] = weather
        program["time"], program["pixel"] = plan.now % LOOP_SECONDS, plan.art_pixel
        with view.aiming(program):
            self._geometry.render(program, mode=self._ctx.TRIANGLES, vertices=6 * SPECKS_PER_TILE * width * height)
