"""The settings on disk. A game writes only those that it changed, so another game's changes stay."""

from copy import deepcopy
from pathlib import Path

from rampfire.components import RampfireError
from rampfire.game.storage.formats import Settings
from rampfire.game.storage.store import Store


class SettingsFile:
    """Holds this game's settings, and merges the changes made to them into the file."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder, "settings", "a settings file", Settings)
        self.settings = self._store.load() or Settings()
        self.failure = ""
        """Why the last write failed, for the player to read, or empty."""
        self._before = deepcopy(self.settings)

    @property
    def problems(self) -> list[str]:
        return self._store.problems

    def save(self) -> bool:
        """Writes whatever has changed since the last good write. Returns whether all is safe."""
        self.failure = ""
        if self.settings != self._before:
            try:
                with self._store.editing() as stored:
                    self._store.save(_merged(stored, self._before, self.settings) if stored else self.settings)
                self._before = deepcopy(self.settings)
            except RampfireError as error:
                self.failure = f"Settings not saved! {error}"
        return not self.failure


def _merged(stored: Settings, before: Settings, after: Settings) -> Settings:
    for name in Settings.__struct_fields__:
        if name != "keys" and getattr(before, name) != getattr(after, name):
            setattr(stored, name, getattr(after, name))
    changes = before.keys.items() ^ after.keys.items()
    bound = {command: key for command, key in after.keys.items() if (command, key) in changes}
    # A new binding takes its key from whichever command has it in the file.
    commands, keys = {command.lower() for command, _ in changes}, {key.lower() for key in bound.values()}
    kept = {it: key for it, key in stored.keys.items() if it.lower() not in commands and key.lower() not in keys}
    stored.keys = kept | bound
    return stored
