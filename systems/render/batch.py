"""Bodies and all that they wear, in depth order, as one list of triangles."""

import math

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from pyglet import gl

from rampfire.components.errors import RampfireError
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan import DrawPlan, Kind, order
from rampfire.systems.plan.layout import BODY, ITEM, NO_RAMP
from rampfire.systems.render.filters import Filters, Run
from rampfire.systems.render.painter import Painter, paint_keys
from rampfire.systems.render.shelves import REGION
from rampfire.systems.render.slices import MAX_POINT_PX, SOFTWARE_SLICES, Slice, is_software, slices_of

SAMPLERS = ("paints", "ramps", "regions", "bodies", "items", "pieces")
TABLES = {"Body": ("bodies", BODY), "Item": ("items", ITEM), "Region": ("regions", REGION)}

MAX_FRESH_STARTS = 8


class Batch:
    """There are no vertex buffers: the shader finds its piece from `gl_VertexID`, and the rest from the tables."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter, filters: Filters) -> None:
        self._plan, self._painter, self._filters = plan, painter, filters
        self.runs: list[Run] = []
        """What the filters must run before each draw."""
        self._indices = ctx.buffer(reserve=12)
        self._geometry, self._bare = ctx.geometry(index_buffer=self._indices), ctx.geometry(mode=ctx.POINTS)
        self._slice_count = SOFTWARE_SLICES if is_software(ctx) else 1
        self._slices: list[Slice] = []
        self._pieces = GrowingTexture(ctx, 4, "i4")
        self._arranged = np.zeros((4, 0), np.intp)

    def arrange(self, body_rows: order.Rows, guests: order.Rows | None = None) -> None:
        """`guests` are those places of `body_rows` that hold a host's plain sprite."""
        items, places = order.items_in_order(self._plan, body_rows)
        paints = self._filtered_paints(items)
        specks = order.speck_counts(self._plan, items, self._painter.regions["size"][paints])
        arranged = np.array([items, paints, specks, np.full_like(items, -1)])
        if guests is not None:
            among = np.array(np.broadcast_arrays(0, 0, order.QUAD, guests))
            arranged = np.insert(arranged, np.searchsorted(places, guests), among, axis=1)
        if not np.array_equal(arranged, self._arranged):
            table, triangles = order.pieces(*arranged)
            self._pieces.write_table(table)
            self._indices.orphan(max(triangles.nbytes, 12))
            self._indices.write(triangles.tobytes())
            self._arranged = arranged
        self._slices = slices_of(self._plan, arranged[0], arranged[2], self._slice_count)

    @property
    def is_empty(self) -> bool:
        return not any(part.triangles for part in self._slices)

    @property
    def has_points(self) -> bool:
        return any(part.pieces for part in self._slices)

    def draw(self, program: Program, for_points: Program | None = None, *, pixels_per_unit: float = math.inf) -> None:
        self._pieces.use(SAMPLERS.index("pieces"))
        for triangles, pieces, extent in self._slices:
            if triangles.start:
                gl.glFlush()
            if for_points and extent * pixels_per_unit <= MAX_POINT_PX:
                self._bare.render(for_points, first=pieces.start, vertices=len(pieces))
            else:
                program.use()
                self._geometry.instance(program).render(gl.GL_TRIANGLES, 3 * triangles.start, 3 * len(triangles))

    def rehearse(self, for_points: Program) -> None:
        """Its `to_clip` is still all zeros, so nothing shows."""
        if self._slice_count > 1:
            self._pieces.use(SAMPLERS.index("pieces"))
            self._bare.render(for_points, vertices=1)

    def close(self) -> None:
        self._pieces.close()
        self._geometry.flush()
        self._bare.flush()
        self._indices.delete()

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
