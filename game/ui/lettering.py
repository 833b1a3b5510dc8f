"""Text and icons as textures, a texel to a dot."""

import itertools
from functools import cache, lru_cache

import arcade
import numpy as np
from PIL import Image

from rampfire.systems.assets import Images, ink_of
from rampfire.systems.ramps import Ramps, through_ramp

LINE_DOTS = 11
_serials = itertools.count()


@lru_cache(1024)
def text_texture(text: str) -> arcade.Texture:
    """White over a dark shadow, so that a sprite's color tints the letters alone."""
    ink = Image.fromarray(np.pad(ink_of(text), ((2, 1), (0, 0))))
    image = Image.new("RGBA", ink.size)
    image.paste((8, 6, 20, 255), (1, 1), ink)
    image.paste("white", (0, 0), ink)
    return _texture(image)


@cache
def icon_texture(image: str, ramp: str | None) -> arcade.Texture:
    images = Images()
    pixels = through_ramp(images.get(image, 0).frames[0], Ramps().get(ramp or str(images.own_ramp(image) or "gray")))
    return _texture(Image.fromarray(pixels))


@cache
def solid_texture() -> arcade.Texture:
    return _texture(Image.fromarray(np.full((1, 1, 4), 255, np.uint8)))


@lru_cache(4096)
def text_width(text: str) -> int:
    return int(ink_of(text).shape[1]) if text else 0


def wrapped(text: str, width: int) -> list[str]:
    """A word that is too long for a line, such as a path, is cut."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}") > width:
            lines.append("")
        for character in " " * bool(lines[-1]) + word:
            if text_width(lines[-1] + character) > width:
                lines.append("")
            lines[-1] += character
    return lines


def _texture(image: Image.Image) -> arcade.Texture:
    # No two share a hash: arcade's atlas fails if one is collected while its twin is being added.
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=f"rampfire {next(_serials)}")
