"""Turns pyglet's key and text events into named keys, and knows which are held."""

from collections.abc import Callable
from dataclasses import dataclass

from pyglet.window import key

from rampfire.game.keys import NAMED_KEYS

# The numpad sends other symbols with NumLock off.
_NUMPAD = ["INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PAGE_UP"]
KEY_NAMES = {
    **{getattr(key, name.upper().replace("NUM ", "NUM_").replace(" ", "")): name for name in NAMED_KEYS},
    **{getattr(key, f"NUM_{name}"): f"Num {digit}" for digit, name in enumerate(_NUMPAD)},
    key.NUM_ENTER: "Enter",
}
# The keys that have a name and also type.
_TEXTS = {key.SPACE: " ", **{getattr(key, f"NUM_{digit}"): str(digit) for digit in range(10)}}
_MODIFIERS = {
    *(getattr(key, side + name) for side in "LR" for name in ("SHIFT", "CTRL", "ALT", "META", "WINDOWS", "OPTION")),
    *(key.CAPSLOCK, key.NUMLOCK, key.FUNCTION, key.MODESWITCH),
}


@dataclass
class _Held:
    symbol: int
    name: str
    text: str
    """What it types when the system repeats it, or empty."""


class Keyboard:
    """Calls `on_key` once for each press, with the key's name or the character that it typed.

    A symbol depends on the layout and on Shift, so a character must come from the text event. macOS sends that just
    before the press, and X11 and Windows after it. Text with no press is the system's repeating, and is ignored.
    """

    def __init__(self, on_key: Callable[[str], None]) -> None:
        self._on_key = on_key
        self._held: list[_Held] = []
        self._unpaired_symbol: int | None = None
        """A key that is down and has typed nothing yet."""
        self._unpaired_text = ""
        """Text of this frame, whose press may come next."""

    @property
    def held(self) -> list[str]:
        """The keys that are down, the latest last."""
        return [it.name for it in self._held]

    def press(self, symbol: int) -> None:
        if symbol in _MODIFIERS:
            return
        text, self._unpaired_text, self._unpaired_symbol = self._unpaired_text, "", None
        if symbol in KEY_NAMES:
            self._deliver(_Held(symbol, KEY_NAMES[symbol], _TEXTS.get(symbol, "")))
        elif text and not any(it.text.lower() == text.lower() for it in self._held):
            self._deliver(_Held(symbol, text, text))
        else:
            self._unpaired_symbol = symbol

    def type(self, text: str) -> None:
        if len(text) != 1 or not text.isprintable():
            return
        symbol, self._unpaired_symbol = self._unpaired_symbol, None
        if symbol is None:
            self._unpaired_text = text
        else:
            self._deliver(_Held(symbol, text, text))

    def release(self, symbol: int) -> None:
        """Shift may have changed a key's symbol since it went down, but not the name of a key that has one."""
        if symbol in _MODIFIERS:
            return
        self._unpaired_text = ""
        if symbol in KEY_NAMES:
            self._held = [it for it in self._held if KEY_NAMES.get(it.symbol) != KEY_NAMES[symbol]]
        elif any(it.symbol == symbol for it in self._held):
            self._held = [it for it in self._held if it.symbol != symbol]
        elif symbol == self._unpaired_symbol:
            self._unpaired_symbol = None
        else:
            # Command also ends up here, as it should: macOS reports no release of a letter while it is down.
            self._held = [it for it in self._held if it.symbol in KEY_NAMES]

    def end_frame(self) -> None:
        """Text that no press has claimed by now was the latest key repeating, perhaps changed by Shift or an accent."""
        if self._unpaired_text and self._held:
            self._held[-1].text = self._unpaired_text
        self._unpaired_text = ""

    def reset(self) -> None:
        """Forgets the keys that are down, for when their releases will not be reported."""
        self._held, self._unpaired_text, self._unpaired_symbol = [], "", None

    def _deliver(self, held: _Held) -> None:
        self._held.append(held)
        self._on_key(held.name)
