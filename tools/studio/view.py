"""The preview among its panels. It knows no window, so it also draws offscreen."""

import arcade
from PIL import Image

from rampfire.game.ui.display import Display
from rampfire.game.ui.pen import Pen
from rampfire.systems.widgets import ImageWidget
from rampfire.tools.studio.panels import Panels
from rampfire.tools.studio.recipe import Recipe
from rampfire.tools.studio.session import Session

BACKGROUND = (10, 9, 20, 255)


class StudioView:
    """All that the studio shows: a session's preview, and the panels that steer it."""

    def __init__(self, surface: Display, recipe: Recipe) -> None:
        self.session, self.pen = Session(recipe), Pen(surface)
        self.panels, self._picture = Panels(self.session, self.pen), ImageWidget(surface.whole, pixelated=True)

    def draw(self) -> None:
        surface, preview = self.pen.display, self.session.preview
        x, y, width, height = self.panels.stage_box
        # A whole number of the screen's pixels to each of the sprite's, unless it is too large even for one.
        room_px = max(min(width, height), 1) * surface.dot_px
        zoom = max(room_px // preview.side_px, 1)
        side = max(min(preview.side_px * zoom, room_px) / surface.pixel_ratio, 1)
        middle = surface.rect(x, y, width, height).center
        left, bottom = (round((it - side / 2) * surface.pixel_ratio) / surface.pixel_ratio for it in middle)
        self._picture.rect = arcade.LBWH(left, bottom, side, side)
        self._picture.show(Image.fromarray(preview.frame(self.session.seconds, zoom)))

        (surface.target or arcade.get_window().ctx.screen).clear(color=BACKGROUND)
        with surface.widget_camera().activate():
            self._picture.draw()
        self.panels.lay_out()
        self.pen.draw()
