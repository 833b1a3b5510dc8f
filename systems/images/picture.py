"""Decoded pixels."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.components import RampfireError

MAX_SIDE_PX = 4096


@dataclass(frozen=True, eq=False)
class Picture:
    """One or more frames of one size. Pictures are compared by identity and never change."""

    frames: NDArray[np.uint8]
    """Straight-alpha RGBA, indexed [frame, row from the top, column, channel]."""
    ramp: str | None = None
    """The ramp that colors it unless another is asked for."""

    @classmethod
    def from_image(cls, image: Image.Image, name: str) -> Self:
        check_size(name, *image.size)
        return cls(np.asarray(image.convert("RGBA"))[np.newaxis])

    @property
    def width(self) -> int:
        return int(self.frames.shape[2])

    @property
    def height(self) -> int:
        return int(self.frames.shape[1])


def check_size(name: str, width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE_PX and 0 < height <= MAX_SIDE_PX):
        raise RampfireError(f"{name}: an image must be from 1 to {MAX_SIDE_PX} pixels a side, not {width}x{height}")
