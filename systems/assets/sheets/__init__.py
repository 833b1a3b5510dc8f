"""Sources of many frames: grids, animated images, Aseprite files, atlases, Tiled tilesets and folders."""

import os
from pathlib import Path

from rampfire.components import Sheet
from rampfire.systems.assets import image_files
from rampfire.systems.assets.sheets.frames import Frames

__all__ = ["SUFFIXES", "Frames", "read_frames"]

SUFFIXES = (*image_files.SUFFIXES, *image_files.ASE_SUFFIXES, ".json", ".xml", ".tsx", ".tsj")
"""Those of all the files that `read_frames` reads, in lower case."""


def read_frames(source: Path | Sheet) -> Frames:
    """Reads a grid, a folder, or a file of the kind that its suffix names."""
    # Imported here, so that a game which reads no file starts without them.
    from rampfire.systems.assets.sheets import ase_file, folder, grid, json_atlas, tiled, xml_atlas

    if isinstance(source, Sheet):
        return grid.read_grid(source)
    if os.path.isdir(source):  # noqa: PTH112  (it never raises)
        return folder.read_folder(source)
    suffix = source.suffix.lower()
    if suffix in image_files.ASE_SUFFIXES:
        return ase_file.read_ase(source)
    if suffix in (".tsx", ".tsj") or (suffix == ".json" and tiled.kind_of_json(source)):
        return tiled.read_tileset(source)
    if suffix in (".json", ".xml"):
        return (json_atlas.read_json_atlas if suffix == ".json" else xml_atlas.read_xml_atlas)(source)
    return Frames.of(str(source), image_files.read_picture(source), files=(source,))
