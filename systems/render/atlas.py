"""Every image in the plan, as it was decoded, in one texture."""

import numpy as np
from arcade import ArcadeContext

from rampfire.systems.assets import Picture
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.render.shelves import REGION, Shelves, unplaced


class Atlas:
    def __init__(self, ctx: ArcadeContext, images: Numbering[Picture]) -> None:
        self._images = images
        self._shelves = Shelves(ctx)
        self._sweeps = images.sweeps
        self.texture = GrowingTexture(ctx, 4, "f1")
        self.regions = np.zeros(0, REGION)
        """By image number."""

    def sync(self) -> None:
        """Upload the new images. Making room for them may renumber them all."""
        first = len(self.regions)
        if self._sweeps == self._images.sweeps and first == len(self._images.entries):
            return
        regions = self._regions_from(first)
        if self._sweeps != self._images.sweeps or not self._shelves.place(regions):
            self._images.sweep()
            first, regions = 0, self._regions_from(0)
            self._shelves.start_over(regions)

        self.texture.reserve(self._shelves.side, self._shelves.side)
        for picture, region in zip(self._images.entries[first:], regions, strict=True):
            left, bottom = region["corner"].astype(int).tolist()
            for number, frame in enumerate(picture.frames):
                row, column = divmod(number, int(region["columns"]))
                self.texture.write(frame[::-1], left + column * picture.width, bottom + row * picture.height)
        self.regions, self._sweeps = np.concatenate([self.regions[:first], regions]), self._images.sweeps

    def _regions_from(self, first: int) -> np.ndarray:
        return unplaced([(it.width, it.height, len(it.frames)) for it in self._images.entries[first:]])
