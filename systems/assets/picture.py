"""Decoded pixels, and the timing of their frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.components import RampfireError
from rampfire.components.body import MAX_SIDE_PX as MAX_SIDE_PX

MAX_PIXELS = 4 * MAX_SIDE_PX**2
"""The most pixels, over all the frames of one file."""
DEFAULT_FPS = 12

Pixels = NDArray[np.uint8]
"""Straight-alpha RGBA, indexed [row from the top, column, channel]."""


class Box(NamedTuple):
    """A rectangle of pixels, counted from an image's top left."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, mask: NDArray[Any]) -> "Box | None":
        """The smallest box that holds all of a mask, or `None` if that is empty."""
        rows, columns = np.flatnonzero(mask.any(axis=1)).tolist(), np.flatnonzero(mask.any(axis=0)).tolist()
        return cls(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]) if rows else None

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        """The first row below it."""
        return self.top + self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and its columns, as an index."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def moved(self, right: int, down: int) -> "Box":
        """The same box somewhere else."""
        return Box(self.left + right, self.top + down, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        """The box with this many more pixels all round."""
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def union(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def overlap(self, other: "Box") -> "Box":
        """The part that both hold, which may have no width or no height."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def cut(self, pixels: Pixels) -> Pixels:
        """Its part of an image, or of a stack of frames. What lies outside them is clear."""
        height, width = pixels.shape[-3:-1]
        inside = pixels[..., max(self.top, 0) : max(self.bottom, 0), max(self.left, 0) : max(self.right, 0), :]
        if self.left >= 0 <= self.top and self.right <= width and self.bottom <= height:
            return inside
        cut, top, left = np.zeros((*pixels.shape[:-3], self.height, self.width, 4), np.uint8), -self.top, -self.left
        cut[..., max(top, 0) :, max(left, 0) :, :][..., : inside.shape[-3], : inside.shape[-2], :] = inside
        return cut


@dataclass(frozen=True)
class Timing:
    """The timing of an animation: the frame that each step shows, and for how many seconds."""

    frames: tuple[int, ...]
    seconds: tuple[float, ...]
    loops: bool = True
    """If not, the last frame stays, unless it `returns`."""
    returns: bool = False
    """Having played once, it gives way to the creature's idle clip."""
    impact: int | None = None
    """The step at which a blow lands, if that is known."""

    @classmethod
    def in_order(cls, seconds: Sequence[float], *, loops: bool = True) -> Self:
        """The timing that shows each frame in turn, for so many seconds."""
        return cls(tuple(range(len(seconds))), tuple(seconds), loops)

    @cached_property
    def _ends_us(self) -> NDArray[np.int64]:
        # Whole microseconds like the clock, so that a frame changes at the same moment on every loop.
        return np.cumsum([max(round(seconds * 1e6), 1) for seconds in self.seconds])

    @cached_property
    def _steps(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each step's frame and its end, and after those the last frame again, held for ever."""
        return np.array([*self.frames, self.frames[-1]]), np.append(self._ends_us, np.inf)

    @property
    def total_seconds(self) -> float:
        """How long it takes to play once."""
        return sum(self.seconds)

    @cached_property
    def is_even_loop(self) -> bool:
        """Does it loop for ever through its frames in order, all equally long?"""
        is_in_order = self.frames == tuple(range(len(self.frames)))
        return self.loops and is_in_order and min(self.seconds) == max(self.seconds) > 0

    def frames_at(self, ages: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The frame that shows at each age in seconds, and for how many more seconds it does."""
        ages_us, ends = np.rint(np.maximum(ages, 0) * 1e6).astype(np.int64), self._ends_us
        ages_us = ages_us % ends[-1] if self.loops else ages_us
        steps = np.searchsorted(ends, ages_us, side="right")
        frames, until_us = self._steps
        return frames[steps], (until_us[steps] - ages_us) / 1e6


class Source(Protocol):
    """The decoded sheet or file that a picture was cut from."""

    @property
    def nbytes(self) -> int:
        """The memory that its pixels take, in bytes."""


@dataclass(frozen=True, eq=False)
class Picture:
    """Decoded pixels: one or more frames of one size. You must not change them."""

    frames: NDArray[np.uint8]
    """Straight-alpha RGBA bytes, indexed [frame, row from the top, column, channel]."""
    timing: Timing | None = None
    """When each frame shows, if it is an animation with times of its own."""
    source: Source | None = None
    """What it was cut from, which stays in memory with it."""
    box: Box | None = None
    """The figure in it, on whose middle it is drawn. By default that is all of it."""
    is_smooth: bool = False
    """Is it smooth art, on which effects have soft edges, and not pixel art?"""

    @classmethod
    def from_image(cls, image: Image.Image, name: str) -> Self:
        """A picture of one frame, from a Pillow image. `name` is what an error calls it."""
        return cls.from_images([image], name)

    @classmethod
    def from_images(cls, images: Sequence[Image.Image], name: str) -> Self:
        """A picture with a frame from each of some Pillow images."""
        if not (images and all(isinstance(it, Image.Image) and it.size == images[0].size for it in images)):
            raise RampfireError(f"{name}: a list of frames must hold Pillow images, all of one size")
        check_size(name, *images[0].size, len(images))
        return cls(np.array([np.asarray(it.convert("RGBA")) for it in images]))

    @property
    def width(self) -> int:
        """The width of a frame, in pixels."""
        return int(self.frames.shape[2])

    @property
    def height(self) -> int:
        """The height of a frame, in pixels."""
        return int(self.frames.shape[1])

    @cached_property
    def figure_box(self) -> Box:
        """Its `box`, or else all of it."""
        return self.box or Box(0, 0, self.width, self.height)

    @cached_property
    def origin(self) -> tuple[float, float]:
        """The middle of its figure, in pixels from its lower left."""
        box = self.figure_box
        return box.left + box.width / 2, self.height - box.top - box.height / 2


def solid_part(pixels: Pixels) -> NDArray[np.bool_]:
    """The pixels that count as a figure's, which a faint haze or shadow does not."""
    alpha = pixels[..., 3]
    return np.asarray(alpha > alpha.max() // 4)


def painted_shadow(pixels: Pixels) -> NDArray[np.bool_]:
    """The half-clear, near-black pixels in the lowest third of a figure, which are no part of its shape."""
    alpha, shadow = pixels[..., 3], np.zeros(pixels.shape[:2], np.bool_)
    if len(rows := np.flatnonzero(alpha.any(axis=1))):
        low = slice(rows[-1] - (rows[-1] - rows[0]) // 3, rows[-1] + 1)
        brightest = np.maximum(np.maximum(pixels[low, :, 0], pixels[low, :, 1]), pixels[low, :, 2])
        shadow[low] = (alpha[low] > 0) & (alpha[low] < 0.75 * alpha.max()) & (brightest < 48)
    return shadow


def check_size(name: object, width: int, height: int, frames: int = 1) -> None:
    """Raise an error that names an image if its sides, in pixels, or all its frames together are past the limits."""
    if not (0 < width <= MAX_SIDE_PX and 0 < height <= MAX_SIDE_PX):
        raise RampfireError(f"{name}: an image must be from 1 to {MAX_SIDE_PX} pixels a side, not {width}x{height}")
    if width * height * frames > MAX_PIXELS:
        raise RampfireError(f"{name}: its frames may hold {MAX_PIXELS:,} pixels in all")


def luma(pixels: NDArray[Any]) -> NDArray[np.intp]:
    """The brightness of each color, from 0 to 255, which is the level at which it reads a ramp."""
    red, green, blue = (pixels[..., channel].astype(np.intp) for channel in range(3))
    return np.asarray((299 * red + 587 * green + 114 * blue + 500) // 1000)
