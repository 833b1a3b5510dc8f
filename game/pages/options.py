"""The comfort settings, and the keys."""

from collections.abc import Mapping
from functools import partial

from rampfire.game.keys import DEFAULT_KEYS, FIXED_KEYS
from rampfire.game.pages.menu import Choice, MenuPage
from rampfire.game.ui.pen import Box

_SWITCH: Mapping[object, str] = {False: "Off", True: "On"}
SETTINGS: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "speed": ("Animation speed", {0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 4.0: "Very fast", "instant": "Instant"}),
    "reduced_motion": ("Reduced motion", _SWITCH),
    "shake": ("Screen shake", {0: "Off", 0.5: "Gentle", 1: "Normal", 1.5: "Strong"}),
    "flashes_per_second": ("Flashes", {0: "None", 1: "One a second", 3: "Three a second"}),
    "high_contrast": ("High contrast", _SWITCH),
    "fullscreen": ("Full screen (F11)", _SWITCH),
}


class OptionsPage(MenuPage):
    title = "Options"

    def choices(self) -> list[Choice]:
        choices = []
        for name, (label, values) in SETTINGS.items():
            value = getattr(self.app.settings, name)
            choices.append(
                Choice(
                    label, partial(self._turn, name, 1), values.get(value, str(value)), partial(self._turn, name, -1)
                )
            )
        return [*choices, Choice("Keys", lambda: self.app.push(KeysPage(self.app))), Choice("Back", self.app.pop)]

    def _turn(self, name: str, way: int) -> None:
        values, value = list(SETTINGS[name][1]), getattr(self.app.settings, name)
        setattr(self.app.settings, name, values[(values.index(value) + way) % len(values) if value in values else 0])
        self.app.keep_settings()


class KeysPage(MenuPage):
    title = "Keys"
    note = "Choose a command, and press its new key."
    width = 296
    _waiting_for: str | None = None

    def choices(self) -> list[Choice]:
        choices = [Choice(it.capitalize(), partial(self._ask, it), self._keys_of(it)) for it in DEFAULT_KEYS]
        return [*choices, Choice("Reset all", self._reset), Choice("Back", self.app.pop)]

    def on_key(self, key: str) -> None:
        if self._waiting_for is None:
            super().on_key(key)
            return
        if key not in FIXED_KEYS:
            self.app.keys.bind(self._waiting_for, key)
            self.app.keep_settings()
        self._waiting_for = None

    def on_key_held(self, key: str) -> None:
        if key in ("Up", "Down") and self._waiting_for is None:
            self.on_key(key)

    def _rows(self) -> list[Box]:
        """The box of each choice, in two columns."""
        count, half = len(self.choices()), self.width // 2
        left, per_column = (self.display.width - self.width) // 2, -(-count // 2)
        height = self._row_dots(per_column + 1)
        top = self._top(per_column * height)
        return [
            (left + (half + 2) * (it // per_column), top + it % per_column * height, half - 2, height)
            for it in range(count)
        ]

    def _lay_out_frame(self, rows: list[Box]) -> None:
        super()._lay_out_frame([(x, y, self.width, height) for x, y, _, height in rows if x == rows[0][0]])

    def _keys_of(self, command: str) -> str:
        keys = "  ".join(self.app.keys.of(command)).replace("Page ", "Pg").replace("Num ", "Num")
        return "Press a key..." if command == self._waiting_for else keys or "none"

    def _ask(self, command: str) -> None:
        self._waiting_for = command

    def _reset(self) -> None:
        self.app.keys.reset()
        self.app.keep_settings()
