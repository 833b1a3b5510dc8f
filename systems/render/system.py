"""The processor that draws a plan: the second half of a frame."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any
from weakref import WeakSet

import arcade
import esper
import numpy as np
from arcade.gl import Program
from pyglet import gl

from rampfire.components.errors import RampfireError
from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import DrawnViews, GrowingTexture, View, borrowed_state, in_context, load_program
from rampfire.systems.gl.state import filtering_smoothly
from rampfire.systems.plan import CoverPlan, DrawPlan, Group, ListPlan, ViewLight
from rampfire.systems.plan.layout import MAX_RAMPS
from rampfire.systems.render.batch import Batch
from rampfire.systems.render.body_pass import OCCLUDED_SAMPLERS, SAMPLERS, BodyPass
from rampfire.systems.render.cover_pass import CoverPass
from rampfire.systems.render.edges import Edges
from rampfire.systems.render.filters import Filters
from rampfire.systems.render.ground import ABOVE, UNDER, GroundPass, MapView, view_of
from rampfire.systems.render.host_sprites import bind_host_sprites, shown_sprites
from rampfire.systems.render.painter import Painter
from rampfire.systems.render.post import PostFrame, PostPass, bloom_program
from rampfire.systems.render.shape_pass import ShapePass
from rampfire.systems.shaders.library import built_in_shaders
from rampfire.systems.shaders.source import ShaderSource

MAX_FRESH_STARTS = 8
_warm: WeakSet[Program | arcade.ArcadeContext] = WeakSet()
"""The programs of looks that have been drawn with, and the contexts in which the map's have."""


class RenderSystem(esper.Processor):
    """The esper processor that draws, under the active camera and into the bound framebuffer.

    A stage makes its own. Every shader is compiled when it is made.

    Args:
        plan: The `plan` of an `EntityEffectSystem`.
        comfort: The player's comfort settings.

    Attributes:
        post_passes: The passes that are drawn over the whole picture, in order.
    """

    def __init__(self, plan: DrawPlan, comfort: Comfort | None = None) -> None:
        self._plan, self._views = plan, DrawnViews()
        self._ctx = ctx = arcade.get_window().ctx
        with borrowed_state(ctx):
            self._painter = painter = Painter(ctx, plan)
            self._filters = Filters(ctx, plan, painter.paints)
            self._ground, self._covers = GroundPass(ctx, plan, painter), CoverPass(ctx, painter.ramps)
            self._bodies, self._host_sprites = BodyPass(ctx, plan, painter), GrowingTexture(ctx, 4, "f4")
            edges = Edges(plan, painter)
            self._batches = {group: Batch(ctx, plan, group, painter, self._filters, edges) for group in Group}
            self._shapes, self._flash = ShapePass(ctx, plan), load_program(ctx, "gl/whole", "render/flash")
            self.post_passes: list[PostPass] = []
            self._post = PostFrame(ctx, comfort or Comfort())
            bloom_program(ctx)
        self.prepare(built_in_shaders().values())

    def process(self, *_args: Any, **_kwargs: Any) -> None:
        """Draw everything that is in no host's list."""
        self.draw()

    def draw(self, *, under: bool = True, over: bool = True) -> None:
        """Draw the map, its fire and the bodies `under`; and `over` them gas, roofs, props and post passes."""
        plan, ground, view = self._plan, self._plan.ground, View(self._ctx, self._plan.shake)
        if view.is_empty:
            return
        gl.glFlush()  # the host's clear can run while we work
        seen, light = self._light(view)
        covers = ground.cover_plans(seen.rect, plan.now) if ground and seen else []
        batches = [self._batches[group] for group in [Group.WORLD] * under + [Group.PROPS] * over]
        zoom, occlude = view.pixels_per_unit, partial(self._ground.bind_occluders, seen)
        with borrowed_state(self._ctx, len(OCCLUDED_SAMPLERS)):
            self._shapes.upload()
            self._upload(
                light, batches, lambda batch: batch.arrange(zoom), covers, seen, [UNDER] * under + [ABOVE] * over
            )
            if under:
                if ground and seen:
                    self._ground.draw(ground, view, seen, light, UNDER)
                self._draw_covers(covers, view, seen, is_gas=False)
                self._shapes.draw(view, occlude, over_bodies=False)
                self._draw_batch(batches[0], view, seen if self._ground.occludes else None)
            if over:
                self._draw_covers(covers, view, seen, is_gas=True)
                self._shapes.draw(view, occlude, over_bodies=True)
                if ground and seen:
                    self._ground.draw(ground, view, seen, light, ABOVE)
                self._draw_batch(batches[-1], view, None)
                self._draw_post(view, partial(self._draw_emissive, covers, seen))
            gl.glFlush()  # the pixels can be filled while the host goes on to its own drawing

    def draw_list(self, sprites: arcade.SpriteList[Any], listed: ListPlan, *, pixelated: bool) -> None:
        """Draw a host's list, with bodies in the places of some of its sprites."""
        plan, batch, view = self._plan, self._batches[Group.LISTED], View(self._ctx, self._plan.shake)
        if view.is_empty:
            return
        _, light = self._light(view)
        if (shown := shown_sprites(plan, listed, light)) is None:
            sprites.draw(pixelated=pixelated)
            return
        gl.glFlush()  # the host's clear can run while we work
        plain = np.flatnonzero((listed.bodies < 0) & (shown["color"][:, 3] > 0))
        with borrowed_state(self._ctx, len(SAMPLERS)):
            self._upload(light, [batch], lambda _: batch.arrange(view.pixels_per_unit, listed.bodies, plain))
            if not batch.triangles:
                return
            is_smooth = not (pixelated or sprites.DEFAULT_TEXTURE_FILTER[1] == self._ctx.NEAREST)
            variant = "smooth list" if is_smooth else "crisp list"
            program = self._bodies.ready(batch, variant, view.is_in_perspective, sprites.color_normalized)  # type: ignore[arg-type]
            program["shake"] = plan.shake
            bind_host_sprites(self._host_sprites, program, shown, sprites, pixelated=pixelated)
            filtering = filtering_smoothly(self._ctx, SAMPLERS.index("paints")) if is_smooth else nullcontext()
            with view.aiming(program, nudge=False, guarded=False), filtering:
                batch.draw(program)

    def world_point(self, screen_x: float, screen_y: float) -> tuple[float, float]:
        """The point of the world under a mouse position, through the view that was drawn there."""
        view = self._views.under(screen_x, screen_y) or View(self._ctx)
        return (screen_x, screen_y) if view.is_empty else view.world_point(screen_x, screen_y)

    def prepare(self, sources: Iterable[ShaderSource]) -> None:
        """Compile the shaders of looks.

        Drivers finish compiling a program at its first draw, which can take six frames. So each draws nothing, once.
        """
        with in_context(self._ctx), borrowed_state(self._ctx):
            if self._ctx not in _warm:
                _warm.add(self._ctx)
                self._ground.warm_up()
                self._covers.warm_up()
                self._shapes.warm_up()
                self._painter.warm_up()
            for source in sources:
                if (program := self._filters.compile(source)) not in _warm:
                    _warm.add(program)
                    self._filters.warm_up(source)

    def close(self) -> None:
        """Free its GL objects, as arcade does with those that nothing holds. The programs belong to the context."""
        self.__dict__ = {"_ctx": self._ctx}
        if not self._ctx.window.closed:
            with in_context(self._ctx):
                self._ctx.gc()

    def _light(self, view: View) -> tuple[MapView | None, ViewLight | None]:
        """What a view sees of the map, and the light there."""
        ground = self._plan.ground
        self._views.add(view, self._plan.updates)
        seen = view_of(view, ground) if ground else None
        return seen, ground.light(seen.rect, self._plan.now) if ground and seen else None

    def _upload(
        self, light: ViewLight | None, batches: list[Batch], arrange: Callable[[Batch], None],
        covers: Sequence[CoverPlan] = (), seen: MapView | None = None, sides: Sequence[int] = (),
    ) -> None:  # fmt: skip
        """Paint and upload all that a draw needs. Done first, none of that makes the screen wait in mid-frame."""
        plan, paints, ground = self._plan, self._painter.paints, self._plan.ground
        canvases = [self._ground.read(ground, seen, side) for side in sides] if ground and seen else []
        ramps: Any = plan.ramps.entries.keys()
        if 2 * len(ramps) > MAX_RAMPS:
            tiles = {it for canvas in canvases if canvas for it in plan.tiles["ramp"][canvas.rows].tolist() if it >= 0}
            ramps = plan.drawn_ramps() | tiles | {cover.ramp for cover in covers}
        self._painter.sync(ramps)
        for side, canvas in zip(sides, canvases, strict=False):
            if canvas and ground and seen:
                self._ground.bake(canvas, seen)
                self._ground.shade(ground, seen, light, side)
        gl.glFlush()  # the ground can be painted while we sort the bodies
        # If the paints start over on the way, so must we. They get more room each time, up to their limit.
        for _ in range(MAX_FRESH_STARTS):
            generation = paints.generation
            for batch in batches:
                arrange(batch)
            if paints.generation == generation:
                break
        else:
            raise RampfireError("the images in use at once do not fit in one texture")
        self._bodies.upload(light.bodies if light else None)
        for batch in batches:
            if batch.jobs:
                self._filters.run(batch.jobs)

    def _draw_covers(self, covers: list[CoverPlan], view: View, seen: MapView | None, *, is_gas: bool) -> None:
        for cover in covers:
            if cover.is_gas == is_gas and (ground := self._plan.ground):
                self._covers.draw(
                    cover, view, ground.tile_size, self._plan.now, partial(self._ground.bind_occluders, seen)
                )

    def _draw_post(self, view: View, draw_emissive: Callable[[View], None]) -> None:
        frame, plan = self._post, self._plan
        frame.view, frame.now, frame.draw_emissive = view, plan.now, draw_emissive
        if not isinstance(self.post_passes, list | tuple):
            raise RampfireError(f"post_passes must be a list, such as [Bloom()], not {self.post_passes!r}")
        for post_pass in self.post_passes:
            if isinstance(post_pass, type) or not hasattr(post_pass, "draw"):
                raise RampfireError(
                    f"a post pass is a Bloom(), a ShaderPass(...) or has a draw(frame), unlike {post_pass!r}"
                )
            post_pass.draw(frame)
        if plan.flash[3]:
            self._flash["flash"] = plan.flash
            frame.cover(self._flash)

    def _draw_emissive(self, covers: list[CoverPlan], seen: MapView | None, view: View) -> None:
        """All that gives off light. The tables are as the draw has just left them."""
        ground, occlude = self._plan.ground, partial(self._ground.bind_occluders, seen)
        if ground and seen:
            self._ground.draw_glows(ground, view, seen)
        self._draw_covers(covers, view, seen, is_gas=False)
        self._shapes.draw(view, occlude, over_bodies=False, glowing_only=True)
        self._draw_batch(self._batches[Group.WORLD], view, seen if self._ground.occludes else None, (True, False))
        self._shapes.draw(view, occlude, over_bodies=True, glowing_only=True)
        self._draw_batch(self._batches[Group.PROPS], view, None, (True, True))

    def _draw_batch(
        self, batch: Batch, view: View, occluders: MapView | None, glowing: tuple[bool, bool] = (False, False)
    ) -> None:
        if batch.triangles:
            program = self._bodies.ready(
                batch, "occluded" if occluders else "own", view.is_in_perspective, glowing=glowing
            )
            if occluders:
                self._ground.bind_occluders(occluders, program, OCCLUDED_SAMPLERS.index("anchors"))
            with view.aiming(program):
                batch.draw(program)
