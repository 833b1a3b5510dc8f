"""Shows the canvases of the map, each as one quad under the light, so neither its size nor its layers matter."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Box
from rampfire.systems.gl import GrowingTexture, View, load_program, painting_into, set_uniforms
from rampfire.systems.plan import FULL_LIGHT, DrawPlan, GroundPlan, TileRect, ViewLight
from rampfire.systems.plan.ground import LayerPlan
from rampfire.systems.render.ground.baker import Baker
from rampfire.systems.render.ground.canvas import Canvas
from rampfire.systems.render.painter import Painter

SAMPLERS = ("colors", "fog", "anchors")
# On smaller tiles a soft edge would be about a pixel wide, and not worth a fifth of the frame.
SOFT_FROM_PX = 4
LEAST_SHADED_PX = 8
"""Tiles with fewer pixels are lit by the screen's, or their light would be a few large steps."""
MOST_CANVAS_PX, MOST_CANVASES = 4096, 8
UNDER, ABOVE = range(2)


class MapView(NamedTuple):
    """What one camera sees of the map."""

    box: Box
    """The cells on screen, and one more all round. They may lie past the map."""
    rect: TileRect
    """The tiles whose light and fog those need."""
    density: tuple[int, int]
    """The texels across and up a cell to bake."""
    screen_px: float
    """A cell's least side on the screen."""
    is_smooth: bool
    """Do its texels fall between the screen's pixels, so that they must be filtered?"""
    is_enlarged: bool
    """Is each of its art's pixels a block of the screen's? Then it has one light and one fog all over."""


def view_of(view: View, ground: GroundPlan) -> MapView | None:
    """What a camera sees of the map, or `None` if that is nothing."""
    (left, bottom, right, top), (width, height) = view.world_bounds(), ground.tile_size
    left, right = _cells_between(left / width, right / width, ground.bounds[1])
    bottom, top = _cells_between(bottom / height, top / height, ground.bounds[0])
    if left >= right or bottom >= top:
        return None
    box = Box(left, bottom, right - left, top - bottom)
    return _view_of(box, view.pixels_per_unit, ground.tile_size, ground.density, ground.shape, ground.reach)


def _cells_between(low: float, high: float, bounds: slice) -> tuple[int, int]:
    """The first cell of a stretch and the one past its last, with one more at each end, as far as the bounds go."""
    start, stop = bounds.start, bounds.stop
    return math.floor(min(max(low - 1, start), stop)), math.ceil(min(max(high + 1, start), stop))


@lru_cache(MOST_CANVASES)
def _view_of(
    box: Box, zoom: float, tile_size: tuple[float, float], density: tuple[int, int], shape: tuple[int, ...], reach: int
) -> MapView:
    """The view of a box of cells, which stays the same while a camera moves within a cell."""
    rows, columns = (
        slice(min(max(side.start, 0), count - 1), min(max(side.stop, 1), count))
        for side, count in zip(box.grown(reach).slices, shape, strict=True)
    )
    screen = [side * zoom for side in tile_size]
    across, up = (_density(*it) for it in zip(density, screen, box[2:], strict=True))
    is_smooth = any(it < own and abs(it - px) > 1e-3 for it, own, px in zip(screen, density, (across, up), strict=True))
    is_enlarged = min(across, up) >= LEAST_SHADED_PX and screen[0] >= 2 * across and screen[1] >= 2 * up
    return MapView(box, (rows, columns), (across, up), min(screen), is_smooth, is_enlarged)


def _density(own: int, screen_px: float, cells: int) -> int:
    """The texels across a cell to bake: as many as the art has, unless the screen has too few pixels for those."""
    most = max(MOST_CANVAS_PX // cells, 1)
    if screen_px >= own or (1.5 * screen_px >= own and abs(screen_px - round(screen_px)) > 1e-3):
        return min(own, most)
    return min(max(math.floor(screen_px + 1e-3), 1), most)


class GroundPass:
    """Draws the layers under the bodies, and those above them, under one fog or one light."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._ctx, self._plan, self._baker = ctx, plan, Baker(ctx, plan, painter)
        load = partial(load_program, ctx, "render/ground", "render/ground", SAMPLERS, FULL_LIGHT=float(FULL_LIGHT))
        ways = ("crisp", "soft", "lit", "standing")
        self._programs = {it: load(SOFT=it == "soft", LIT=it in ways[2:], STANDING=it == "standing") for it in ways}
        self._enlarge = load_program(ctx, "render/ground", "render/enlarge", SAMPLERS)
        self._shaded, self._shaded_boxes = [GrowingTexture(ctx, 4, "f1") for _ in (UNDER, ABOVE)], [Box(0, 0, 0, 0)] * 2
        self._geometry, self._blank = ctx.geometry(mode=ctx.TRIANGLE_STRIP), GrowingTexture(ctx, 4, "f1")
        self._blank.write(np.zeros((16, 16, 4), np.uint8))
        self._canvases: list[Canvas] = []
        self._shown: list[Canvas | None] = [None, None]
        self._warm: object = None
        # Each is written by turns with a spare, because writing the one that the last draw read would wait for the GPU.
        self._fogs = [[GrowingTexture(ctx, 4, "f1", smooth=True) for _ in range(2)] for _ in (UNDER, ABOVE)]
        self._texels: list[Any] = [None, None]

    def read(self, ground: GroundPlan, seen: MapView, side: int) -> Canvas | None:
        """The canvas of the layers `UNDER` or `ABOVE` the bodies for a view, which then knows what it must bake."""
        if self._warm is not ground.stacks:
            self._warm = ground.stacks
            self._baker.warm_up([*ground.stacks[0], *ground.stacks[1]], self._blank.texture)
        canvas = self._shown[side] = self._canvas_for(ground.stacks[side], seen) if ground.stacks[side] else None
        if canvas:
            canvas.used_in = self._plan.updates
            canvas.read(
                ground.stacks[side], seen.density, ground.tile_size, seen.box, _box_of(ground.bounds), self._plan.now
            )
        return canvas

    def bake(self, canvas: Canvas, seen: MapView) -> None:
        """Bring a canvas that has been read up to date."""
        canvas.filter_for(is_smooth=seen.is_smooth, is_far=seen.screen_px < 1, is_baked=self._baker.update(canvas))

    def shade(self, ground: GroundPlan, seen: MapView, light: ViewLight | None, side: int) -> None:
        """Light the canvas that was last baked for this side of the bodies, if that is done before it is enlarged."""
        if not seen.is_enlarged:
            return
        texels = light and (light.above if side else light.ground)
        # A wall's top hangs over the next cell, and a tall tile as far as the map's reach.
        is_clear = texels is not None and not (side == UNDER and ground.unseen[3])
        box = _known_part(texels, seen, max(ground.reach, 1)) if texels is not None and is_clear else seen.box
        self._shaded_boxes[side], shaded = box, self._shaded[side]
        if not (box.width and box.height):
            return
        shaded.reserve(box.width * seen.density[0], box.height * seen.density[1])
        program = self._ready(ground, seen._replace(box=box), light, side)
        (across, up), (width, height) = seen.density, shaded.texture.size
        x, y = 2 * across / width, 2 * up / height
        column = x / ground.tile_size[0], 0, 0, 0, y / ground.tile_size[1], 0
        program["to_clip"] = *column, -1 - box.left * x, -1 - box.top * y, 1
        with painting_into(shaded.texture):
            self._geometry.render(program, vertices=4)

    def draw(self, ground: GroundPlan, view: View, seen: MapView, light: ViewLight | None, side: int) -> None:
        """Draw the canvas that was last baked and shaded for this side of the bodies."""
        if self._shown[side] is None:
            return
        if seen.is_enlarged:
            program, box, shaded = self._enlarge, self._shaded_boxes[side], self._shaded[side]
            tile_uv = seen.density[0] / shaded.texture.width, seen.density[1] / shaded.texture.height
            set_uniforms(program, first_tile=box[:2], tile_count=box[2:], tile_size=ground.tile_size, tile_uv=tile_uv)
            shaded.use(0)
        else:
            program = self._ready(ground, seen, light, side)
        with view.aiming(program):
            self._geometry.render(program, vertices=4)

    def _ready(self, ground: GroundPlan, seen: MapView, light: ViewLight | None, side: int) -> Program:
        """The program that puts a side's canvas under the fog or the light, with its textures bound."""
        canvas = self._shown[side]
        assert canvas
        lit, box, is_soft = _box_of(seen.rect), seen.box, seen.screen_px >= SOFT_FROM_PX
        fog = self._fog_for(ground, seen.rect, light and (light.above if side else light.ground), is_soft, side)
        way = ("standing" if canvas.stands else "lit") if light else "soft" if is_soft else "crisp"
        program = self._programs[way]
        width, height = fog.texture.size
        set_uniforms(
            program,
            first_tile=box[:2],
            tile_count=box[2:],
            tile_size=ground.tile_size,
            fog_box=(box.left - lit.left, box.top - lit.top, lit.width, lit.height),
            fog_texel=(1 / width, 1 / height),
            is_smooth=seen.is_smooth,
            unseen=ground.unseen if side == UNDER else (0, 0, 0, 0),
            softness=max(min(ground.softness * (1.25 if light else 1), 0.5), 1e-3),
            remembered=ground.remembered,
        )
        self._place(program, canvas, box)
        canvas.texture("colors").use(0)
        fog.use(1)
        (canvas.texture("anchors") if way == "standing" else self._blank).use(2)
        return program

    def draw_glows(self, ground: GroundPlan, view: View, seen: MapView) -> None:
        """Draw just the tiles that glow, each lit by its own color."""
        if (glows := ground.glows(seen.rect, self._plan.now)).any():
            light = np.full((2 * len(glows) + 1, 2 * glows.shape[1] + 1, 4), 255, np.uint8)
            light[..., :3] = 0
            light[1::2, 1::2, :3] = glows.max(axis=-1, keepdims=True) * FULL_LIGHT
            light[1::2, 2:-1:2] = np.minimum(light[1::2, 1:-2:2], light[1::2, 3::2])
            light[2:-1:2] = np.minimum(light[1:-2:2], light[3::2])
            self.draw(ground, view, seen._replace(is_enlarged=False), ViewLight(light, light, None), UNDER)

    def bind_occluders(self, seen: MapView | None, program: Program, unit: int) -> None:
        """Let a program that includes occlusion.glsl find what stands in front of what it draws."""
        canvas = self._shown[UNDER] if seen and self.occludes else None
        (canvas.texture("anchors") if canvas else self._blank).use(unit)
        box, (width, height) = seen.box if seen and canvas else Box(0, 0, 0, 0), canvas.tile_size if canvas else (1, 1)
        set_uniforms(program, occluder_box=box, occluder_tile=(width, height))
        if canvas:
            self._place(program, canvas, box)

    @property
    def occludes(self) -> bool:
        """Does anything stand on the canvas under the bodies?"""
        return bool((canvas := self._shown[UNDER]) and canvas.stands)

    def warm_up(self) -> None:
        """Draw nothing with each program."""
        for unit in range(len(SAMPLERS)):
            self._blank.use(unit)
        for program in (*self._programs.values(), self._enlarge):
            set_uniforms(program, tile_count=(0, 0))
            self._geometry.render(program, vertices=4)

    def _place(self, program: Program, canvas: Canvas, box: Box) -> None:
        (across, up), (width, height) = canvas.density, canvas.size
        place = box.left * across % width, box.top * up % height, across, up
        set_uniforms(program, canvas_place=place, canvas_texel=(1 / width, 1 / height))

    def _canvas_for(self, layers: Sequence[LayerPlan], seen: MapView) -> Canvas:
        """The one that holds the view; or else one that no other camera is using, nearest first."""
        for canvas in self._canvases:
            if canvas.holds(layers, seen.density, seen.box):
                return canvas

        def rank(it: Canvas) -> tuple[bool, bool, int, int]:
            shared, is_alike = it.box.overlap(seen.box), it.layers is layers and it.density == seen.density
            is_mine = is_alike and 2 * shared.width * shared.height > seen.box.width * seen.box.height
            is_free = it.used_in < self._plan.updates - 1 or (is_mine and it.used_in < self._plan.updates)
            return is_free, is_alike, shared.width * shared.height, -it.used_in

        best = max(self._canvases, key=rank, default=None)
        if best is None or (not rank(best)[0] and len(self._canvases) < MOST_CANVASES):
            self._canvases.append(best := Canvas(self._ctx))
        return best

    def _fog_for(
        self, ground: GroundPlan, rect: TileRect, light: NDArray[np.uint8] | None, is_soft: bool, side: int
    ) -> GrowingTexture:
        fog, now, textures = ground.fog, self._plan.now, self._fogs[side]
        # By identity: we hold the array, so no other can take its id.
        version = (rect, is_soft, fog, fog.moment(now)) if light is None else id(light)
        if textures[0].version != version:
            self._texels[side] = fog.texels(rect, now, is_fine=is_soft) if light is None else light
            textures.reverse()
            textures[0].write(self._texels[side])
            textures[0].version = version
        return textures[0]


def _known_part(light: NDArray[np.uint8], seen: MapView, reach: int) -> Box:
    """The cells of a view that are known, or within `reach` of one that is. Its light is clear on all the others."""
    found = Box.around(light[1::2, 1::2, 3] > 0)
    return (
        found.moved(seen.rect[1].start, seen.rect[0].start).grown(reach).overlap(seen.box) if found else Box(0, 0, 0, 0)
    )


def _box_of(rect: TileRect) -> Box:
    rows, columns = rect
    return Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
