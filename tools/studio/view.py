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
LEAST_WIDTH, LEAST_HEIGHT = 512, 300


class StudioDisplay(Display):
    """The studio's surface, whose panels need more dots than the game's do."""

    @property
    def dot_px(self) -> int:
        return max(min(self.size_px[0] // LEAST_WIDTH, self.size_px[1] // LEAST_HEIGHT), 1)


class StudioView:
    """All that the studio shows: a session's preview, and the panels that steer it."""

    def __init__(self, surface: StudioDisplay, recipe: Recipe) -> None:
        self.session, self.pen = Session(recipe), Pen(surface)
        self.panels, self._picture = Panels(self.session, self.pen), ImageWidget(surface.whole, pixelated=True)

    def draw(self) -> None:
        surface, preview = self.pen.display, self.session.preview
        x, y, width, height = self.panels.stage_box
        # A whole number of the screen's pixels to each of the sprite's, unless it is too large even for one.
        fit = min(max(room, 1) * surface.dot_px / it for room, it in zip((width, height), preview.size_px, strict=True))
        zoom = max(int(fit), 1)
        sides = [max(it * min(zoom, fit) / surface.pixel_ratio, 1) for it in preview.size_px]
        middle = surface.rect(x, y, width, height).center
        left, bottom = (
            round((it - side / 2) * surface.pixel_ratio) / surface.pixel_ratio
            for it, side in zip(middle, sides, strict=True)
        )
        self._picture.rect = arcade.LBWH(left, bottom, *sides)
        self._picture.show(Image.fromarray(self.session.frame(zoom)))

        (surface.target or arcade.get_window().ctx.screen).clear(color=BACKGROUND)
        with surface.widget_camera().activate():
            self._picture.draw()
        self.panels.lay_out()
        self.pen.draw()
