"""The studio's window."""

import re
from pathlib import Path

import arcade
from arcade import key

from rampfire.tools.studio.recipe import Recipe
from rampfire.tools.studio.view import StudioDisplay, StudioView

FRAME_SECONDS = 1 / 30


class StudioWindow(arcade.Window):
    # arcade passes pyglet no `file_drops`, so we hold it on while pyglet sets it to its default.
    _file_drops = property(lambda _self: True, lambda _self, _value: None)

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(1280, 720, "rampfire studio", resizable=True, antialiasing=False)
        self.set_minimum_size(600, 320)
        # arcade's own handler divides by the height, which Windows lets reach 0.
        self.push_handlers(on_resize=lambda width, height: not (width and height) or None)
        self.surface = StudioDisplay(self.size, self.get_pixel_ratio())
        self._studio = StudioView(self.surface, recipe)
        self.session, self._panels = self._studio.session, self._studio.panels

    def on_update(self, delta_time: float) -> None:
        self.session.update(delta_time)

    def on_draw(self) -> None:
        surface = self.surface
        surface.window_size, surface.pixel_ratio = (max(self.width, 2), max(self.height, 2)), self.get_pixel_ratio()
        self._studio.draw()

    def on_close(self) -> None:
        # The values that were tuned, to copy into code.
        for effect in self.session.preview.effects.values():
            print(re.sub(r"\(seconds=None(, )?", "(", repr(effect), count=1))
        if self.session.preview.cue:
            print(self.session.preview.cue)
        self.session.close()
        super().on_close()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        for path in paths:
            self.session.drop(Path(path))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        panels, session = self._panels, self.session
        if symbol == key.Q and modifiers & key.MOD_ACCEL:
            self.on_close()
        elif panels.typing:
            if symbol in (key.ENTER, key.NUM_ENTER):
                panels.finish_typing()
            elif symbol in (key.ESCAPE, key.BACKSPACE):
                panels.typing = None if symbol == key.ESCAPE else (panels.typing[0], panels.typing[1][:-1])
        elif symbol == key.SPACE:
            session.is_paused = not session.is_paused
        elif symbol in (key.LEFT, key.RIGHT):
            change = FRAME_SECONDS if symbol == key.RIGHT else -FRAME_SECONDS
            session.seconds, session.is_paused = (session.seconds + change) % session.preview.loop_seconds, True
        elif symbol == key.ESCAPE:
            session.notice = ""

    def on_text(self, text: str) -> None:
        if (typing := self._panels.typing) and text.isprintable():
            self._panels.typing = (typing[0], typing[1] + text)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.surface.pointer = (x, y)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.surface.pointer = (x, y)
        if self._panels.dragging:
            self._panels.dragging()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.surface.pointer, self._panels.typing, self._panels.dragging = (x, y), None, None
        self._panels.lay_out()
        self._studio.pen.click()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.surface.pointer = (x, y)
        self._panels.scroll(-round(3 * scroll_y))
