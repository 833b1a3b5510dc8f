"""An illustrated scene, told from a story file."""

from collections.abc import Callable

import esper

from rampfire.components import Position, Shadow, Sprite
from rampfire.game.art.stories import Illustrator, story_named
from rampfire.game.pages.page import Context, Page
from rampfire.game.ui.lettering import LINE_DOTS, text_width, wrapped
from rampfire.game.ui.pen import FADED, Box
from rampfire.systems.story import StoryPlayer
from rampfire.systems.widgets import ImageWidget

ART_WIDTH, ART_HEIGHT, TEXT_DOTS = 128, 72, 36
HINT = "Enter: go on   Esc: skip"
ACTOR_TILE = (5.5, 0.125)


class StoryPage(Page):
    """Tells a story. It takes over the stage's world, for the valkyrie who stands in the picture."""

    def __init__(self, app: Context, name: str, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._then = then
        self._picture = ImageWidget(self.display.rect(*self._box()), pixelated=True, comfort=app.comfort)
        app.run.stage.settle()
        esper.clear_database()
        self._actor = Sprite("valkyrie", visible=False)
        self._story, pictures = story_named(name), Illustrator(self._picture)
        self._player = StoryPlayer(
            self._story, pictures, esper.create_entity(Position(*ACTOR_TILE), self._actor, Shadow())
        )

    def update(self, delta_time: float) -> None:
        # She is in the picture when the story gives her something to wear.
        self._actor.visible = not self._player.is_over and bool(self._story.lines[self._player.index].effects)
        self._picture.update(delta_time)
        self.app.run.stage.update(delta_time)

    def draw_picture(self) -> None:
        display, box = self.display, self._box()
        self._picture.rect = rect = display.rect(*box)
        with display.widget_camera().activate():
            self._picture.draw()
        zoom = box[2] // ART_WIDTH * display.dot_px
        with display.camera(
            zoom, *(-side * display.pixel_ratio / zoom for side in (rect.left, rect.bottom))
        ).activate():
            self.app.run.stage.draw()

    def lay_out(self) -> None:
        pen, (_, top, _, height), width = self.pen, self._box(), max(min(self.display.width - 4, 316), 60)
        x, y = (self.display.width - width) // 2, min(top + height + 2, self.display.height - 45)
        pen.frame((x, y, width, 38), takes_clicks=False)
        lines = len(wrapped(self._player.text, width - 24))
        pen.paragraph(x + 12, y + 18 - lines * LINE_DOTS // 2, width - 24, self._player.text, centered=True)
        pen.frame((x + width - 20 - text_width(HINT), y + 31, text_width(HINT) + 8, 14), "ui_tip", takes_clicks=False)
        pen.text(x + width - 16, y + 31, HINT, FADED, "right")

    def on_key(self, key: str) -> None:
        if key in ("Enter", "Space", "Right"):
            self._player.advance()
        if key == "Escape" or self._player.is_over:
            self._then()

    def on_key_held(self, key: str) -> None:
        pass

    def on_click(self) -> None:
        self.on_key("Enter")

    def _box(self) -> Box:
        scale = max(min((self.display.width - 16) // ART_WIDTH, (self.display.height - TEXT_DOTS) // ART_HEIGHT), 1)
        width, height = ART_WIDTH * scale, ART_HEIGHT * scale
        return (self.display.width - width) // 2, (self.display.height - height - TEXT_DOTS) // 2, width, height
