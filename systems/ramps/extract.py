"""Finds the ramp that turns a gray sprite into a colored one, and says how well it fits."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.components import Ramp, RampfireError, Sheet
from rampfire.components.ramp import LEVELS
from rampfire.systems.assets import Images, Picture
from rampfire.systems.assets.picture import Pixels, luma
from rampfire.systems.ramps.motion import through_table

Art = Image.Image | Pixels | str | os.PathLike[str] | Sheet
"""A picture to extract a ramp from: a Pillow image, an RGBA array, a file, a folder or a `Sheet`."""
Verdict = Literal["exact", "approximate", "outliers", "no_ramp"]

# Errors are in channel values, out of 255.
CLOSE_MEAN, CLOSE_MAX = 4, 32
# Pixels are taken this many at a time, so that memory stays near that of the images themselves.
CHUNK_PIXELS = 1 << 18


@dataclass(frozen=True)
class Misfit:
    """The pixel at which an extracted ramp is most wrong. x and y count from the top left."""

    frame: int
    x: int
    y: int
    level: int
    color: tuple[int, ...]
    ramp_color: tuple[int, ...]


@dataclass(frozen=True)
class Fit:
    """An extracted ramp, and how well it turns the gray image into the colored one. Errors are out of 255."""

    ramp: Ramp
    """The ramp that fits best."""
    levels: int
    """How many gray levels were seen. The others are interpolated."""
    conflicting_levels: int
    """How many levels met more than one color."""
    pixels: int
    """How many pixels were compared."""
    mask_differences: int
    """How many pixels are clear in just one of the images, and so do not count."""
    mean_error: float
    """The mean difference from the colored image."""
    max_error: int
    """The largest difference."""
    worst: Misfit | None
    """The pixel with that difference: its `frame`, `x`, `y`, `level`, `color` and `ramp_color`."""

    @property
    def verdict(self) -> Verdict:
        """What the fit is worth: "exact", "approximate", "outliers" or "no_ramp"."""
        return verdict(self.mean_error, self.max_error)


def verdict(mean_error: float, max_error: int) -> Verdict:
    """The one word for a fit with this mean and this largest error, both out of 255."""
    if max_error == 0:
        return "exact"
    return "no_ramp" if mean_error > CLOSE_MEAN else "outliers" if max_error > CLOSE_MAX else "approximate"


def extract_ramp(gray: Art | Sequence[Art], colored: Art | Sequence[Art]) -> Fit:
    """Find the ramp that best turns a gray image into a colored one.

    Each gray level gets the mean of the colors that it meets. Lists and animated files are paired frame by frame.
    """
    pairs = paired_frames(gray, colored)
    counts, sums = np.zeros(LEVELS, np.int64), np.zeros((LEVELS, 3), np.int64)
    for _, _, levels, colors in _chunks(pairs):
        counts += np.bincount(levels, minlength=LEVELS)
        sums += np.stack([np.bincount(levels, channel, LEVELS) for channel in colors.T], axis=1).astype(np.int64)
    seen = np.flatnonzero(counts)
    if len(seen) == 0:
        raise RampfireError("there is nothing to match: no pixel is visible in both images")
    table = fill_levels(seen, rounded_ratio(sums[seen], counts[seen, np.newaxis]))

    total, largest, worst, conflicts = 0, 0, None, np.zeros(LEVELS, bool)
    for frame, places, levels, colors in _chunks(pairs):
        errors = np.abs(table[levels] - colors)
        total += int(errors.sum())
        by_pixel = np.maximum(np.maximum(errors[:, 0], errors[:, 1]), errors[:, 2])
        conflicts[levels[by_pixel > 0]] = True
        if by_pixel.max(initial=0) > largest:
            at = int(by_pixel.argmax())
            y, x = divmod(int(places[at]), pairs[frame][0].shape[1])
            largest, level = int(by_pixel[at]), int(levels[at])
            worst = Misfit(frame, x, y, level, tuple(colors[at].tolist()), tuple(table[level].tolist()))

    pixels = int(counts.sum())
    lone = sum(np.count_nonzero((one[..., 3] > 0) != (other[..., 3] > 0)) for one, other in pairs)
    mean = total / (3 * pixels)
    return Fit(Ramp.from_table(table), len(seen), int(conflicts.sum()), pixels, int(lone), mean, largest, worst)


def fill_levels(seen: NDArray[np.intp], colors: NDArray[Any]) -> NDArray[np.int16]:
    """A whole table from the colors at some rising levels: straight lines between them, and the ends held."""
    levels = np.clip(np.arange(LEVELS), seen[0], seen[-1])
    above = np.searchsorted(seen, levels)
    below = np.maximum(above - 1, 0)
    gap = np.maximum(seen[above] - seen[below], 1)[:, np.newaxis]
    short = (seen[above] - levels)[:, np.newaxis]
    return rounded_ratio(colors[below] * short + colors[above] * (gap - short), gap).astype(np.int16)


def rounded_ratio(numerator: NDArray[Any], denominator: NDArray[Any]) -> NDArray[Any]:
    """Divide, and round halves up. It keeps to whole numbers, where no half can be missed."""
    return np.asarray((2 * numerator + denominator) // (2 * denominator))


def through_ramp(gray: Pixels, ramp: Ramp) -> Pixels:
    """Color an image with a ramp, as the stage draws it. Both arrays are RGBA bytes, of shape (height, width, 4)."""
    return through_table(gray, ramp.table)


def paired_frames(gray: Art | Sequence[Art], colored: Art | Sequence[Art]) -> list[tuple[Pixels, Pixels]]:
    """Each frame of the gray art with the same frame of the colored. They must agree in number and size."""
    grays, coloreds = frames_of(gray), frames_of(colored)
    if len(grays) != len(coloreds):
        raise RampfireError(f"the gray image has {len(grays)} frames and the colored one {len(coloreds)}")
    for one, other in zip(grays, coloreds, strict=True):
        if one.shape != other.shape:
            sizes = f"{one.shape[1]}x{one.shape[0]} and the colored one {other.shape[1]}x{other.shape[0]}"
            raise RampfireError(f"the images differ in size: the gray one is {sizes}")
    return list(zip(grays, coloreds, strict=True))


def frames_of(art: Art | Sequence[Art]) -> list[Pixels]:
    """The pixels of every frame of an image, an array, a file, a sheet or a list of those."""
    if isinstance(art, Image.Image):
        return list(Picture.from_image(art, "the image").frames)
    if isinstance(art, np.ndarray):
        if art.dtype != np.uint8 or art.ndim != 3 or art.shape[2] != 4 or art.size == 0:
            raise RampfireError(f"an image's array is uint8 of shape (height, width, 4), not {art.dtype} {art.shape}")
        return [art]
    if isinstance(art, str | os.PathLike | Sheet):
        return list(Images().frames(art).pixels.values())
    return [frame for part in art for frame in frames_of(part)]


def _chunks(pairs: list[tuple[Pixels, Pixels]]) -> Iterator[tuple[int, NDArray[np.intp], NDArray[np.intp], Pixels]]:
    """The frame, and the places, gray levels and colors of some pixels that are visible in both images."""
    for frame, pair in enumerate(pairs):
        gray, colored = (pixels.reshape(-1, 4) for pixels in pair)
        for first in range(0, len(gray), CHUNK_PIXELS):
            part = slice(first, first + CHUNK_PIXELS)
            places = first + np.flatnonzero((gray[part, 3] > 0) & (colored[part, 3] > 0))
            yield frame, places, luma(gray.take(places, axis=0)), colored.take(places, axis=0)[:, :3]
