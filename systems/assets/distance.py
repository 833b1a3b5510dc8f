"""Distance fields: how far each pixel is from a figure's shape. Outlines, glows and flames are drawn from them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.systems.assets.picture import Box, Picture, Pixels, painted_shadow

LEAST_MARGIN_PX = 8
MOST_FIELD_PX, MOST_PAINT_PX = 192, 512
"""A soft shape that reaches farther across than these is measured, and is drawn, more coarsely than its figure."""
_FARTHEST = 1 << 14


class Field(NamedTuple):
    """The distance field of one frame."""

    picture: Picture
    """It is clear where the shape covers. The squared distance, in its own texels, is red plus 256 times green."""
    origin: tuple[float, float]
    """The middle of the figure's box, in the figure's pixels from the field's lower left."""
    step: int
    texel: int
    """How many of the figure's pixels go across one of its texels, and across one of what is drawn from it."""


def margin_for(reach: NDArray[np.floating]) -> NDArray[np.intp]:
    """The margins that fields need for these reaches. They are powers of two, so a changing one seldom needs more."""
    return np.asarray(2 ** np.ceil(np.log2(np.maximum(reach, LEAST_MARGIN_PX))), np.intp)


def distance_field(
    figure: Picture, frame: int, margin: int, *, is_soft: bool, is_boxed: bool, is_lively: bool = False
) -> Field:
    """The field of a frame, out to `margin` pixels all round it.

    For a shape that `is_soft` it need not be exact. One that `is_boxed` ignores what sticks out of the figure's box.
    One that `is_lively` is for a look that moves and need not close, so it also leaves out a likely opaque shadow.
    """
    pixels, box = figure.frames[frame], figure.figure_box
    bounds = box if is_boxed else Box.around(pixels[..., 3]) or box
    across = max(box.width, box.height) + 2 * margin
    step = min(_power_of_two(across / MOST_FIELD_PX), max(margin // 16, 1)) if is_soft else 1
    step = max(step, margin // 64)
    cut = np.ascontiguousarray(bounds.cut(pixels))
    # Smooth art has such pixels all along a dark edge.
    alpha = np.ascontiguousarray(cut[..., 3] if figure.is_smooth else cut[..., 3] * ~painted_shadow(cut))
    if step > 1:
        whole = np.pad(alpha, [(0, -side % step) for side in alpha.shape])
        alpha = np.asarray(Image.fromarray(whole).reduce(step))
    pool = _black_pool(cut) if is_lively and step == 1 and not figure.is_smooth else None
    field = _field(np.pad(alpha if pool is None else alpha * ~pool, margin // step), margin // step)
    if pool is not None:
        field[np.pad(pool, margin), 3] = 0
    left, top = box.left + box.width / 2 - bounds.left, box.top + box.height / 2 - bounds.top
    texel = min(_power_of_two(across / MOST_PAINT_PX), step)
    return Field(Picture(field[np.newaxis]), (margin + left, len(field) * step - margin - top), step, texel)


def _black_pool(pixels: Pixels) -> NDArray[np.bool_] | None:
    """The pure black pixels by a figure's feet that touch no color, as an outline would. A black figure has none."""
    is_solid = pixels[..., 3] > 0
    is_black = is_solid & (pixels.view("<u4")[..., 0] & 0xF8F8F8 == 0)
    if 2 * np.count_nonzero(is_black) > np.count_nonzero(is_solid):
        return None
    is_black[: 2 * len(pixels) // 3] = False
    return is_black & (_squared_distances(is_solid & ~is_black, 1) > 2) if is_black.any() else None


def _power_of_two(least: float) -> int:
    return 1 << (math.ceil(least) - 1).bit_length()


def _field(alpha: NDArray[np.uint8], margin: int) -> Pixels:
    counts = np.bincount(alpha[alpha < 255], minlength=256)
    counts[0], counts[255] = 0, np.count_nonzero(alpha == 255)
    # The median, so that a ghost has a shape too.
    usual_alpha = max(int(counts.cumsum().searchsorted(counts.sum() / 2, "right")), 1)
    shape = alpha >= (usual_alpha + 1) // 2
    # The field runs on under a soft edge, or the background would show between the two as a fringe.
    is_soft_edge = (alpha < usual_alpha) & (_squared_distances(~shape, 1) <= 1)
    pixels = _squared_distances(shape, margin + 1).astype("<u4").view(np.uint8).reshape(*alpha.shape, 4)
    pixels[..., 3] = (~shape | is_soft_edge) * np.uint8(255)
    return pixels


def _squared_distances(mask: NDArray[np.bool_], reach: int) -> NDArray[np.int16]:
    """Each pixel's squared distance to the nearest pixel of the mask, which is exact up to `reach` pixels."""
    squared = ~mask * np.int16(_FARTHEST)
    for _axis in range(2):
        nearest = squared.copy()
        for step in range(1, reach + 1):
            farther = squared + np.int16(step**2)
            np.minimum(nearest[step:], farther[:-step], out=nearest[step:])
            np.minimum(nearest[:-step], farther[step:], out=nearest[:-step])
        squared = np.ascontiguousarray(nearest.T)
    return squared
