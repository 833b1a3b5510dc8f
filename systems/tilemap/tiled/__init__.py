"""Reads the maps of the Tiled editor into components."""

import os
from pathlib import Path

from rampfire.components import RampfireError
from rampfire.systems.tilemap.tiled.level import MapObject, TiledMap

__all__ = ["MapObject", "TiledMap", "load_map"]


def load_map(path: str | os.PathLike[str], *, y_down: bool = False) -> TiledMap:
    """Read an orthogonal `.tmx`, `.tmj` or `.json` map. It creates no entities, and needs no window.

    With `y_down`, row 0 is the top row, as in Tiled. Otherwise it is the bottom row, and positions count upward.
    """
    if not isinstance(path, str | os.PathLike):
        raise RampfireError(f"load_map takes a file path, not {path!r}")
    # Only now, so that a game with no such map never waits for the parser's import.
    from rampfire.systems.tilemap.tiled.reader import read_map

    return read_map(Path(path), bool(y_down))
