"""The plain sprites of a host's list. They go through our batch, to keep their order, but from arcade's own atlas."""

from typing import Any

import numpy as np
from arcade import SpriteList
from arcade.gl import Program
from numpy.typing import NDArray

from rampfire.systems.gl import GrowingTexture
from rampfire.systems.plan import DrawPlan, ListPlan, ViewLight
from rampfire.systems.render.body_pass import SAMPLERS


def shown_sprites(plan: DrawPlan, listed: ListPlan, light: ViewLight | None) -> NDArray[Any] | None:
    """A list's sprites, with fog and light on those that have bodies; or `None` if arcade would draw the same."""
    if plan.ground:
        owners = listed.owners[adopted := listed.owners >= 0]
        lights = plan.bodies["light"] if light is None or light.bodies is None else light.bodies
        shades = np.column_stack([lights[owners], plan.bodies["presence"][owners]])
        if (shades != 1).any():
            sprites = listed.sprites.copy()
            sprites["color"][adopted] *= shades
            return sprites
    return listed.sprites if (listed.bodies >= 0).any() or any(plan.shake) else None


def bind_host_sprites(
    table: GrowingTexture, program: Program, shown: NDArray[Any], sprites: SpriteList[Any], *, pixelated: bool
) -> None:
    """Bind a list's sprites, as a table, and its atlas. Call it within `borrowed_state`, just before the draw."""
    atlas, nearest = sprites.atlas, program.ctx.NEAREST
    assert atlas is not None
    table.hold_table(shown)
    atlas.texture.filter = (nearest, nearest) if pixelated else sprites.DEFAULT_TEXTURE_FILTER
    table.use(SAMPLERS.index("host_sprites"))
    atlas.texture.use(SAMPLERS.index("host_atlas"))
    atlas.use_uv_texture(SAMPLERS.index("host_uvs"))
    program["host_inset"] = 0 if nearest in atlas.texture.filter else 0.5
