"""Text and icons as textures, a texel to a dot."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

import arcade
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rampfire.systems.images import Images
from rampfire.systems.ramps import Ramps
from rampfire.systems.ramps.extract import through_ramp

GLYPH_DOTS, LINE_DOTS = 9, 11


@lru_cache(1024)
def text_texture(text: str) -> arcade.Texture:
    """White over a dark shadow, so that a sprite's color tints the letters alone."""
    glyphs = np.hstack([_glyph(character) for character in text or " "])
    ink = Image.fromarray(np.pad(glyphs, ((2, 1), (0, 0))))
    image = Image.new("RGBA", ink.size)
    image.paste((8, 6, 20, 255), (1, 1), ink)
    image.paste("white", (0, 0), ink)
    return _texture(image, f"text {text}")


@cache
def icon_texture(image: str, ramp: str | None) -> arcade.Texture:
    images = Images()
    pixels = through_ramp(images.get(image, 0).frames[0], Ramps().get(ramp or str(images.own_ramp(image) or "gray")))
    return _texture(Image.fromarray(pixels), f"icon {image} {ramp}")


@cache
def solid_texture() -> arcade.Texture:
    return _texture(Image.fromarray(np.full((1, 1, 4), 255, np.uint8)), "solid")


@lru_cache(4096)
def text_width(text: str) -> int:
    return sum(_glyph(character).shape[1] for character in text)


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


@lru_cache(1024)
def _glyph(character: str) -> NDArray[np.bool_]:
    """With a clear column after it. A letter and its accents are drawn one over the other."""
    font, parts = _font(), unicodedata.normalize("NFD", character)
    drawings = [font[part].split() for part in (parts if all(part in font for part in parts) else "\ufffd")]
    glyph = np.zeros((GLYPH_DOTS, max(len(rows[0]) for rows in drawings) + 1), bool)
    for rows in drawings:
        glyph[: len(rows), : len(rows[0])] |= np.array(list(map(list, rows))) == "#"
    return glyph


@cache
def _font() -> dict[str, str]:
    return tomllib.loads((files("rampfire.data") / "font.toml").read_text("utf-8"))


def _texture(image: Image.Image, name: str) -> arcade.Texture:
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=f"rampfire {name}")
