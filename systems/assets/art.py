"""The built-in art: text grids in which a hex digit is a gray level and a dot is clear."""

import tomllib
from collections.abc import Mapping
from functools import cache

import numpy as np

from rampfire.systems.assets.files import built_in_texts
from rampfire.systems.assets.picture import Picture, Timing
from rampfire.systems.assets.sheets import Frames

HALO_PX = 80

_RGBA_OF_CHARACTER = np.zeros((128, 4), np.uint8)
for _level, _digit in enumerate(b"0123456789abcdef"):
    _RGBA_OF_CHARACTER[_digit] = (_level * 17,) * 3 + (255,)


@cache
def built_in_art() -> Mapping[str, tuple[Frames, str | None]]:
    """The built-in images by name, each with the name of the ramp that it shows in by default."""
    art: dict[str, tuple[Frames, str | None]] = {"halo": (Frames.of("halo", _halo()), None)}
    for text in built_in_texts("art", ".toml").values():
        for name, entry in tomllib.loads(text).items():
            art[name] = (Frames.of(name, _draw(entry["grid"], entry.get("fps"))), entry.get("ramp"))
    return art


def _halo() -> Picture:
    """A white disc that fades to clear at its edge, which a grid of opaque digits cannot say."""
    distance = np.hypot(*(np.indices((HALO_PX, HALO_PX)) - (HALO_PX - 1) / 2)) / (HALO_PX / 2)
    frames = np.full((1, HALO_PX, HALO_PX, 4), 255, np.uint8)
    frames[..., 3] = 255 * np.clip(1 - distance, 0, 1) ** 2
    return Picture(frames)


def _draw(grid: str, fps: float | None) -> Picture:
    """The picture in a text grid. Frames stand side by side, a space apart, and with an `fps` they play by default."""
    lines = [line.split() for line in grid.strip().splitlines()]
    characters = np.array([[list(row.encode()) for row in frame] for frame in zip(*lines, strict=True)])
    timing = Timing(tuple(range(len(characters))), (1 / fps,) * len(characters)) if fps else None
    return Picture(_RGBA_OF_CHARACTER[characters], timing)
