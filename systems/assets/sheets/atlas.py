"""Cuts the frames out of a packed image, undoing the rotation and the trimming that packed them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rampfire.components import RampfireError
from rampfire.systems.assets.image_files import MAX_FRAMES
from rampfire.systems.assets.picture import MAX_PIXELS, Pixels, check_size


@dataclass(frozen=True, slots=True)
class Region:
    """Where one frame lies in an atlas, and how it was packed. All is in pixels from the top left."""

    box: tuple[int, int, int, int]
    """Left, top, width and height, as it lies in the image."""
    is_rotated: bool
    """Was it turned a quarter clockwise to fit?"""
    offset: tuple[int, int]
    """Where the box goes in the whole frame, once it is upright."""
    size: tuple[int, int]
    """The width and height of the whole frame."""

    def cut(self, image: Pixels, name: str) -> Pixels:
        """Its pixels, upright. A trimmed frame gets its clear border back, so that an animation does not jitter."""
        x, y, width, height = self.box
        if x + width > image.shape[1] or y + height > image.shape[0]:
            raise RampfireError(f"{name} lies outside the image, which is {image.shape[1]}x{image.shape[0]}")
        packed = image[y : y + height, x : x + width]
        upright = np.rot90(packed) if self.is_rotated else packed
        left, top = self.offset
        right, bottom = left + upright.shape[1], top + upright.shape[0]
        if min(left, top) < 0 or right > self.size[0] or bottom > self.size[1]:
            raise RampfireError(f"{name} does not fit in its untrimmed size, {self.size[0]}x{self.size[1]}")
        frame = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        frame[top:bottom, left:right] = upright
        return frame


def check_regions(path: Path, regions: Sequence[Region]) -> None:
    """Raise an error if an atlas's frames, once they are cut out, would be past the limits."""
    if len(regions) > MAX_FRAMES:
        raise RampfireError(f"{path}: an atlas may have {MAX_FRAMES:,} frames")
    for size in {region.size for region in regions}:
        check_size(path, *size)
    if sum(region.size[0] * region.size[1] for region in regions) > MAX_PIXELS:
        raise RampfireError(f"{path}: its frames may hold {MAX_PIXELS:,} pixels in all")
