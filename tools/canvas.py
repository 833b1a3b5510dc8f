"""Drawing into an array."""

from collections.abc import Callable
from typing import Any

import arcade
import numpy as np
from arcade.types import LBWH
from numpy.typing import NDArray

from rampfire.components import Color, checks
from rampfire.components.color import to_unit

__all__ = ["Canvas"]

MAX_SIDE_PX = 8192


class Canvas:
    """An offscreen picture to draw into and read back. It needs a window, which may be hidden.

    Args:
        width: Its width in pixels, up to 8192.
        height: Its height in pixels.
        zoom: Its pixels to each world pixel.
        precise: Whether it holds floats, which keep the exact color of faint pixels.

    Attributes:
        framebuffer: The framebuffer that is drawn into.
        camera: An `arcade.Camera2D`, which starts with the world's origin at its lower left.
    """

    def __init__(self, width: int, height: int, *, zoom: float = 1, precise: bool = False) -> None:
        checks.whole("the picture's width in pixels", width, 1, MAX_SIDE_PX)
        checks.whole("the picture's height in pixels", height, 1, MAX_SIDE_PX)
        self._dtype = "f4" if precise else "f1"
        self._ctx = ctx = arcade.get_window().ctx
        self.framebuffer = ctx.framebuffer(color_attachments=[ctx.texture((width, height), dtype=self._dtype)])
        self.camera = arcade.Camera2D(
            viewport=LBWH(0, 0, width, height),
            position=(width / 2 / zoom, height / 2 / zoom),
            zoom=zoom,
            render_target=self.framebuffer,
        )

    def capture(self, draw: Callable[[], object], background: Color = (0, 0, 0, 0)) -> NDArray[np.uint8]:
        """What `draw` paints, as straight-alpha RGBA indexed [row from the top, column, channel]."""
        red, green, blue, alpha = to_unit(background)
        with self.camera.activate():
            self.framebuffer.clear(color_normalized=(red * alpha, green * alpha, blue * alpha, alpha))
            draw()
        width, height = self.framebuffer.size
        data = self.framebuffer.read(components=4, dtype=self._dtype)
        pixels: NDArray[np.uint8] = np.frombuffer(data, "f4" if self._dtype == "f4" else "u1").reshape(height, width, 4)
        self._ctx.gc()
        if self._dtype == "f4":
            return _straight(np.clip(pixels[::-1], 0, 1) * 255)
        if alpha < 1:
            return _straight(pixels[::-1])
        # arcade's default blending wears holes in an opaque target's alpha, though its colors are right.
        return pixels[::-1] | np.array([0, 0, 0, 255], np.uint8)


def _straight(premultiplied: NDArray[Any]) -> NDArray[np.uint8]:
    # Added light has color but no alpha, which straight alpha cannot say. It gets the least alpha that holds it.
    alpha = premultiplied.max(axis=2, keepdims=True)
    rgb = np.rint(premultiplied[..., :3] * np.float32(255) / np.maximum(alpha, np.float32(1e-3)))
    return np.asarray(np.concatenate([rgb, np.rint(alpha)], axis=2), np.uint8)
