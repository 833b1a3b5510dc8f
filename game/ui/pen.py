"""A page says what it shows, afresh for each frame. The pen touches only the sprites that differ from the last."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import arcade
from arcade.types import RGBOrA255

from rampfire.game.ui.display import Box as Box
from rampfire.game.ui.display import Display
from rampfire.game.ui.lettering import LINE_DOTS, heading_texture, text_texture, text_width, wrapped
from rampfire.game.ui.pictures import frame_texture, icon_texture, shade_of, solid_texture

INK, FADED, GOLD, RED, GREEN = (244, 236, 216), (164, 162, 190), (255, 216, 96), (255, 112, 96), (136, 232, 120)
PANEL, EDGE, CHOSEN, VEIL = (16, 14, 30, 240), (72, 68, 108), (52, 48, 92), (6, 5, 14, 170)
BUTTON_DOTS = 15
Handler = Callable[[], object]
WHITE = (255, 255, 255)


class _Mark(NamedTuple):
    texture: arcade.Texture
    box: Box
    color: RGBOrA255


class Pen:
    def __init__(self, display: Display) -> None:
        self.display = display
        self._sprites = arcade.SpriteList[arcade.BasicSprite]()
        self._marks: list[_Mark] = []
        self._drawn: list[_Mark] = []
        self._hotspots: list[tuple[Box, Handler | None]] = []

    def begin(self) -> None:
        self._marks, self._hotspots = [], []

    def put(self, texture: arcade.Texture, x: int, y: int, color: RGBOrA255 = WHITE) -> None:
        self._marks.append(_Mark(texture, (x, y, *texture.size), color))

    def box(self, box: Box, color: RGBOrA255) -> None:
        self._marks.append(_Mark(solid_texture(), box, color))

    def veil(self) -> None:
        """Dims all that lies under the page."""
        self.box((0, 0, self.display.width + 1, self.display.height + 1), VEIL)

    def frame(self, box: Box, image: str = "ui_window", *, takes_clicks: bool = True) -> None:
        self.put(frame_texture(image, *box[2:]), *box[:2])
        if takes_clicks:
            self.hotspot(box, None)

    def rule(self, x: int, y: int, width: int) -> None:
        self.box((x, y, width, 1), shade_of("ui_trim", 11))
        self.picture(x + width // 2 - 4, y - 3, "ui_stud")

    def panel(self, box: Box, fill: RGBOrA255 = PANEL, edge: RGBOrA255 = EDGE) -> None:
        """A plain one. It takes the clicks that fall on it."""
        x, y, width, height = box
        self.box(box, fill)
        for line in ((x, y - 1, width, 1), (x, y + height, width, 1), (x - 1, y, 1, height), (x + width, y, 1, height)):
            self.box(line, edge)
        self.hotspot(box, None)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        color: RGBOrA255 = INK,
        align: Literal["left", "center", "right"] = "left",
        *,
        outlined: bool = False,
    ) -> None:
        """Text that lies on the level needs to be `outlined`."""
        x -= text_width(text) * ("left", "center", "right").index(align) // 2
        self.put(text_texture(text, outlined), x - 1, y, color)

    def heading(self, middle: int, y: int, text: str) -> None:
        texture = heading_texture(text)
        self.put(texture, middle - texture.width // 2, y)

    def digits(self, middle: int, y: int, number: int, color: RGBOrA255) -> None:
        """Small ones, 7 dots high with their outline."""
        for place, digit in enumerate(str(number)):
            self.picture(middle - 2 * len(str(number)) + 4 * place, y, "ui_digits", color=color, frame=int(digit))

    def paragraph(
        self, x: int, y: int, width: int, text: str, color: RGBOrA255 = INK, *, centered: bool = False
    ) -> int:
        """Returns the y below it."""
        for line in wrapped(text, width):
            self.text(x + width // 2 * centered, y, line, color, "center" if centered else "left")
            y += LINE_DOTS
        return y

    def picture(
        self, x: int, y: int, image: str, ramp: str | None = None, color: RGBOrA255 = WHITE, frame: int = 0
    ) -> None:
        self.put(icon_texture(image, ramp, frame), x, y, color)

    def icon(self, x: int, y: int, image: str, ramp: str | None = None, color: RGBOrA255 = WHITE) -> None:
        """Centered in a square of 16 dots."""
        texture = icon_texture(image, ramp, 0)
        self.put(texture, x + 8 - texture.width // 2, y + 8 - texture.height // 2, color)

    def bar(self, box: Box, share: float, ramp: str) -> None:
        """A gauge, which is never empty while any is left, nor full while any is gone."""
        x, y, width, height = box
        filled, edge = min(max(round(width * share), share > 0), width - (share < 1)), max(height // 4, 1)
        self.box(box, shade_of(ramp, 1))
        for top, rows, level in ((0, height, 7), (0, 1, 11), (1, edge - 1, 9), (height - edge, edge, 5)):
            self.box((x, y + top, filled, rows), shade_of(ramp, level))

    def button(self, x: int, y: int, label: str, handler: Handler, *, is_on: bool = False) -> int:
        """Returns the x of the next one."""
        box = (x, y, button_width(label) - 5, BUTTON_DOTS)
        self.frame((x - 1, y - 1, box[2] + 2, BUTTON_DOTS + 2), "ui_button_lit" if is_on else "ui_button")
        self.text(x + 5, y + 1, label, GOLD if self.is_over(box) and not is_on else INK)
        self.hotspot(box, handler)
        return x + button_width(label)

    def hotspot(self, box: Box, handler: Handler | None) -> None:
        self._hotspots.append((box, handler))

    def is_over(self, box: Box) -> bool:
        return _holds(box, *self.display.pointer_dots)

    def covers(self, x: float, y: float) -> bool:
        """Is there anything that takes clicks?"""
        return any(_holds(box, x, y) for box, _ in self._hotspots)

    @property
    def has_pointer(self) -> bool:
        return self.covers(*self.display.pointer_dots)

    def click(self) -> bool:
        """Did anything take it?"""
        for box, handler in reversed(self._hotspots):
            if self.is_over(box):
                if handler:
                    handler()
                return True
        return False

    def prepare(self) -> None:
        if self._drawn is self._marks:
            return
        while len(self._sprites) > len(self._marks):
            self._sprites.pop()
        for place, mark in enumerate(self._marks):
            if place == len(self._sprites):
                self._sprites.append(arcade.BasicSprite(mark.texture))
            if self._drawn[place : place + 1] != [mark]:
                sprite, (x, y, width, height) = self._sprites[place], mark.box
                sprite.texture, sprite.size, sprite.color = mark.texture, (width, height), (*mark.color, 255)[:4]  # type: ignore[assignment]
                sprite.position = x + width / 2, -y - height / 2
        self._drawn = self._marks

    def draw(self) -> None:
        self.prepare()
        display = self.display
        with display.camera(display.dot_px, 0, -display.size_px[1] / display.dot_px).activate():
            self._sprites.draw(pixelated=True)


def _holds(box: Box, x: float, y: float) -> bool:
    return 0 <= x - box[0] < box[2] and 0 <= y - box[1] < box[3]


def button_width(label: str) -> int:
    """The width of a button in dots, with the gap after it."""
    return text_width(label) + 14
