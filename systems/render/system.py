"""The processor that draws a plan."""

from typing import Any

import arcade
import esper

from rampfire.systems.plan import DrawPlan, order
from rampfire.systems.plan.layout import LOOP_SECONDS
from rampfire.systems.render.batch import SAMPLERS, TABLES, Batch
from rampfire.systems.render.gl_state import borrowed_state
from rampfire.systems.render.ground_pass import GroundPass
from rampfire.systems.render.painter import Painter
from rampfire.systems.render.programs import load_program
from rampfire.systems.render.textures import GrowingTexture
from rampfire.systems.render.view import View


class RenderSystem(esper.Processor):
    """Draws under the active camera, into the bound framebuffer. Every shader is compiled when it is made."""

    def __init__(self, plan: DrawPlan, ctx: arcade.ArcadeContext | None = None) -> None:
        self._plan = plan
        self._ctx = ctx = ctx or arcade.get_window().ctx
        self._last_view: View | None = None
        self._arranged: object = None
        with borrowed_state(ctx):
            self._painter = Painter(ctx, plan)
            self._ground = GroundPass(ctx, plan, self._painter)
            self._own_batch, self._list_batch = Batch(ctx, plan, self._painter), Batch(ctx, plan, self._painter)
            self._bodies, self._items = GrowingTexture(ctx, 4, "f4"), GrowingTexture(ctx, 4, "f4")
            self._crisp = load_program(ctx, "batch", SAMPLERS, TABLES, SMOOTH=False)
            self._smooth = load_program(ctx, "batch", SAMPLERS, TABLES, SMOOTH=True)

    @property
    def view(self) -> View:
        """The camera of the last draw, which is what the player is pointing at."""
        return self._last_view or View(self._ctx)

    def process(self, *_args: Any, **_kwargs: Any) -> None:
        """Draw the map, and then every body that is in no host's list."""
        plan = self._plan
        with borrowed_state(self._ctx):
            view = self._begin()
            if plan.ground:
                self._ground.draw(plan.ground, view)
            if self._arranged != self._versions():
                self._own_batch.arrange(order.bodies_by_depth(plan))
                self._arranged = self._versions()
            with view.aiming(self._crisp):
                self._draw(self._own_batch, self._crisp, (1, 1, 1, 1))

    def draw_bodies(self, rows: order.Rows, color: tuple[float, ...], *, pixelated: bool) -> None:
        """Draw chosen bodies in the order given, sampled and placed as `SpriteList.draw` would."""
        program = self._crisp if pixelated else self._smooth
        with borrowed_state(self._ctx):
            view = self._begin()
            self._list_batch.arrange(rows)
            with view.aiming(program, nudge=False):
                self._draw(self._list_batch, program, color)

    def close(self) -> None:
        for part in (self._painter, self._ground, self._own_batch, self._list_batch, self._bodies, self._items):
            part.close()
        self._crisp.delete()
        self._smooth.delete()
        self._ctx.gc()

    def _versions(self) -> tuple[int, ...]:
        return self._plan.bodies.version, self._plan.items.version, self._painter.generation

    def _begin(self) -> View:
        self._painter.sync()
        for texture, table in ((self._bodies, self._plan.bodies), (self._items, self._plan.items)):
            if texture.version != table.version:
                texture.write_table(table.rows)
                texture.version = table.version
        self._last_view = View(self._ctx)
        return self._last_view

    def _draw(self, batch: Batch, program: arcade.gl.Program, color: tuple[float, ...]) -> None:
        painter = self._painter
        for unit, texture in enumerate(
            (painter.texture, painter.ramps.texture, painter.region_table, self._bodies, self._items)
        ):
            texture.use(unit)
        program["time"] = self._plan.now % LOOP_SECONDS
        program["batch_color"] = color
        batch.draw(program)
