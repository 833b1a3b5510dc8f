"""The sample's art as textures, a texel to a dot: icons, and frames of any size."""

import itertools
from functools import cache, lru_cache

import arcade
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.game.art import add_art
from rampfire.systems.assets import Images
from rampfire.systems.ramps import Ramps, through_ramp

Pixels = NDArray[np.uint8]
# The title needs only these files, and must not wait for the rest.
_FILES_BY_PREFIX = {"ui": ("interface",), "logo": ("interface", "logo")}
_serials = itertools.count()


def pixels_of(image: str, ramp: str | None = None, frame: int = 0) -> Pixels:
    """An image of the sample's art in that ramp, or else in its own."""
    images, ramps = _art(*_FILES_BY_PREFIX.get(image.partition("_")[0], ()))
    return through_ramp(images.get(image, frame).frames[0], ramps.get(ramp or str(images.own_ramp(image) or "gray")))


@cache
def shade_of(ramp: str, level: int) -> tuple[int, int, int]:
    """The color that a ramp gives to a grid's digit."""
    gray = np.full((1, 1, 4), 17 * level, np.uint8)
    red, green, blue, _ = through_ramp(gray, _art("interface")[1].get(ramp))[0, 0].tolist()
    return red, green, blue


@cache
def icon_texture(image: str, ramp: str | None, frame: int = 0) -> arcade.Texture:
    return texture_of(pixels_of(image, ramp, frame))


@lru_cache(128)
def frame_texture(image: str, width: int, height: int) -> arcade.Texture:
    """A frame of any size. Its corners stay as they are drawn, and its middle row and column fill the rest."""
    pixels = pixels_of(image)
    for axis, side in enumerate((height, width)):
        counts = np.ones(pixels.shape[axis], int)
        counts[len(counts) // 2] = max(side - len(counts) + 1, 0)
        pixels = pixels.repeat(counts, axis)
    return texture_of(pixels)


@cache
def solid_texture() -> arcade.Texture:
    return texture_of(np.full((1, 1, 4), 255, np.uint8))


def texture_of(pixels: Pixels) -> arcade.Texture:
    # No two share a hash: arcade's atlas fails if one is collected while its twin is being added.
    image, name = Image.fromarray(pixels), f"rampfire {next(_serials)}"
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=name)


@cache
def _art(*files: str) -> tuple[Images, Ramps]:
    add_art(images := Images(), ramps := Ramps(), *files)
    return images, ramps
