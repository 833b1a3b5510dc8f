"""The window: it turns pyglet's events into keys and clicks for the page on top."""

from pathlib import Path

import arcade

from rampfire.game.app import App
from rampfire.game.keyboard import Keyboard
from rampfire.game.storage import Save
from rampfire.game.ui.display import LEAST_HEIGHT, LEAST_WIDTH, Display

REPEAT_AFTER_SECONDS, REPEAT_SECONDS = 0.25, 0.1


class GameWindow(arcade.Window):
    def __init__(self, folder: Path, seed: int | None, resumed: tuple[Path, Save] | None = None) -> None:
        """With `resumed`, it opens on that save and not on the title, and leaves its file alone."""
        super().__init__(1280, 720, "rampfire", resizable=True, antialiasing=False)
        self.set_minimum_size(2 * LEAST_WIDTH, 2 * LEAST_HEIGHT)
        # Arcade's own handler, which this keeps from running, divides by the size.
        self.push_handlers(on_resize=lambda width, height: not (width and height) or None)
        self.app = App(Display(self.size, self.get_pixel_ratio()), folder, seed)
        if resumed:
            self.app.run_on_from(*resumed)
        else:
            self.app.show_title()
        self._keyboard = Keyboard(self._press)
        self._pressed_on: dict[str, object] = {}
        """The page on which each held key was pressed. It repeats only there."""
        self._until_repeat = 0.0

    def on_update(self, delta_time: float) -> None:
        app = self.app
        if app.has_quit:
            self.close()
            return
        if app.settings.fullscreen != self.fullscreen:
            self.set_fullscreen(app.settings.fullscreen)
            # On X11 that makes a new window, so the key's release is lost, and pyglet would ignore its next press.
            getattr(self, "pressed_keys", set()).clear()
            self._keyboard.reset()
        self._keyboard.end_frame()
        self._until_repeat -= delta_time
        if (held := self._keyboard.held) and self._pressed_on[held[-1]] is app.page and self._until_repeat <= 0:
            self._until_repeat = REPEAT_SECONDS
            app.page.on_key_held(held[-1])
        # A long frame, such as one that made a level, should not eat the animation that follows it.
        app.update(min(delta_time, 0.1))

    def on_draw(self) -> None:
        if not (self.width and self.height):
            return
        self.app.display.window_size = self.size
        self.app.display.pixel_ratio = self.get_pixel_ratio()
        self.app.draw()

    def on_close(self) -> None:
        self.app.quit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._keyboard.press(symbol)

    def on_text(self, text: str) -> None:
        self._keyboard.type(text)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keyboard.release(symbol)

    def on_activate(self) -> None:
        self.app.page.on_activate()

    def on_deactivate(self) -> None:
        self._keyboard.reset()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.app.display.pointer = (x, y)
        self.app.page.on_pointer_moved()

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.app.display.pointer = None

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.app.display.pointer = (x, y)
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.app.click()
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self.app.page.on_right_click()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self.app.page.on_scroll(1 if scroll_y > 0 else -1)

    def _press(self, name: str) -> None:
        app = self.app
        self._pressed_on = {it: self._pressed_on[it] for it in self._keyboard.held[:-1]} | {name: app.page}
        self._until_repeat = REPEAT_AFTER_SECONDS
        # The keyboard has taken over, so no tip should hang where the mouse was left.
        app.display.pointer = None
        if name == "F11":
            app.settings.fullscreen = not app.settings.fullscreen
            app.keep_settings()
        elif not app.has_quit:
            app.page.on_key(name)
