"""Finds, reads and writes image files."""

import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import numpy as np
import png
from PIL import Image, ImageSequence, UnidentifiedImageError
from PIL.ImageFile import ImageFile
from PIL.PngImagePlugin import PngInfo

from rampfire.components import RampfireError
from rampfire.systems.assets.files import cannot_read
from rampfire.systems.assets.picture import MAX_PIXELS, MAX_SIDE_PX, Picture, Pixels, Timing, check_size

# No format that Pillow hands to another program, such as EPS: opening art never runs code.
FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TGA")
ASE_SUFFIXES = (".aseprite", ".ase")
SUFFIXES = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp", ".tga")
MAX_FRAMES = 65536


def read_picture(path: Path) -> Picture:
    """Read every frame of an image file, with their times if there are several."""
    with _opened(path) as image:
        if _pillow_misreads(image):
            width, height, rows, _ = png.Reader(bytes=path.read_bytes()).asRGBA8()
            return Picture(np.array([np.asarray(row, np.uint8) for row in rows]).reshape(1, height, width, 4))
        count = getattr(image, "n_frames", 1)
        check_size(path, *image.size, count)
        if count > MAX_FRAMES:
            raise RampfireError(f"{path}: an image may have {MAX_FRAMES:,} frames")
        frames, seconds = np.empty((count, image.height, image.width, 4), np.uint8), []
        for index, frame in enumerate(ImageSequence.Iterator(image)):
            if frame.size != frames.shape[2:0:-1]:
                raise RampfireError(f"{path}: frame {index} lies outside the image")
            frames[index] = frame.convert("RGBA")
            # As browsers play them: a GIF's delay of 10 ms or less means 100.
            milliseconds = frame.info.get("duration", 0)
            seconds.append(milliseconds / 1000 if milliseconds > 10 else 0.1)
        # An animated PNG may begin with a still for viewers that cannot play it.
        if count > 1 and image.info.get("default_image"):
            frames, seconds = frames[1:], seconds[1:]
        return Picture(frames, Timing.in_order(seconds) if len(frames) > 1 else None)


def read_first_frames(owner: Path, images: Iterable[Path]) -> Iterator[Pixels]:
    """Read the first frame of each image in turn. An error names their `owner` if together they are past the limit."""
    total = 0
    for image in images:
        frames = read_picture(image).frames
        if (total := total + frames[..., 0].size) > MAX_PIXELS:
            raise RampfireError(f"{owner}: its images may hold {MAX_PIXELS:,} pixels in all")
        yield frames[0].copy() if len(frames) > 1 else frames[0]


def images_in(folder: Path) -> list[Path]:
    """The image files directly in a folder, in natural order. A folder that has none is an error."""
    try:
        images = [it for it in folder.iterdir() if is_image_name(it) and it.is_file()]
    except OSError as error:
        raise cannot_read(folder, error) from None
    if not images:
        raise RampfireError(f"{folder}: cannot read frames: no image ({', '.join(FORMATS)}) is directly in this folder")
    return sorted(images, key=lambda it: (natural_key(it.stem), it.name))


def is_image_name(path: Path) -> bool:
    """Is a file named as an image, and not hidden, as the "._" files that macOS leaves are?"""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".")


def natural_key(name: str) -> list[tuple[int, str]]:
    """A key that sorts names as people count, "run2" before "run10", in any letter case."""
    # Text and numbers alternate. A number goes by its length and then its digits, as `int` refuses very long ones.
    parts = re.split("([0-9]+)", name.casefold())
    return [(len(digits := it.lstrip("0")), digits) if place % 2 else (0, it) for place, it in enumerate(parts)]


def read_note(path: Path, key: str) -> str | None:
    """The text that a PNG file keeps under a key, or `None` if it has none."""
    with _opened(path) as image:
        return dict(getattr(image, "text", {})).get(key)


def encode_png(pixels: Pixels, notes: Mapping[str, str] | None = None) -> bytes:
    """The bytes of a PNG file of these pixels, with `notes` as its text chunks."""
    info, encoded = PngInfo(), io.BytesIO()
    for key, text in (notes or {}).items():
        info.add_itxt(key, text)
    Image.fromarray(pixels).save(encoded, "PNG", pnginfo=info)
    return encoded.getvalue()


def locate_image(description: Path, written: str | None, *fallbacks: str) -> Path:
    """Find the image that a sheet's description names. The name was written on another machine, and is often stale.

    It tries the path as written, if it is relative; then that name, and then each fallback, beside the description.
    """
    folder, named = description.parent, PureWindowsPath(written or "")
    places = [] if named.anchor else [folder / named.as_posix()]
    places += [folder / name for name in (named.name, *fallbacks) if name]
    try:
        for place in places:
            if place.is_file():
                return place
            # Windows and macOS ignore letter case, so files made there may disagree about it.
            for sibling in sorted(place.parent.iterdir()) if place.name and place.parent.is_dir() else ():
                if sibling.name.casefold() == place.name.casefold() and sibling.is_file():
                    return sibling
        if written and Path(written).is_file():
            return Path(written)
    except (OSError, ValueError) as error:
        raise RampfireError(f"{description}: cannot look for its image {written!r}: {error}") from None
    names = " or ".join(dict.fromkeys(name for name in (named.name, *fallbacks) if name))
    raise RampfireError(f"{description}: cannot find its image; put {names or 'it'} beside it")


@contextmanager
def _opened(path: Path) -> Iterator[ImageFile]:
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path, formats=FORMATS) as image,
        ):
            check_size(path, *image.size)
            yield image
    except RampfireError:
        raise
    except FileNotFoundError:
        raise RampfireError(f"{path}: no such image file") from None
    except UnidentifiedImageError:
        raise RampfireError(f"{path}: not an image ({', '.join(FORMATS)})") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise RampfireError(f"{path}: an image may be at most {MAX_SIDE_PX} pixels a side") from None
    except (OSError, SyntaxError, ValueError, IndexError, EOFError, struct.error, png.Error, zlib.error) as error:
        raise RampfireError(f"{path}: cannot read the image: {getattr(error, 'strerror', None) or error}") from None


def _pillow_misreads(image: ImageFile) -> bool:
    """Is it a PNG that needs pypng, which is right but far slower?

    Pillow clips 16-bit gray, and compares a color key with rescaled samples.
    """
    is_8_bit = image.tile[0].args in ("L", "RGB") if image.tile else True
    has_color_key = image.mode != "P" and "transparency" in image.info and not is_8_bit
    is_still_png = image.format == "PNG" and getattr(image, "n_frames", 1) == 1
    return is_still_png and (image.mode.startswith("I") or has_color_key)
