"""The surface that the game draws on. All is laid out in whole screen pixels, so it is crisp at any size."""

from dataclasses import dataclass, field
from typing import Protocol

import arcade
from arcade.gl import Framebuffer
from arcade.types import LBWH, LRBT, Rect

LEAST_WIDTH, LEAST_HEIGHT = 320, 180
"""In *dots*: the interface's own pixels, each a whole number of the screen's. They count from the top left."""
USUAL_WIDTH, USUAL_HEIGHT = 400, 240
"""It has at least this many, unless a dot would then be a single pixel."""
Box = tuple[int, int, int, int]
"""Left, top, width and height, in dots."""
# A window can shrink to nothing, but cameras and layouts divide by its sides.
_LEAST_SIDE = 2
_MOST_CAMERAS = 16


class Widget(Protocol):
    @property
    def rect(self) -> Rect: ...
    @rect.setter
    def rect(self, rect: Rect) -> None: ...
    def draw(self) -> None: ...


@dataclass
class Display:
    window_size: tuple[int, int]
    pixel_ratio: float = 1
    target: Framebuffer | None = None
    pointer: tuple[float, float] | None = None
    """In the window's units, as the mouse gives it."""
    _cameras: dict[object, arcade.Camera2D] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def size_px(self) -> tuple[int, int]:
        width, height = self._size
        return int(width * self.pixel_ratio), int(height * self.pixel_ratio)

    @property
    def dot_px(self) -> int:
        width, height = self.size_px
        usual = min(width // USUAL_WIDTH, height // USUAL_HEIGHT)
        most = min(width // LEAST_WIDTH, height // LEAST_HEIGHT)
        return max(usual, min(most, 2), 1)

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

    @property
    def viewport(self) -> Rect:
        return LBWH(0, 0, *self._size)

    def rect(self, x: int, y: int, width: int, height: int) -> Rect:
        """A box in dots as a rect in the window's units, for a widget."""
        unit = self.dot_px / self.pixel_ratio
        return LBWH(x * unit, self.whole.height - (y + height) * unit, width * unit, height * unit)

    def camera(self, zoom: float, left: float = 0, bottom: float = 0) -> arcade.Camera2D:
        """A camera with `zoom` of the screen's pixels to each of the world's."""
        width, height = self.size_px
        if (key := (width, height, self._size, self.target, zoom, left, bottom)) not in self._cameras:
            if len(self._cameras) >= _MOST_CAMERAS:
                self._cameras.clear()
            projection = LRBT(0, width, 0, height)
            self._cameras[key] = arcade.Camera2D(
                self.viewport,
                (left, bottom),
                zoom=zoom,
                projection=projection,
                render_target=self.target,
            )
        return self._cameras[key]

    def widget_camera(self) -> arcade.Camera2D:
        return self.camera(self.pixel_ratio)

    def coarse_rect(self, box: Box) -> Rect:
        """The rect that gives a widget just one pixel of its own for each dot of a box."""
        x, y, width, height = (side / self.pixel_ratio for side in box)
        return LBWH(x, -y - height, max(width, 1), max(height, 1))

    def draw_widget(self, widget: Widget, box: Box) -> None:
        """Draw a widget on the grid of dots, so that its pixels are the size of all the others."""
        if widget.rect != (rect := self.coarse_rect(box)):
            widget.rect = rect
        zoom = self.dot_px * self.pixel_ratio
        with self.camera(zoom, 0, -self.size_px[1] / zoom).activate():
            widget.draw()

    @property
    def _size(self) -> tuple[int, int]:
        return max(self.window_size[0], _LEAST_SIDE), max(self.window_size[1], _LEAST_SIDE)
