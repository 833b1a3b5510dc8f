"""Render targets: textures that hold a whole picture, to draw into or from.

Make them within `borrowed_state`. arcade frees one that nothing holds.
"""

from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D

from rampfire.components import RampfireError
from rampfire.systems.assets.picture import Pixels

RenderTarget = Texture2D
"""A texture that holds a whole picture, premultiplied and with its bottom row first."""
MAX_SIDE_PX = 8192


class Area(NamedTuple):
    """The size of a picture in the window's units, as in options. On a HiDPI screen a unit is several pixels."""

    width: float
    height: float
    pixel_ratio: float = 1

    @property
    def size_px(self) -> tuple[int, int]:
        """Its width and height in the screen's pixels, each at least 1."""
        width, height = (max(round(side * self.pixel_ratio), 1) for side in self[:2])
        if max(width, height) > MAX_SIDE_PX:
            raise RampfireError(f"a picture may be at most {MAX_SIDE_PX} pixels a side, not {width}x{height}")
        return width, height


def blank_target(ctx: ArcadeContext, size: tuple[int, int], dtype: str = "f1", components: int = 4) -> RenderTarget:
    """A new render target of `size` pixels. `dtype` is arcade's: "f1" for bytes, or "f2" for half floats."""
    return ctx.texture(size, components=components, dtype=dtype, wrap_x=ctx.CLAMP_TO_EDGE, wrap_y=ctx.CLAMP_TO_EDGE)


def target_of(ctx: ArcadeContext, pixels: Pixels) -> RenderTarget:
    """A render target that holds these pixels.

    A translucent one is kept in half floats, because premultiplied bytes lose the color of faint pixels.
    """
    texels: np.ndarray = pixels[::-1]
    is_opaque = pixels[..., 3].min() == 255
    if not is_opaque:
        texels = texels / np.float32(255)
        texels[..., :3] *= texels[..., 3:]
        texels = texels.astype(np.float16)
    target = blank_target(ctx, (pixels.shape[1], pixels.shape[0]), "f1" if is_opaque else "f2")
    target.write(texels.tobytes())
    return target
