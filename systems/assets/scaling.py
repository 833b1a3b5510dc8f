"""Redraws pixel art at a finer grid, so that built-in art can stand beside art with more pixels to a tile."""

import numpy as np

from rampfire.systems.assets.picture import Pixels


def scale2x(frames: Pixels) -> Pixels:
    """Frames at twice the size, with their stair steps rounded off and no new colors, by the Scale2x rule."""
    colors = np.pad(np.ascontiguousarray(frames).view(np.uint32)[..., 0], ((0, 0), (1, 1), (1, 1)))
    own = colors[:, 1:-1, 1:-1]
    rows, columns = (colors[:, :-2, 1:-1], colors[:, 2:, 1:-1]), (colors[:, 1:-1, :-2], colors[:, 1:-1, 2:])
    doubled = own.repeat(2, axis=1).repeat(2, axis=2)
    is_on_slant = (rows[0] != rows[1]) & (columns[0] != columns[1])
    for y, x in np.ndindex(2, 2):
        # A corner takes the color of the two neighbors that meet at it, if those agree.
        doubled[:, y::2, x::2] = np.where(is_on_slant & (rows[y] == columns[x]), rows[y], own)
    return doubled[..., np.newaxis].view(np.uint8)
