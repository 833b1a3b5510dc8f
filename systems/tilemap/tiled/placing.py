"""Where an object lies on the map, and the sprite that draws a tile object there."""

import math
from typing import NamedTuple

from rampfire.components import Color, Sprite
from rampfire.components.body import MAX_SPAN_TILES
from rampfire.systems.assets.picture import Box
from rampfire.systems.tilemap.tiled.tilesets import FLIP_X, FLIP_Y, Art

Point = tuple[float, float]


class Grid(NamedTuple):
    """How a map's arrays lie over Tiled's plane."""

    extent: Box
    """The cells that they cover."""
    cell_px: tuple[int, int]
    y_down: bool

    def to_tiles(self, x_px: float, y_px: float) -> Point:
        """A point in Tiled's pixels as a `Position` counts it, where whole numbers are the middles of cells."""
        x, y = x_px / self.cell_px[0] - self.extent.left - 0.5, y_px / self.cell_px[1] - self.extent.top - 0.5
        return x, y if self.y_down else self.extent.height - 1 - y

    def span_of(self, x: float, y: float, width_px: float) -> Point:
        """The span of a sprite at this position. One that is off the map reaches onto it, or would never be seen."""
        off_x, off_y = max(-x, x - self.extent.width + 1), max(-y, y - self.extent.height + 1)
        across, up = (2 * off + 1 if off >= 0.5 else 1 for off in (off_x, off_y))
        return min(max(across, width_px / self.cell_px[0]), MAX_SPAN_TILES), min(up, MAX_SPAN_TILES)


class Pose(NamedTuple):
    """An object's origin in Tiled's pixels, and its rotation about that."""

    x: float
    y: float
    degrees: float

    def place(self, right: float, down: float) -> Point:
        """A point of the object, in Tiled's pixels."""
        # Rounded, so that quarter turns are exact.
        cos, sin = (round(it(math.radians(self.degrees)), 15) for it in (math.cos, math.sin))
        return self.x + cos * right - sin * down, self.y + sin * right + cos * down


def corner_of(art: Art, size: Point) -> Point:
    """The top left corner of a tile object's box, from its origin."""
    alignment = art.tileset.alignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    right_px, down_px = (art.offset[axis] * size[axis] / art.size[axis] for axis in (0, 1))
    return right_px - across * size[0], down_px - down * size[1]


def sprite_of(art: Art, gid: int, size: Point, cell_px: tuple[int, int], color: Color) -> tuple[Sprite, Point]:
    """A tile object's sprite, and where its anchor belongs, from the top left corner of the object's box.

    A sprite has one scale, so the image is as large as fits the box, and in the middle of it. The anchor is where a
    creature of that height would stand, so that an object which fills a cell has that cell's position.
    """
    (width, height), is_upside_down = art.size, bool(gid & FLIP_Y)
    scale = min(size[0] / width, size[1] / height)
    below_middle = max(height * scale - cell_px[1], 0) / 2
    # A sprite flips about its anchor, but a tile object within its box.
    anchor_y = height / 2 + (-1 if is_upside_down else 1) * below_middle / scale
    sprite = Sprite(
        art.image, frame=art.frame, scale=scale, flip_x=bool(gid & FLIP_X), flip_y=is_upside_down, color=color,
        anchor=(width / 2, anchor_y) if below_middle else "center",
    )  # fmt: skip
    return sprite, (size[0] / 2, size[1] / 2 + below_middle)
