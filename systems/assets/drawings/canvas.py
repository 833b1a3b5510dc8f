"""Paints distance fields, as pixel art or as smooth art."""

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.drawings.fields import Field
from rampfire.systems.assets.picture import Picture

WHITE, INK = 15, 2
"""Grays run from 0 to 15, like the digits of a text grid. Outlines are `INK`."""
SOFT_EDGE = 0.3
"""Smooth art has no black lines, so there an outline is a blur of this opacity."""
HIGHLIGHT, SHADOW = 2, 3
"""How many grays a bevel adds on its top left, and takes away on its bottom right."""


class Canvas:
    """The frames of a drawing in the making. The same calls give crisp pixel art, or antialiased art if `is_smooth`."""

    def __init__(self, width: int, height: int, frames: int, is_smooth: bool, outline_px: float = 1) -> None:
        self.width, self.height, self.frames, self.is_smooth = width, height, frames, is_smooth
        self.outline_px = max(outline_px, 1) if is_smooth else 1
        self.x: Field = (np.arange(width, dtype=np.float32) - (width - 1) / 2).reshape(1, 1, -1)
        """In pixels, to the right of the center."""
        self.y: Field = (np.arange(height, dtype=np.float32) - (height - 1) / 2).reshape(1, -1, 1)
        """In pixels, below the center."""
        self.time: Field = (np.arange(frames, dtype=np.float32) / frames).reshape(-1, 1, 1)
        """How far each frame is through the loop, from 0 to 1."""
        # Gray is premultiplied. Both stay one frame deep until something that moves is painted.
        self._gray: Field = np.zeros((1, height, width), np.float32)
        self._alpha: Field = np.zeros((1, height, width), np.float32)

    def whole(self, px: float) -> float:
        """A thickness of at least one pixel, which in pixel art is a whole number of them."""
        return max(px, 1) if self.is_smooth else max(round(px), 1)

    def soft(self, amount: Field, steps: int = 1) -> Field:
        """An amount held between 0 and 1. In pixel art it rises in flat steps."""
        amount = np.clip(amount, 0, 1)
        return amount if self.is_smooth else np.rint(amount * steps) / steps

    def rim(self, shape: Field, px: float) -> Field:
        """The band just inside a shape's edge. In pixel art it has no gaps and no doubled corners."""
        px = self.whole(px)
        if self.is_smooth:
            return np.asarray(np.abs(shape + px / 2) - px / 2)
        hole = shape + (px - 1) < 0
        return np.where((shape < 0) & _grown(~hole, beyond=True), np.float32(-1), np.float32(1))

    def fill(self, shape: Field, gray: Field | float, opacity: Field | float = 1) -> None:
        """Paint a shape flat. Pixel art is opaque, whatever the `opacity`."""
        cover = np.clip(0.5 - shape, 0, 1) * opacity if self.is_smooth else (shape < 0).astype(np.float32)
        self._gray = self._gray + (gray - self._gray) * cover
        self._alpha = self._alpha + (1 - self._alpha) * cover

    def outline(self, shape: Field, gray: float = INK) -> None:
        """Paint what will show as a shape's outline once the shape is painted over it."""
        if self.is_smooth:
            self.fill(shape / self.outline_px - 0.6, gray, SOFT_EDGE)
        else:
            self.fill(np.float32(0.5) - _grown(shape < 0), gray)

    def emboss(self, shape: Field, gray: Field | float, bevel_px: float) -> None:
        """Paint a shape with a bevel, lit from the top left."""
        reach = max(round(bevel_px), 1)
        # A pixel is lit if the shape ends a little way towards the light from it.
        lit, shaded = (self.soft(0.5 + _shifted(shape, step) / (1.5 * reach)) for step in (-reach, reach))
        relief = HIGHLIGHT * lit - SHADOW * shaded * (1 - lit / 3)
        # Smooth art is matte.
        self.fill(shape, gray + (0.5 + 0.4 * relief if self.is_smooth else relief))

    def stamp(self, picture: Picture, frame: int, x: float, y: float, light: float = 1) -> None:
        """Paint a picture on one frame, as near to centered on (x, y) as it fits. `light` multiplies its grays."""
        if len(self._gray) < self.frames or len(self._alpha) < self.frames:
            size = (self.frames, self.height, self.width)
            self._gray, self._alpha = (np.broadcast_to(it, size).copy() for it in (self._gray, self._alpha))
        pixels = picture.frames[0, : self.height, : self.width].astype(np.float32) / 255
        spare_y, spare_x = self.height - pixels.shape[0], self.width - pixels.shape[1]
        top, left = min(max(round(y + spare_y / 2), 0), spare_y), min(max(round(x + spare_x / 2), 0), spare_x)
        place = np.s_[frame, top : top + pixels.shape[0], left : left + pixels.shape[1]]
        self._gray[place] += (pixels[..., 0] * WHITE * light - self._gray[place]) * pixels[..., 3]
        self._alpha[place] += (1 - self._alpha[place]) * pixels[..., 3]

    def picture(self) -> Picture:
        """All that has been painted, in grays with straight alpha."""
        gray = np.clip(self._gray / np.maximum(self._alpha, 1e-4), 0, WHITE)
        levels = ((gray if self.is_smooth else np.rint(gray)) * (255 / WHITE) + 0.5).astype("<u4")
        packed = np.empty((self.frames, self.height, self.width), "<u4")
        packed[:] = levels * 0x010101 + ((self._alpha * 255 + 0.5).astype("<u4") << 24)
        return Picture(packed.view(np.uint8).reshape(*packed.shape, 4))


def _grown(mask: NDArray[np.bool_], beyond: bool = False) -> NDArray[np.bool_]:
    """A mask and the four neighbors of each of its pixels. `beyond` is what lies past the canvas's edges."""
    frames, height, width = mask.shape
    padded = np.full((frames, height + 2, width + 2), beyond)
    padded[:, 1:-1, 1:-1] = mask
    return mask | padded[:, 2:, 1:-1] | padded[:, :-2, 1:-1] | padded[:, 1:-1, 2:] | padded[:, 1:-1, :-2]


def _shifted(shape: Field, px: int) -> Field:
    """The field as it is `px` to the right of each pixel and as far below it."""
    rows, columns = (np.arange(px, side + px) for side in shape.shape[1:])
    return shape.take(rows, axis=1, mode="clip").take(columns, axis=2, mode="clip")
