"""The processor that draws a plan."""

from typing import Any

import arcade
import esper
import numpy as np

from rampfire.systems.plan import DrawPlan, order
from rampfire.systems.plan.layout import LOOP_SECONDS, MAX_RAMPS
from rampfire.systems.render.atlas import Atlas
from rampfire.systems.render.batch import SAMPLERS, Batch
from rampfire.systems.render.gl_state import borrowed_state
from rampfire.systems.render.ground_pass import GroundPass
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
            self._atlas = Atlas(ctx, plan.images)
            self._ramps = GrowingTexture(ctx, 4, "f1")
            self._ramps.reserve(256, MAX_RAMPS)
            self._bodies, self._items = GrowingTexture(ctx, 4, "f4"), GrowingTexture(ctx, 4, "f4")
            self._ground = GroundPass(ctx, plan, self._atlas)
            self._own_batch, self._list_batch = Batch(ctx), Batch(ctx)
            self._crisp = load_program(ctx, "batch", SAMPLERS, SMOOTH=False)
            self._smooth = load_program(ctx, "batch", SAMPLERS, SMOOTH=True)

    @property
    def view(self) -> View:
        """The camera of the last draw, which is what the player is pointing at."""
        return self._last_view or View.active(self._ctx)

    def process(self, *_args: Any, **_kwargs: Any) -> None:
        """Draw the map and every body that is in no host's list: two draw calls at most."""
        plan = self._plan
        with borrowed_state(self._ctx):
            view = self._begin()
            if plan.ground:
                self._ground.draw(plan.ground, view)
            if self._arranged != (version := (plan.bodies.version, plan.items.version)):
                self._own_batch.arrange(plan, order.bodies_by_depth(plan))
                self._arranged = version
            self._draw(self._own_batch, self._crisp, view.nudge, (1, 1, 1, 1))

    def draw_bodies(self, rows: order.Rows, color: tuple[float, ...], *, pixelated: bool) -> None:
        """Draw chosen bodies in the order given, sampled and placed as `SpriteList.draw` would."""
        with borrowed_state(self._ctx):
            self._begin()
            self._list_batch.arrange(self._plan, rows)
            self._draw(self._list_batch, self._crisp if pixelated else self._smooth, (0, 0), color)

    def close(self) -> None:
        parts = (self._atlas, self._ramps, self._bodies, self._items, self._ground, self._own_batch, self._list_batch)
        for part in parts:
            part.close()
        self._crisp.delete()
        self._smooth.delete()
        self._ctx.gc()

    def _begin(self) -> View:
        """Upload what changed. The atlas goes first, because making room in it renumbers the items' images."""
        plan = self._plan
        self._atlas.sync()
        if self._ramps.version != plan.ramps.version:
            self._ramps.write(np.array([ramp.table for ramp in plan.ramps.entries], np.uint8).reshape(-1, 256, 4))
            self._ramps.version = plan.ramps.version
        for texture, table in ((self._bodies, plan.bodies), (self._items, plan.items)):
            if texture.version != table.version:
                texture.write_table(table.rows)
                texture.version = table.version
        self._atlas.pixels.use(SAMPLERS.index("atlas"))
        self._ramps.use(SAMPLERS.index("ramps"))
        self._last_view = View.active(self._ctx)
        return self._last_view

    def _draw(
        self, batch: Batch, program: arcade.gl.Program, nudge: tuple[float, float], color: tuple[float, ...]
    ) -> None:
        self._atlas.region_table.use(SAMPLERS.index("regions"))
        self._bodies.use(SAMPLERS.index("bodies"))
        self._items.use(SAMPLERS.index("items"))
        program["time"] = self._plan.now % LOOP_SECONDS
        program["nudge"] = nudge
        program["batch_color"] = color
        batch.draw(program)
