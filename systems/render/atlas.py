"""Every image in the plan, packed into one texture so that one draw call can use them all."""

import math

import numpy as np
from arcade import ArcadeContext
from pyglet.image.atlas import Allocator, AllocatorException

from rampfire.components.errors import RampfireError
from rampfire.systems.images import Picture
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.render.textures import GrowingTexture

FIRST_SIDE_PX = 512
MAX_SIDE_PX = 16384

# Where the first frame lies. The others follow it in a grid.
REGION = np.dtype([("corner", "f4", 2), ("size", "f4", 2), ("frames", "f4"), ("columns", "f4"), ("padding", "f4", 2)])


class Atlas:
    """Regions need no borders: the shaders fetch whole texels and clamp to the region, so nothing can bleed."""

    def __init__(self, ctx: ArcadeContext, images: Numbering[Picture]) -> None:
        self._images = images
        self._max_side = min(ctx.info.MAX_TEXTURE_SIZE, MAX_SIDE_PX)
        self._side = FIRST_SIDE_PX
        self._allocator = Allocator(self._side, self._side)
        self.pixels = GrowingTexture(ctx, 4, "f1")
        self.pixels.reserve(self._side, self._side)
        self.region_table = GrowingTexture(ctx, 4, "f4")
        self.regions = np.zeros(0, REGION)
        """By image number."""
        self.version = (0, 0)

    def sync(self) -> None:
        if self.version == self._images.version:
            return
        was_swept = self.version[0] != self._images.sweeps
        if was_swept or not self._place_from(len(self.regions)):
            self._repack()
        self.region_table.write_table(self.regions)
        self.version = self._images.version

    def close(self) -> None:
        self.pixels.close()
        self.region_table.close()

    def _repack(self) -> None:
        self.version = (-1, 0)
        self._images.sweep()
        while True:
            self._allocator = Allocator(self._side, self._side)
            if self._place_from(0):
                return
            if self._side >= self._max_side:
                raise RampfireError(f"the images in use at once do not fit in one {self._side}x{self._side} texture")
            self._side *= 2

    def _place_from(self, first: int) -> bool:
        """Find room for the images numbered `first` and up, and upload them if all fit."""
        pictures = self._images.entries[first:]
        regions = np.zeros(len(pictures), REGION)
        for index in sorted(range(len(pictures)), key=lambda index: -pictures[index].height):
            picture = pictures[index]
            count = len(picture.frames)
            columns = math.ceil(math.sqrt(count))
            try:
                corner = self._allocator.alloc(columns * picture.width, math.ceil(count / columns) * picture.height)
            except AllocatorException:
                return False
            regions[index] = (corner, (picture.width, picture.height), count, columns, 0)

        self.pixels.reserve(self._side, self._side)
        for picture, region in zip(pictures, regions, strict=True):
            left, bottom = region["corner"].astype(int).tolist()
            for number, frame in enumerate(picture.frames):
                row, column = divmod(number, int(region["columns"]))
                self.pixels.write(frame[::-1], left + column * picture.width, bottom + row * picture.height)
        self.regions = np.concatenate([self.regions[:first], regions])
        return True
