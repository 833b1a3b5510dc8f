"""Reads Aseprite's own files, `.aseprite` and `.ase`."""

from pathlib import Path

import numpy as np

from rampfire.components import RampfireError
from rampfire.systems.assets.files import read_bytes
from rampfire.systems.assets.picture import Picture, check_size
from rampfire.systems.assets.sheets.ase_bytes import UnreadableError
from rampfire.systems.assets.sheets.ase_document import Document
from rampfire.systems.assets.sheets.ase_painter import Painter
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.series import Names, in_a_row
from rampfire.systems.assets.sheets.tags import Tag, check_tags

MAX_BYTES = 128 << 20


def read_ase(path: Path) -> Frames:
    """Reads a file's frames, each with its visible layers flattened, and its tags as clips."""
    picture, seconds, tags = _read(path)
    check_tags(path, tags)
    clips: Names = {}
    refusals = {}
    # Of two tags with one name, the first wins.
    for tag in {it.name: it for it in reversed(tags)}.values():
        # A tag may reach past the last frame, if frames were deleted.
        if frames := range(tag.first, min(tag.last + 1, len(seconds))):
            clips[tag.name] = tag.timing(frames, seconds)
        else:
            refusals[tag.name] = tag.refusal(f"the last frame is {len(seconds) - 1}")
    pixels, whole = dict(enumerate(picture.frames)), in_a_row(range(len(seconds)), seconds)
    return Frames(str(path), pixels, clips, whole, files=(path,), refusals=refusals)


def read_ase_picture(path: Path) -> Picture:
    """Reads a file as an image, which is animated if it has several frames."""
    return _read(path)[0]


def _read(path: Path) -> tuple[Picture, list[float], list[Tag]]:
    try:
        document = Document(read_bytes(path, MAX_BYTES))
        check_size(path, document.width, document.height, count := len(document.frames))
        painter = Painter(document)
        canvases = np.zeros((count, document.height, document.width, 4), np.uint8)
        for frame, canvas in zip(document.frames, canvases, strict=True):
            painter.paint(frame, canvas)
    except UnreadableError as error:
        raise RampfireError(f"{path}: {error}") from None
    seconds = [frame.seconds for frame in document.frames]
    return Picture(canvases, in_a_row(range(count), seconds) if count > 1 else None), seconds, document.tags
