"""The sample's own art, which `data/sample` holds as text, so that a user's game need not carry it.

A file has `[ramps]`, each a line of color stops, and `[images.name]`, each with a `grid` and a default `ramp`. In a
grid a hex digit is a gray level, a dot is clear, and frames stand side by side, a space apart.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from rampfire.systems.assets import Images
from rampfire.systems.ramps import Ramps

_GRAYS = np.zeros((128, 4), np.uint8)
_GRAYS[list(b"0123456789abcdef")] = [(level, level, level, 255) for level in range(0, 256, 17)]


def add_art(images: Images, ramps: Ramps, *names: str) -> None:
    """Name all that is in these files, or by default in every one."""
    every = sorted(it.name.removesuffix(".toml") for it in (files("rampfire.data") / "sample").iterdir())
    for art in map(_read, names or every):
        for name, stops in art.get("ramps", {}).items():
            ramps.add(name, stops.split())
        for name, entry in art.get("images", {}).items():
            images.add(name, _frames_of(entry["grid"]), ramp=entry.get("ramp"))


def picture(name: str) -> Image.Image:
    """A picture of `story.toml` in its colors, for a widget. Its ramp has a stop for each digit."""
    art = _read("story")
    entry = art["images"][name]
    stops = np.array([ImageColor.getrgb(stop) for stop in art["ramps"][entry["ramp"]].split()], np.uint8)
    return Image.fromarray(stops[np.asarray(_frames_of(entry["grid"])[0])[..., 0] // 17])


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("rampfire.data") / "sample" / f"{name}.toml").read_text("utf-8"))


@cache
def _frames_of(grid: str) -> list[Image.Image]:
    rows = grid.strip().splitlines()
    digits, width = np.frombuffer("".join(rows).encode(), np.uint8), len(rows[0].split()[0])
    pixels = _GRAYS.take(digits, axis=0).reshape(len(rows), len(rows[0]), 4)
    return [Image.fromarray(pixels[:, x : x + width]) for x in range(0, len(rows[0]), width + 1)]
