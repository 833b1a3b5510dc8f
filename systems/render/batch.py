"""Bodies and all that they wear, in depth order, as one list of triangles."""

from collections.abc import Mapping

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
from rampfire.systems.render.stretches import Sort, Stretch, stretches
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
        self._arranged = np.zeros((5, 0), np.intp)

    def arrange(self, body_rows: order.Rows, guests: order.Rows | None = None) -> None:
        """`guests` are those places of `body_rows` that hold a host's plain sprite."""
        items, places = order.items_in_order(self._plan, body_rows)
        paints = self._filtered_paints(items)
        counts, are_shards = order.triangle_counts(self._plan, items, self._painter.regions["size"][paints])
        arranged = np.array([items, paints, counts, np.full_like(items, -1), are_shards * Sort.SHARDS])
        self.has_shards = bool(are_shards.any())
        if guests is not None:
            among = np.array(np.broadcast_arrays(0, 0, 2, guests, Sort.GUESTS))
            arranged = np.insert(arranged, np.searchsorted(places, guests), among, axis=1)
        if not np.array_equal(arranged, self._arranged):
            self._triangles.write_table(order.triangles(*arranged[:4]))
            total, whole = int(arranged[2].sum()), not self._is_software
            self._stretches = (
                [Stretch(Sort.ANY, 0, total, False)] if whole or not total else stretches(arranged[4], arranged[2])
            )
            self._arranged = arranged

    @property
    def is_empty(self) -> bool:
        return not self._arranged[2].any()

    @property
    def sorts(self) -> set[Sort]:
        return {stretch.sort for stretch in self._stretches}

    def draw(self, programs: Mapping[Sort, Program]) -> None:
        self._triangles.use(SAMPLERS.index("triangles"))
        vertex_arrays = {sort: self._geometry.instance(program) for sort, program in programs.items()}
        for sort, first, count, flushes in self._stretches:
            programs[sort].use()
            vertex_arrays[sort].render(gl.GL_TRIANGLES, first=3 * first, vertices=3 * count)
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
