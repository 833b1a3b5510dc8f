"""Reads the saved game that `--resume` names."""

from pathlib import Path

from rampfire.game.storage import Save
from rampfire.systems.assets import parse_versioned, read_text


def read_save(path: Path) -> Save:
    """Read a saved game. No `Store` is involved, since one would lock the file and tidy its folder."""
    return parse_versioned(path, "a saved game", read_text(path, "strict"), Save, Save.NEWEST)
