"""Bodies and all that they wear, in depth order, in one draw call."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.plan import DrawPlan, order
from rampfire.systems.render.textures import GrowingTexture

SAMPLERS = ("atlas", "ramps", "regions", "bodies", "items", "triangles")


class Batch:
    """There are no vertex buffers: the shader finds its triangle from `gl_VertexID`, and the rest from the tables."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._geometry = ctx.geometry(mode=ctx.TRIANGLES)
        self._triangles = GrowingTexture(ctx, 2, "i4")
        self._items = self._counts = np.zeros(0, np.intp)
        self._triangle_count = 0

    def arrange(self, plan: DrawPlan, body_rows: order.Rows) -> None:
        items, counts = order.items_in_order(plan, body_rows)
        if not (np.array_equal(items, self._items) and np.array_equal(counts, self._counts)):
            triangles = order.triangles(items, counts)
            self._triangles.write_table(triangles)
            self._items, self._counts, self._triangle_count = items, counts, len(triangles)

    def draw(self, program: Program) -> None:
        if self._triangle_count:
            self._triangles.use(SAMPLERS.index("triangles"))
            self._geometry.render(program, vertices=3 * self._triangle_count)

    def close(self) -> None:
        self._triangles.close()
        self._geometry.flush()
