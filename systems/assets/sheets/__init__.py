"""Files that hold many frames: grids, animated images, Aseprite JSON and Tiled tilesets."""

from pathlib import Path

from rampfire.components import Sheet
from rampfire.systems.assets.image_files import read_picture
from rampfire.systems.assets.sheets.aseprite import read_aseprite
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.grid import read_grid
from rampfire.systems.assets.sheets.tiled import read_tileset

__all__ = ["Frames", "read_frames"]


def read_frames(source: Path | Sheet) -> Frames:
    """Reads a grid, or a file of the kind that its suffix names."""
    if isinstance(source, Sheet):
        return read_grid(source)
    match source.suffix.lower():
        case ".json":
            return read_aseprite(source)
        case ".tsx":
            return read_tileset(source)
    return Frames.of(str(source), read_picture(source), files=(source,))
