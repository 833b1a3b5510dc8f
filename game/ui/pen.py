"""A page says what it shows, afresh for each frame. The pen touches only the sprites that differ from the last."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import arcade
from arcade.types import RGBOrA255

from rampfire.game.ui.display import Display
from rampfire.game.ui.lettering import LINE_DOTS, icon_texture, solid_texture, text_texture, text_width, wrapped

INK, FADED, GOLD, RED, GREEN = (244, 236, 216), (164, 162, 190), (255, 216, 96), (255, 112, 96), (136, 232, 120)
PANEL, EDGE, CHOSEN, VEIL = (16, 14, 30, 240), (72, 68, 108), (52, 48, 92), (6, 5, 14, 170)
BUTTON_DOTS = 15
Handler = Callable[[], object]
Box = tuple[int, int, int, int]
"""Left, top, width and height, in dots."""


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

    def box(self, box: Box, color: RGBOrA255) -> None:
        self._marks.append(_Mark(solid_texture(), box, color))

    def panel(self, box: Box, fill: RGBOrA255 = PANEL, edge: RGBOrA255 = EDGE) -> None:
        """It takes the clicks that fall on it."""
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
        size: int = 1,
    ) -> None:
        texture = text_texture(text)
        x -= text_width(text) * size * ("left", "center", "right").index(align) // 2
        self._marks.append(_Mark(texture, (x, y, texture.width * size, texture.height * size), color))

    def paragraph(
        self, x: int, y: int, width: int, text: str, color: RGBOrA255 = INK, *, centered: bool = False
    ) -> int:
        """Returns the y below it."""
        for line in wrapped(text, width):
            self.text(x + width // 2 * centered, y, line, color, "center" if centered else "left")
            y += LINE_DOTS
        return y

    def icon(self, x: int, y: int, image: str, ramp: str | None = None, color: RGBOrA255 = (255, 255, 255)) -> None:
        """Centered in a square of 16 dots."""
        texture = icon_texture(image, ramp)
        self._marks.append(
            _Mark(texture, (x + 8 - texture.width // 2, y + 8 - texture.height // 2, *texture.size), color)
        )

    def bar(self, box: Box, share: float, color: RGBOrA255) -> None:
        x, y, width, height = box
        self.box(box, CHOSEN)
        self.box((x, y, max(round(width * share), share > 0), height), color)

    def button(self, x: int, y: int, label: str, handler: Handler, *, is_on: bool = False) -> int:
        """Returns the x of the next one."""
        box = (x, y, button_width(label) - 5, BUTTON_DOTS)
        self.panel(box, CHOSEN if is_on or self.is_over(box) else PANEL, GOLD if is_on else EDGE)
        self.text(x + 5, y + 2, label, GOLD if is_on else INK)
        self.hotspot(box, handler)
        return x + button_width(label)

    def hotspot(self, box: Box, handler: Handler | None) -> None:
        self._hotspots.append((box, handler))

    def is_over(self, box: Box) -> bool:
        x, y = self.display.pointer_dots
        return 0 <= x - box[0] < box[2] and 0 <= y - box[1] < box[3]

    @property
    def has_pointer(self) -> bool:
        return any(self.is_over(box) for box, _ in self._hotspots)

    def click(self) -> bool:
        """Did anything take it?"""
        for box, handler in reversed(self._hotspots):
            if self.is_over(box):
                if handler:
                    handler()
                return True
        return False

    def prepare(self) -> None:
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
        if self._drawn is not self._marks:
            self.prepare()
        display = self.display
        with display.camera(display.dot_px, 0, -display.size_px[1] / display.dot_px).activate():
            self._sprites.draw(pixelated=True)


def button_width(label: str) -> int:
    """With the gap after it."""
    return text_width(label) + 14
