"""The processor that draws a plan."""

from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any
from weakref import WeakKeyDictionary

import arcade
import esper
import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.state import borrowed_state, filtering_smoothly, first_attachment_only, in_context
from rampfire.systems.gl.view import View
from rampfire.systems.plan import DrawPlan, order
from rampfire.systems.plan.layout import Group
from rampfire.systems.plan.plan import CoverPlan, ListPlan, Window
from rampfire.systems.render import guests
from rampfire.systems.render.batch import Batch
from rampfire.systems.render.batch_programs import BatchPrograms, Way
from rampfire.systems.render.cover_pass import CoverPass
from rampfire.systems.render.filters import Filters
from rampfire.systems.render.ground_pass import GroundPass, window_of
from rampfire.systems.render.painter import Painter
from rampfire.systems.shaders.library import built_in_shaders
from rampfire.systems.shaders.source import ShaderSource

_rehearsed: WeakKeyDictionary[arcade.ArcadeContext, set[int]] = WeakKeyDictionary()


class RenderSystem(esper.Processor):
    """Draws under the active camera, into the bound framebuffer. Every shader is compiled when it is made."""

    def __init__(self, plan: DrawPlan) -> None:
        self._plan = plan
        self._ctx = ctx = arcade.get_window().ctx
        self._last_view: View | None = None
        self._light: NDArray[np.uint8] | None = None
        self._arranged: dict[Group, object] = {}
        with borrowed_state(ctx):
            self._painter = painter = Painter(ctx, plan)
            self._filters = Filters(ctx, plan, painter)
            self._ground, self._covers = GroundPass(ctx, plan, painter), CoverPass(ctx, painter.ramps.texture)
            self._guests = guests.Guests(ctx)
            self._batches = {group: Batch(ctx, plan, painter, self._filters) for group in Group}
            self._programs = BatchPrograms(ctx, plan, painter)
            self._flash = load_program(ctx, "gl/whole", "render/flash")
            self._bare = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        self.prepare(built_in_shaders().values())

    @property
    def view(self) -> View:
        """The camera of the last draw, which is what the player is pointing at."""
        return self._last_view or View(self._ctx)

    def prepare(self, sources: Iterable[ShaderSource]) -> None:
        """Compile the shaders of looks.

        Drivers finish compiling a program at its first draw, which can take six frames. So each draws nothing, once
        for each context: drivers keep the result, and a second stage would only pay for it again.
        """
        with in_context(self._ctx), borrowed_state(self._ctx):
            is_first = self._ctx not in _rehearsed
            rehearsed = _rehearsed.setdefault(self._ctx, set())
            if is_first:
                self._ground.rehearse()
                self._covers.rehearse()
                self._batches[Group.WORLD].rehearse(self._programs.ready("points"))
            for source in sources:
                self._filters.compile(source)
                if hash(source) not in rehearsed:
                    self._filters.rehearse(source)
                    rehearsed.add(hash(source))

    def process(self, *_args: Any, **_kwargs: Any) -> None:
        """Draw everything that is in no host's list."""
        self.draw(under=True, over=True)

    def draw(self, *, under: bool, over: bool) -> None:
        """`under` is the map, its fire and the bodies. `over` is gas, the timeline's props and a flash."""
        gl.glFlush()  # the host's clear can run while we work
        plan, ground = self._plan, self._plan.ground
        view, window = self._look()
        with borrowed_state(self._ctx):
            self._programs.upload()
            covers = ground.cover_plans(window, plan.now) if ground else []
            # Shader looks paint into textures. Done first, that does not make the screen wait for them in mid-frame.
            for group in [Group.WORLD] * under + [Group.PROPS] * over:
                self._prepare(group)
            if under:
                if ground:
                    self._ground.draw(ground, view, window, self._light)
                self._draw_covers([cover for cover in covers if not cover.is_gas], view)
                self._draw_group(Group.WORLD, view)
            if over:
                self._draw_covers([cover for cover in covers if cover.is_gas], view)
                self._draw_group(Group.PROPS, view)
                if plan.flash[3]:
                    self._flash["flash"] = plan.flash
                    self._bare.render(self._flash, vertices=4)
            gl.glFlush()  # the pixels can be filled while the host goes on to its own drawing

    def draw_list(self, sprites: arcade.SpriteList[Any], listed: ListPlan, *, pixelated: bool) -> None:
        """Draw a host's list, with bodies in the places of some of its sprites."""
        plan, batch = self._plan, self._batches[Group.LISTED]
        view, _ = self._look()
        shown = guests.shown_guests(plan, listed)
        if shown is None:
            sprites.draw(pixelated=pixelated)
            return
        gl.glFlush()  # the host's clear can run while we work
        with borrowed_state(self._ctx, len(guests.SAMPLERS)):
            self._programs.upload()
            are_guests = (listed.bodies < 0) & (shown["color"][:, 3] > 0)
            members = listed.bodies.tobytes(), are_guests.tobytes()
            if self._arranged.get(Group.LISTED) != (self._versions(), members):
                batch.arrange(listed.bodies, np.flatnonzero(are_guests))
                self._arranged[Group.LISTED] = self._versions(), members
            if batch.is_empty:
                return
            self._filters.run(batch.runs)
            is_smooth = not (pixelated or sprites.DEFAULT_TEXTURE_FILTER[1] == self._ctx.NEAREST)
            way: Way = "smooth list" if is_smooth else "crisp list"
            program = self._programs.ready(way, view.is_in_perspective, sprites.color_normalized)
            program["shake"] = plan.shake
            self._guests.use(program, shown, sprites, pixelated=pixelated)
            filtering = filtering_smoothly(guests.SAMPLERS.index("paints")) if is_smooth else nullcontext()
            with view.aiming(program, nudge=False, guarded=False), first_attachment_only(), filtering:
                batch.draw(program)

    def close(self) -> None:
        if not self._ctx.window.closed:
            with in_context(self._ctx):
                self._free()

    def _free(self) -> None:
        for part in (self._painter, self._filters, self._ground, self._covers, self._guests, self._programs):
            part.close()
        for batch in self._batches.values():
            batch.close()
        self._flash.delete()
        self._bare.flush()
        self._ctx.gc()

    def _versions(self) -> tuple[int, ...]:
        plan = self._plan
        return plan.bodies.version, plan.items.version, plan.filters.version, self._painter.generation

    def _look(self) -> tuple[View, Window]:
        """What the camera sees, and the tiles in it, which are lit now."""
        plan, ground = self._plan, self._plan.ground
        self._last_view = view = View(self._ctx, plan.shake)
        window = window_of(ground, view) if ground else (slice(0, 0), slice(0, 0))
        self._light = ground.shine(window, plan.now) if ground else None
        return view, window

    def _draw_covers(self, covers: list[CoverPlan], view: View) -> None:
        for cover in covers:
            assert self._plan.ground
            self._covers.draw(cover, view, self._plan.ground.tile_size, self._plan.now)

    def _prepare(self, group: Group) -> None:
        batch = self._batches[group]
        if self._arranged.get(group) != self._versions():
            batch.arrange(order.bodies_by_depth(self._plan, group))
            self._arranged[group] = self._versions()
        self._filters.run(batch.runs)

    def _draw_group(self, group: Group, view: View) -> None:
        # The painter may have started over since, to make room for the map or for another group.
        if self._arranged[group] != self._versions():
            self._prepare(group)
        if not (batch := self._batches[group]).is_empty:
            programs = [self._programs.ready("own", view.is_in_perspective)]
            if batch.has_points and not view.is_in_perspective:
                programs.append(self._programs.ready("points"))
            with view.aiming(*programs):
                batch.draw(*programs, pixels_per_unit=view.pixels_per_unit)
