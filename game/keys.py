"""Commands, and the keys that give them.

A key is the character that it types, which suits every layout, or else a name such as "Up".
"""

from collections.abc import Mapping

from rampfire.components import unknown_name

WALKS = {
    "north": (0, 1), "south": (0, -1), "west": (-1, 0), "east": (1, 0),
    "northwest": (-1, 1), "northeast": (1, 1), "southwest": (-1, -1), "southeast": (1, -1),
}  # fmt: skip

# A spell's third key is what its digit's key types on a French keyboard.
DEFAULT_KEYS: Mapping[str, tuple[str, ...]] = {
    "north": ("Up", "k", "Num 8"),
    "south": ("Down", "j", "Num 2"),
    "west": ("Left", "h", "Num 4"),
    "east": ("Right", "l", "Num 6"),
    "northwest": ("y", "Num 7", "Home"),
    "northeast": ("u", "Num 9", "Page Up"),
    "southwest": ("b", "Num 1", "End"),
    "southeast": ("n", "Num 3", "Page Down"),
    "wait": ("Space", ".", "Num 5"),
    "rest": ("r",),
    "explore": ("x", "o", "Num 0"),
    "interact": ("Enter", "g", ">"),
    "fire": ("f", "1", "&"),
    "frost": ("c", "2", "é"),
    "spark": ("e", "3", '"'),
    "wolf": ("s", "4", "'"),
    "wall": ("w", "5", "("),
    "brazier": ("t", "6", "-"),
    "quaff": ("q", "p"),
    "pack": ("i",),
    "map": ("m",),
    "help": ("?", "F1"),
}
FIXED_KEYS = ("Escape", "Tab", "F11")
NAMED_KEYS = (
    *("Up", "Down", "Left", "Right", "Home", "End", "Page Up", "Page Down", "Insert", "Delete"),
    *("Enter", "Space", "Escape", "Tab", "Backspace"),
    *(f"F{number}" for number in range(1, 13)),
    *(f"Num {digit}" for digit in range(10)),
)


class Keys:
    """`chosen` is the player's own key for some commands. The defaults go on working where it leaves them free."""

    def __init__(self, chosen: dict[str, str]) -> None:
        self._chosen = chosen
        self._index()

    def command(self, key: str) -> str | None:
        return self._commands.get(key.lower())

    def of(self, command: str) -> list[str]:
        keys = dict.fromkeys([self._own.get(command, ""), *DEFAULT_KEYS[command]])
        return [key for key in keys if key and self.command(key) == command]

    def label(self, command: str) -> str:
        key = next(iter(self.of(command)), "-")
        return key.upper() if len(key) == 1 and key.isascii() else key

    def bind(self, command: str, key: str) -> None:
        for other, own in list(self._chosen.items()):
            if other.lower() == command or own.lower() == key.lower():
                del self._chosen[other]
        self._chosen[command] = key if len(key.lower()) > 1 else key.lower()
        self._index()

    def reset(self) -> None:
        self._chosen.clear()
        self._index()

    def problems(self) -> list[str]:
        """What is wrong with the bindings of a settings file that was edited by hand."""
        flaws = ((command, _flaw(command, key) or self._clash(command, key)) for command, key in self._chosen.items())
        return [f"In the settings, the key for {command!r} is not used: {flaw}" for command, flaw in flaws if flaw]

    def _clash(self, command: str, key: str) -> str | None:
        return None if self.command(key) == command.lower() else f"{key} or that command is bound twice"

    def _index(self) -> None:
        self._own = {command.lower(): key for command, key in self._chosen.items() if not _flaw(command, key)}
        self._commands = {key.lower(): command for command, keys in DEFAULT_KEYS.items() for key in keys}
        # Where two commands chose one key, the first has it.
        self._commands |= {key.lower(): command for command, key in reversed(self._own.items())}


def _flaw(command: str, key: str) -> str | None:
    if command.lower() not in DEFAULT_KEYS:
        return str(unknown_name("command", command, DEFAULT_KEYS))
    if key.title() in FIXED_KEYS:
        return f"{key} cannot be rebound"
    if (len(key) != 1 or key == " ") and key.title() not in NAMED_KEYS:
        return str(unknown_name("key", key, NAMED_KEYS))
    return None
