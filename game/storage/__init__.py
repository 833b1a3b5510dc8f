"""The runs and the settings, as versioned JSON in the player's folder, which several games may have open."""

from rampfire.game.storage.autosave import Autosave
from rampfire.game.storage.formats import Save, Settings
from rampfire.game.storage.settings_file import SettingsFile
from rampfire.game.storage.store import Store, Stored

__all__ = ["Autosave", "Save", "Settings", "SettingsFile", "Store", "Stored"]
