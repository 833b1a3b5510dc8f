"""A widget's picture, kept as a texture for a pen to draw."""

import arcade
import numpy as np
from arcade.types import LBWH

from rampfire.game.ui.display import Widget
from rampfire.game.ui.pictures import texture_of


class Inset:
    """The widget costs nothing in a frame that does not `refresh` it, and tips can lie over it."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._texture: arcade.Texture | None = None
        self.is_blank = True

    def texture(self, width: int, height: int) -> arcade.Texture:
        """The widget's texture, of that many dots. If it had another size, it is blank until the next `refresh`."""
        if not self._texture or self._texture.size != (width, height):
            self._texture, self.is_blank = texture_of(np.zeros((height, width, 4), np.uint8)), True
        return self._texture

    def refresh(self) -> None:
        if not (texture := self._texture):
            return
        window = arcade.get_window()
        atlas, (width, height) = window.ctx.default_atlas, (side / window.get_pixel_ratio() for side in texture.size)
        if self._widget.rect != (rect := LBWH(0, 0, width, height)):
            self._widget.rect = rect
        if not atlas.has_texture(texture):
            atlas.add(texture)
        with atlas.render_into(texture, projection=(0, width, 0, height)) as target:
            target.clear(viewport=target.viewport)
            self._widget.draw()
        self.is_blank = False
