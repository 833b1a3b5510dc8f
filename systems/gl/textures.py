"""Keeps numpy arrays in textures, for shaders to read."""

from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray
from pyglet import gl

from rampfire.systems.gl import unchecked
from rampfire.systems.gl.render_targets import blank_target

ROWS_PER_LINE = 256
"""A table is folded into a texture with this many of its rows on each line."""


class GrowingTexture:
    """A texture for an array whose size changes. It holds the array in its lower left, and is remade only to grow."""

    def __init__(self, ctx: ArcadeContext, components: int, dtype: str, *, smooth: bool = False) -> None:
        self._ctx, self._components, self._dtype = ctx, components, dtype
        self._filter = ctx.LINEAR if smooth else ctx.NEAREST
        self.texture = self._make(1, 1)
        self.version: object = None
        """For the owner, to remember what it last wrote."""

    def reserve(self, width: int, height: int) -> None:
        """Make room for this many texels. Growing loses the contents."""
        if width > self.texture.width or height > self.texture.height:
            size = (max(_power_of_two(width), self.texture.width), max(_power_of_two(height), self.texture.height))
            self.texture.delete()
            self.texture = self._make(*size)

    def write(self, texels: NDArray[Any], x: int = 0, y: int = 0) -> None:
        """Write an array, indexed [y, x], with its first texel at (x, y). The texture grows to hold it."""
        height, width = texels.shape[:2]
        self.reserve(x + width, y + height)
        if texels.size:
            data = (texels if texels.flags.carray else texels.copy()).reshape(-1).view(np.uint8).data
            self.texture.write(data, viewport=(x, y, width, height))

    def write_table(self, rows: NDArray[Any], first_line: int = 0) -> None:
        """Write a table's rows, folded into lines, for the shaders to read by row.

        A row holds 32-bit numbers, and fills a whole number of texels.
        """
        if count := len(rows):
            # As plain numbers, which numpy joins far faster than records.
            numbers = np.ascontiguousarray(rows).view(np.int32).reshape(count, -1)
            if spare := -count % ROWS_PER_LINE:
                numbers = np.concatenate([numbers, np.zeros((spare, numbers.shape[1]), np.int32)])
            self.write(numbers.reshape(len(numbers) // ROWS_PER_LINE, -1, self._components), 0, first_line)

    def hold_table(self, rows: NDArray[Any]) -> None:
        """Write a whole table, unless it is the very array that it holds."""
        if self.version is not rows:
            self.write_table(rows)
            self.version = rows

    def use(self, unit: int) -> None:
        """Bind it to a texture unit."""
        unchecked.active_texture(gl.GL_TEXTURE0 + unit)
        unchecked.bind_texture(gl.GL_TEXTURE_2D, self.texture.glo)  # type: ignore[attr-defined]

    def _make(self, width: int, height: int) -> Texture2D:
        texture = blank_target(self._ctx, (width, height), self._dtype, self._components)
        texture.filter = self._filter, self._filter
        return texture


def _power_of_two(size: int) -> int:
    # From 16 up, so that a small table is not remade each time that it doubles.
    return 1 << max(size - 1, 15).bit_length()
