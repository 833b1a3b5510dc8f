"""Reads a folder of images as the frames of one animation."""

from pathlib import Path

from rampfire.components import RampfireError
from rampfire.systems.assets.image_files import MAX_FRAMES, images_in, read_first_frames
from rampfire.systems.assets.sheets.frames import Frames
from rampfire.systems.assets.sheets.series import clips_by_name


def read_folder(folder: Path) -> Frames:
    """Reads a folder's images, numbered in natural order, with their names and their series as clips."""
    images = images_in(folder)
    if len(images) > MAX_FRAMES:
        raise RampfireError(f"{folder}: a folder of frames may have {MAX_FRAMES:,} images")
    pixels = dict(enumerate(read_first_frames(folder, images)))
    clips = clips_by_name([image.name for image in images])
    return Frames(str(folder), pixels, clips, plays_by_default=len(images) > 1, files=(folder, *images))
