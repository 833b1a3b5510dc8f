"""Finds room in a texture for pictures and their frames."""

import math
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from pyglet.image.atlas import Allocator, AllocatorException

from rampfire.components.errors import RampfireError

FIRST_SIDE_PX = 512
ROOMY_BELOW_PX = 4096
MAX_SIDE_PX = 16384

# Where the first frame lies. The others follow it in a grid.
# `margin` is how much of each side shaders have added.
REGION = np.dtype(
    [("corner", "f4", 2), ("size", "f4", 2), *((it, "f4") for it in ("frames", "columns", "margin", "unused"))]
)


def unplaced(sizes: list[tuple[int, int, int]]) -> NDArray[Any]:
    """Regions for pictures of these widths, heights and numbers of frames."""
    return np.array([(0, size, frames, math.ceil(math.sqrt(frames)), 0, 0) for *size, frames in sizes], REGION)


def block_sizes(regions: NDArray[Any]) -> NDArray[np.intp]:
    """The width and height that all of each region's frames take."""
    grid = np.column_stack([regions["columns"], np.ceil(regions["frames"] / regions["columns"])])
    return np.asarray(regions["size"] * grid, np.intp)


class Shelves:
    """Regions need no borders: the shaders fetch whole texels and clamp to the region, so nothing can bleed."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._max_side = min(ctx.info.MAX_TEXTURE_SIZE, MAX_SIDE_PX)
        self.side = FIRST_SIDE_PX
        self._allocator = Allocator(self.side, self.side)

    def place(self, regions: NDArray[Any]) -> bool:
        """Fill in their corners, beside what is placed already. False if they do not all fit."""
        blocks = block_sizes(regions)
        try:
            for index in np.argsort(-blocks[:, 1], kind="stable"):
                regions["corner"][index] = self._allocator.alloc(*blocks[index].tolist())
        except AllocatorException:
            return False
        return True

    def start_over(self, regions: NDArray[Any], *, larger: bool = False) -> None:
        """Place these alone, growing as needed. While it is small, half stays free so that starting over is rare."""
        self.side = min(self.side * (1 + larger), self._max_side)
        while True:
            self._allocator = Allocator(self.side, self.side)
            is_largest = self.side >= self._max_side
            if self.place(regions) and (
                self.side >= ROOMY_BELOW_PX or is_largest or self._allocator.get_usage() <= 0.5
            ):
                return
            if is_largest:
                raise RampfireError(f"the images in use at once do not fit in one {self.side}x{self.side} texture")
            self.side *= 2
