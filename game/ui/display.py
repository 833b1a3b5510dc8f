"""The surface that the game draws on. All is laid out in whole screen pixels, so it is crisp at any size."""

from dataclasses import dataclass

import arcade
from arcade.gl import Framebuffer
from arcade.types import LBWH, LRBT, Rect

LEAST_WIDTH, LEAST_HEIGHT = 512, 300
"""In *dots*: the interface's own pixels, each a whole number of the screen's. They count from the top left."""
# A window can shrink to nothing, but cameras and layouts divide by its sides.
_LEAST_SIDE = 2


@dataclass
class Display:
    window_size: tuple[int, int]
    pixel_ratio: float = 1
    target: Framebuffer | None = None
    pointer: tuple[float, float] | None = None
    """In the window's units, as the mouse gives it."""

    @property
    def size_px(self) -> tuple[int, int]:
        width, height = self._size
        return int(width * self.pixel_ratio), int(height * self.pixel_ratio)

    @property
    def dot_px(self) -> int:
        return max(min(self.size_px[0] // LEAST_WIDTH, self.size_px[1] // LEAST_HEIGHT), 1)

    @property
    def width(self) -> int:
        return self.size_px[0] // self.dot_px

    @property
    def height(self) -> int:
        return self.size_px[1] // self.dot_px

    @property
    def pointer_dots(self) -> tuple[float, float]:
        x, y = self.pointer or (-1, -1)
        return x * self.pixel_ratio / self.dot_px, (self.size_px[1] - y * self.pixel_ratio) / self.dot_px

    @property
    def whole(self) -> Rect:
        return LBWH(0, 0, *(side / self.pixel_ratio for side in self.size_px))

    def rect(self, x: int, y: int, width: int, height: int) -> Rect:
        """From dots to the window's units, for a widget."""
        unit = self.dot_px / self.pixel_ratio
        return LBWH(x * unit, self.whole.height - (y + height) * unit, width * unit, height * unit)

    def camera(self, zoom: float, left: float = 0, bottom: float = 0) -> arcade.Camera2D:
        """With `zoom` of the screen's pixels to each of the world's."""
        width, height = self.size_px
        viewport, projection = LBWH(0, 0, *self._size), LRBT(0, width, 0, height)
        return arcade.Camera2D(viewport, (left, bottom), zoom=zoom, projection=projection, render_target=self.target)

    def widget_camera(self) -> arcade.Camera2D:
        return self.camera(self.pixel_ratio)

    @property
    def _size(self) -> tuple[int, int]:
        return max(self.window_size[0], _LEAST_SIDE), max(self.window_size[1], _LEAST_SIDE)
