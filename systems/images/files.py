"""Reads image files."""

import warnings
import zlib
from pathlib import Path

import numpy as np
import png
from PIL import Image, UnidentifiedImageError

from rampfire.components import RampfireError
from rampfire.systems.images.picture import MAX_SIDE_PX, Picture, check_size

# No format that Pillow hands to another program, such as EPS: opening art never runs code.
FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TGA")


def read_picture(path: Path) -> Picture:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(path, formats=FORMATS)
        with image:
            check_size(str(path), *image.size)
            if _pillow_misreads(image):
                return _read_png(path)
            return Picture.from_image(image, str(path))
    except RampfireError:
        raise
    except FileNotFoundError:
        raise RampfireError(f"{path}: no such image file") from None
    except UnidentifiedImageError:
        raise RampfireError(f"{path}: not an image ({', '.join(FORMATS)})") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise RampfireError(f"{path}: an image may be at most {MAX_SIDE_PX} pixels a side") from None
    except (OSError, SyntaxError, ValueError, png.Error, zlib.error) as error:
        raise RampfireError(f"{path}: cannot read the image: {getattr(error, 'strerror', None) or error}") from None


def _pillow_misreads(image: Image.Image) -> bool:
    """Pillow clips 16-bit gray, and compares a color key with rescaled samples. pypng is right, but far slower."""
    has_color_key = image.mode != "P" and "transparency" in image.info
    return image.format == "PNG" and (image.mode.startswith("I") or has_color_key)


def _read_png(path: Path) -> Picture:
    width, height, rows, _ = png.Reader(bytes=path.read_bytes()).asRGBA8()
    return Picture(np.array([np.asarray(row, np.uint8) for row in rows]).reshape(1, height, width, 4))
