"""Bodies and all that they wear, in depth order, as one list of triangles."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from pyglet import gl

from rampfire.components.errors import RampfireError
from rampfire.systems.plan import DrawPlan, Kind, order
from rampfire.systems.plan.layout import BODY, ITEM, NO_RAMP
from rampfire.systems.render.filters import Filters, Run
from rampfire.systems.render.painter import Painter, paint_keys
from rampfire.systems.render.shelves import REGION
from rampfire.systems.render.stretches import Stretch, stretches
from rampfire.systems.render.textures import GrowingTexture

SAMPLERS = ("paints", "ramps", "regions", "bodies", "items", "triangles")
TABLES = {"body": ("bodies", BODY), "item": ("items", ITEM), "region": ("regions", REGION)}

MAX_FRESH_STARTS = 8


class Batch:
    """There are no vertex buffers: the shader finds its triangle from `gl_VertexID`, and the rest from the tables."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter, filters: Filters) -> None:
        self._plan, self._painter, self._filters = plan, painter, filters
        self.has_shards = False
        self.runs: list[Run] = []
        """What the filters must run before each draw."""
        self._geometry = ctx.geometry()
        self._is_software = "llvmpipe" in ctx.info.RENDERER
        self._stretches: list[Stretch] = []
        self._triangles = GrowingTexture(ctx, 4, "i4")
        self._arranged = np.zeros((4, 0), np.intp)

    def arrange(self, body_rows: order.Rows, guests: order.Rows | None = None) -> None:
        """`guests` are those places of `body_rows` that hold a host's plain sprite."""
        items, places = order.items_in_order(self._plan, body_rows)
        paints = self._filtered_paints(items)
        counts, self.has_shards = order.triangle_counts(self._plan, items, self._painter.regions["size"][paints])
        arranged = np.array([items, paints, counts, np.full_like(items, -1)])
        if guests is not None:
            among = np.array([np.zeros_like(guests), np.zeros_like(guests), np.full_like(guests, 2), guests])
            arranged = np.insert(arranged, np.searchsorted(places, guests), among, axis=1)
        if not np.array_equal(arranged, self._arranged):
            self._triangles.write_table(order.triangles(*arranged))
            total = int(arranged[2].sum())
            is_cut = total and self._is_software
            self._stretches = stretches(arranged[2], arranged[3] >= 0) if is_cut else [Stretch(0, total)]
            self._arranged = arranged

    @property
    def is_empty(self) -> bool:
        return not self._arranged[2].any()

    def draw(self, program: Program, guests_program: Program | None = None) -> None:
        self._triangles.use(SAMPLERS.index("triangles"))
        programs = program, guests_program or program
        vertex_arrays = [self._geometry.instance(it) for it in programs]
        for first, triangles, only_guests, flushes in self._stretches:
            programs[only_guests].use()
            vertex_arrays[only_guests].render(gl.GL_TRIANGLES, first=3 * first, vertices=3 * triangles)
            if flushes:
                gl.glFlush()

    def close(self) -> None:
        self._triangles.close()
        self._geometry.flush()

    def _filtered_paints(self, rows: order.Rows) -> order.Rows:
        """If the painter starts over on the way, so must we. It grows each time, up to its limit."""
        for _ in range(MAX_FRESH_STARTS):
            paints, generation = self._paints(rows), self._painter.generation
            self.runs = self._filters.apply(rows, paints) if len(self._plan.filters) else []
            if self._painter.generation == generation:
                return paints
        raise RampfireError("the sprites that wear shaders at once do not fit in one texture")

    def _paints(self, rows: order.Rows) -> order.Rows:
        items = self._plan.items
        recolored = items["recolored"][rows] * self._plan.bodies["sight"][items["body"][rows].astype(np.intp)]
        share = recolored / np.maximum(recolored + items["own"][rows, 0], 1e-6)
        # A particle goes through its ramp by age, in the vertex shader.
        ramp = np.where(items["kind"][rows] == Kind.PARTICLES, NO_RAMP, items["ramp"][rows])
        return self._painter.paint(paint_keys(items["image"][rows], ramp, items["recolor"][rows], share))
