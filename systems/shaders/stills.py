"""Loads one still picture from wherever a user has it, and fits it to a box."""

from typing import Literal

import numpy as np
from PIL import Image, ImageColor, ImageOps

from rampfire.components import Color, RampfireError
from rampfire.components.clips import ImageSource, checked_image
from rampfire.components.color import to_rgba
from rampfire.systems.assets import Images
from rampfire.systems.assets.picture import Picture, Pixels
from rampfire.systems.ramps import Ramps, through_ramp

StillSource = ImageSource | Image.Image | Color | None
"""A built-in name, a file, a sheet, a Pillow image, a plain color, or `None` for nothing."""
Fit = Literal["contain", "cover", "stretch"]
FITS = ("contain", "cover", "stretch")


def is_color(source: StillSource) -> bool:
    """Is this source a plain color, and not an image? `None` counts, as clear."""
    if isinstance(source, str):
        return source.lower() in ImageColor.colormap or (source.startswith("#") and "." not in source)
    return source is None or isinstance(source, tuple | list)


def still_pixels(source: StillSource) -> Pixels:
    """The pixels of any source of a still picture.

    An animation gives its first frame, built-in art comes in its own ramp, and a color is one pixel.
    """
    if isinstance(source, Image.Image):
        return np.asarray(Picture.from_image(source, "the image").frames[0])
    if is_color(source):
        return np.array([[to_rgba(source or (0, 0, 0, 0))]], np.uint8)  # type: ignore[arg-type]
    if hasattr(source, "atlas_name"):
        raise RampfireError("pass an arcade texture's .image, not the texture")
    images, name = Images(), checked_image("an image", source)
    pixels: Pixels = images.get(name, 0).frames[0]
    return through_ramp(pixels, Ramps().get(ramp)) if isinstance(ramp := images.own_ramp(name), str) else pixels


def fitted(pixels: Pixels, size: tuple[int, int], fit: Fit, *, pixelated: bool) -> Pixels:
    """An image scaled to `size` pixels, and centered. What "contain" leaves over is clear."""
    if pixels.shape[1::-1] == size:
        return pixels
    image, method = Image.fromarray(pixels), Image.Resampling.NEAREST if pixelated else Image.Resampling.BICUBIC
    if fit != "contain":
        return np.asarray(ImageOps.fit(image, size, method) if fit == "cover" else image.resize(size, method))
    scale = min(size[0] / image.width, size[1] / image.height)
    inner = image.resize((max(round(image.width * scale), 1), max(round(image.height * scale), 1)), method)
    box = Image.new("RGBA", size)
    box.paste(inner, ((size[0] - inner.width) // 2, (size[1] - inner.height) // 2))
    return np.asarray(box)
