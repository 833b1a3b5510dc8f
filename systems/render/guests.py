"""The plain sprites of a host's list. They go through our batch, to keep their order, but from arcade's own atlas."""

from typing import Any

import numpy as np
from arcade import ArcadeContext, SpriteList
from arcade.gl import Program
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import GUEST
from rampfire.systems.plan.plan import ListPlan
from rampfire.systems.render import batch

SAMPLERS = (*batch.SAMPLERS, "guests", "host_atlas", "host_uvs")
TABLES = {**batch.TABLES, "Guest": ("guests", GUEST)}


def shown_guests(plan: DrawPlan, listed: ListPlan) -> NDArray[Any] | None:
    """With the fog and the light on those that have bodies; or `None` if arcade would draw just the same."""
    if plan.ground:
        owners = listed.owners[adopted := listed.owners >= 0]
        shades = np.column_stack([plan.bodies["light"][owners], plan.bodies["presence"][owners]])
        if (shades != 1).any():
            guests = listed.guests.copy()
            guests["color"][adopted] *= shades
            return guests
    return listed.guests if (listed.bodies >= 0).any() or any(plan.shake) else None


class Guests:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._table = ctx, GrowingTexture(ctx, 4, "f4")

    def use(self, program: Program, guests: NDArray[Any], sprites: SpriteList[Any], *, pixelated: bool) -> None:
        """Call it within `borrowed_state`, just before the draw."""
        atlas = sprites.atlas
        assert atlas is not None
        if self._table.version is not guests:
            self._table.write_table(guests)
            self._table.version = guests
        atlas.texture.filter = (self._ctx.NEAREST,) * 2 if pixelated else sprites.DEFAULT_TEXTURE_FILTER
        self._table.use(SAMPLERS.index("guests"))
        atlas.texture.use(SAMPLERS.index("host_atlas"))
        atlas.use_uv_texture(SAMPLERS.index("host_uvs"))
        program["host_inset"] = 0 if self._ctx.NEAREST in atlas.texture.filter else 0.5
        # A plain sprite must round as it does under arcade's blending, so the shader does not premultiply. How much
        # it covers, which added light does not, comes as a second output.
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC1_ALPHA)

    def close(self) -> None:
        self._table.close()
