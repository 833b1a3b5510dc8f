"""The window: it turns pyglet's events into keys and clicks for the page on top."""

from pathlib import Path
from typing import NamedTuple

import arcade
from arcade import key

from rampfire.game.app import App
from rampfire.game.keys import NAMED_KEYS
from rampfire.game.ui.display import LEAST_HEIGHT, LEAST_WIDTH, Display

REPEAT_AFTER_SECONDS, REPEAT_SECONDS = 0.25, 0.1
# The numpad sends other symbols with NumLock off.
_NUMPAD = ["INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP"]
KEY_NAMES = {
    **{getattr(key, name.upper().replace("NUM ", "NUM_").replace(" ", "")): name for name in NAMED_KEYS},
    **{getattr(key, f"NUM_{name}"): f"Num {digit}" for digit, name in enumerate(_NUMPAD)},
    key.NUM_ENTER: "Enter",
}


class _Held(NamedTuple):
    symbol: int
    name: str
    page: object
    """The one that it was pressed on."""


class GameWindow(arcade.Window):
    def __init__(self, folder: Path, seed: int | None) -> None:
        super().__init__(1280, 720, "rampfire", resizable=True, antialiasing=False)
        self.set_minimum_size(LEAST_WIDTH, LEAST_HEIGHT)
        self.app = App(Display(self.size, self.get_pixel_ratio()), folder, seed)
        self.app.show_title()
        self._pressed: int | None = None
        """A key that is down, and whose text is yet to come."""
        self._held: list[_Held] = []
        """The latest repeats."""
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
            self._held = []
        self._until_repeat -= delta_time
        if self._held and self._held[-1].page is app.page and self._until_repeat <= 0:
            self._until_repeat = REPEAT_SECONDS
            app.page.on_key_held(self._held[-1].name)
        # A long frame, such as one that made a level, should not eat the animation that follows it.
        app.update(min(delta_time, 0.1))

    def on_draw(self) -> None:
        self.app.display.window_size = max(self.width, 2), max(self.height, 2)
        self.app.display.pixel_ratio = self.get_pixel_ratio()
        self.app.draw()

    def on_close(self) -> None:
        self.app.quit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """A key that types is taken from `on_text`, since its symbol depends on the layout and on Shift."""
        self._pressed = None if symbol in KEY_NAMES else symbol
        if symbol in KEY_NAMES:
            self._press(symbol, KEY_NAMES[symbol])

    def on_text(self, text: str) -> None:
        """The system repeats text but not presses, and we do our own repeating."""
        if self._pressed is not None and len(text) == 1 and text.isprintable():
            symbol, self._pressed = self._pressed, None
            self._press(symbol, text)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        """Shift may have changed a key's symbol since it went down, but not the name of a key that has one."""
        if symbol in KEY_NAMES:
            self._held = [it for it in self._held if KEY_NAMES.get(it.symbol) != KEY_NAMES[symbol]]
        elif any(it.symbol == symbol for it in self._held):
            self._held = [it for it in self._held if it.symbol != symbol]
        else:
            self._held = [it for it in self._held if it.symbol in KEY_NAMES]

    def on_activate(self) -> None:
        self.app.page.on_activate()

    def on_deactivate(self) -> None:
        self._held = []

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

    def _press(self, symbol: int, name: str) -> None:
        app = self.app
        self._held, self._until_repeat = [*self._held, _Held(symbol, name, app.page)], REPEAT_AFTER_SECONDS
        # The keyboard has taken over, so no tip should hang where the mouse was left.
        app.display.pointer = None
        if name == "F11":
            app.settings.fullscreen = not app.settings.fullscreen
            app.keep_settings()
        elif not app.has_quit:
            app.page.on_key(name)
