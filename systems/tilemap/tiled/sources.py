"""Finds the files that a map names, and reads each of them once."""

import warnings
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element

from PIL import Image

from rampfire.components import RampfireError, Sheet
from rampfire.systems.assets.image_files import FORMATS, locate_image
from rampfire.systems.assets.picture import check_size
from rampfire.systems.assets.sheets import read_frames
from rampfire.systems.assets.sheets.tiled import read_document

MAX_BYTES = 32 << 20
"""Of all the tilesets and templates of one map."""


class Sources:
    """The tilesets, templates and images of one map. All the paths that it gives are absolute."""

    def __init__(self) -> None:
        self._documents: dict[tuple[Path, str], Element] = {}
        self._sizes: dict[Path, tuple[int, int]] = {}
        self._bytes = 0

    def document(self, owner: Path, written: str, kind: str) -> tuple[Path, Element]:
        """The path and the content of a "tileset" or a "template" that the file `owner` names."""
        try:
            path = locate_image(owner, written)
        except RampfireError:
            name = PureWindowsPath(written).name
            raise RampfireError(f"{owner}: cannot find its {kind} {written!r}; put {name} beside it") from None
        # A file that is a link keeps its own place, from which the paths in it count.
        path = path.parent.resolve() / path.name
        if (path, kind) not in self._documents:
            self._bytes += path.stat().st_size
            if self._bytes > MAX_BYTES:
                raise RampfireError(f"its tilesets and templates may be {MAX_BYTES >> 20} MB in all")
            self._documents[path, kind] = read_document(path, kind)
        return path, self._documents[path, kind]

    def image(self, owner: Path, written: str) -> tuple[Path, tuple[int, int]]:
        """The path of an image that the file `owner` names, and its width and height."""
        path = locate_image(owner, written).resolve()
        if path not in self._sizes:
            self._sizes[path] = _size_of(path)
        return path, self._sizes[path]


def _size_of(path: Path) -> tuple[int, int]:
    """An image's width and height, from its header. The size that a tileset states may be stale."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            width, height = image.size
    except Exception:  # the full reader knows Aseprite's files too, and otherwise says what is wrong
        height, width, _ = read_frames(Sheet(path)).pixels[0].shape
    check_size(path, width, height)
    return width, height
