"""Sources of many frames: grids, animated images, Aseprite files, atlases, Tiled tilesets and folders."""

import os
from collections.abc import Callable
from pathlib import Path

from rampfire.components import Sheet
from rampfire.systems.assets import image_files
from rampfire.systems.assets.sheets.ase_file import ASE_SUFFIXES, read_ase
from rampfire.systems.assets.sheets.folder import read_folder
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.grid import read_grid
from rampfire.systems.assets.sheets.json_atlas import read_json_atlas
from rampfire.systems.assets.sheets.tiled import kind_of_json, read_tileset
from rampfire.systems.assets.sheets.xml_atlas import read_xml_atlas

__all__ = ["SUFFIXES", "Frames", "read_frames"]

_READERS: dict[str, Callable[[Path], Frames]] = {
    **dict.fromkeys(ASE_SUFFIXES, read_ase),
    ".json": lambda path: read_tileset(path) if kind_of_json(path) else read_json_atlas(path),
    ".xml": read_xml_atlas,
    ".tsx": read_tileset,
    ".tsj": read_tileset,
}
SUFFIXES = (*image_files.SUFFIXES, *_READERS)
"""Those of all the files that `read_frames` reads, in lower case."""


def read_frames(source: Path | Sheet) -> Frames:
    """Reads a grid, a folder, or a file of the kind that its suffix names."""
    if isinstance(source, Sheet):
        return read_grid(source)
    if os.path.isdir(source):  # noqa: PTH112  (it never raises)
        return read_folder(source)
    if reader := _READERS.get(source.suffix.lower()):
        return reader(source)
    return Frames.of(str(source), image_files.read_picture(source), files=(source,))
