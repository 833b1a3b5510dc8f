"""A texture that holds pictures and their frames, as a cache."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from pyglet.image.atlas import Allocator, AllocatorException

from rampfire.components.errors import RampfireError
from rampfire.systems.assets import Picture
from rampfire.systems.gl import GrowingTexture
from rampfire.systems.plan import DrawPlan, Rows

ROOMY_BELOW_PX = 4096
MAX_SIDE_PX = 16384

# fmt: off
REGION = np.dtype([
    # Where a picture's first frame lies. The others come after it in a grid.
    ("corner", "f4", 2), ("size", "f4", 2), ("frames", "f4"), ("columns", "f4"),
    # The middle of its figure's box, from its own lower left, and that box's size. texel: the figure's pixels in one.
    ("origin", "f4", 2), ("box", "f4", 2), ("texel", "f4"),
    # For an edge: the clear border that is left out all round, what it was drawn with, and whether the art is smooth.
    ("inset", "f4"), ("radius", "f4"), ("ramp", "f4"), ("soft", "f4"), ("unused", "f4"),
])
# fmt: on


def regions_of(pictures: Sequence[Picture]) -> NDArray[Any]:
    """Regions for these pictures, not yet placed."""
    rows = [
        (0, 0, it.width, it.height, len(it.frames), 0, *it.origin, *it.figure_box[2:], 1, 0, 0, 0, 0, 0)
        for it in pictures
    ]
    regions = np.array(rows, np.float32).reshape(-1).view(REGION)
    regions["columns"] = np.ceil(np.sqrt(regions["frames"]))
    return regions


def numbered_within(counts: NDArray[Any]) -> Rows:
    """For groups of these sizes one after another, each member's number within its group."""
    return np.asarray(np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts))


def block_sizes(regions: NDArray[Any]) -> NDArray[np.intp]:
    """The width and height that all of each region's frames take."""
    grid = np.column_stack([regions["columns"], np.ceil(regions["frames"] / regions["columns"])])
    return np.asarray(regions["size"] * grid, np.intp)


def frame_corners(regions: NDArray[Any], frames: NDArray[Any]) -> NDArray[Any]:
    """Where one frame of each region lies."""
    row, column = np.divmod(frames, regions["columns"])
    return np.asarray(regions["corner"] + np.column_stack([column, row]) * regions["size"])


class Atlas:
    """Gives each key a region of a texture. When they have filled it, it starts over with those asked for.

    Regions need no borders: the shaders fetch whole texels and clamp to the region, so nothing can bleed.
    """

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, first_side_px: int) -> None:
        self._plan, self._max_side = plan, min(ctx.info.MAX_TEXTURE_SIZE, MAX_SIDE_PX)
        self.texture, self.side = GrowingTexture(ctx, 4, "f1"), min(first_side_px, self._max_side)
        self.generation = 0
        """The regions' numbers hold for as long as this does."""
        self._last_full = -math.inf
        self.clear()

    def clear(self) -> None:
        """Forget every region."""
        self.numbers: dict[Hashable, int] = {}
        self.regions, self._packer = np.zeros(0, REGION), Allocator(self.side, self.side)
        self.generation += 1

    def reserve(self, keys: Sequence[Hashable], regions: NDArray[Any]) -> tuple[Rows, list[int]]:
        """The number of each key's region, and the places of the keys that are new, whose texels must be written."""
        if new := [place for place, key in enumerate(keys) if key not in self.numbers]:
            if not self._place(placed := regions.take(new)):
                new = list(range(len(keys)))
                self._start_over(placed := regions.copy())
            self.numbers.update((keys[place], number) for number, place in enumerate(new, len(self.regions)))
            self.regions = np.concatenate([self.regions.view(np.float32), placed.view(np.float32)]).view(REGION)
            self.texture.reserve(self.side, self.side)
        return np.array([self.numbers[key] for key in keys], np.intp), new

    def _place(self, regions: NDArray[Any]) -> bool:
        """Fill in their corners, beside what is placed already. False if they do not all fit."""
        blocks = block_sizes(regions)
        order = np.argsort(-blocks[:, 1], kind="stable")
        try:
            regions["corner"][order] = [self._packer.alloc(*block) for block in blocks[order].tolist()]
        except AllocatorException:
            return False
        return True

    def _start_over(self, regions: NDArray[Any]) -> None:
        """Place these alone, growing as needed. While it is small, half stays free so that starting over is rare."""
        # Full again so soon, it cannot hold one frame: the map and the lists are evicting each other.
        is_too_small, self._last_full = self._plan.updates - self._last_full <= 1, self._plan.updates
        self.side = min(self.side * (1 + is_too_small), self._max_side)
        while True:
            self.clear()
            is_large = self.side >= min(ROOMY_BELOW_PX, self._max_side)
            if self._place(regions) and (is_large or self._packer.get_usage() <= 0.5):
                return
            if self.side >= self._max_side:
                raise RampfireError(f"the images in use at once do not fit in one {self.side}x{self.side} texture")
            self.side *= 2
