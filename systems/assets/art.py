"""The built-in art: text grids, and the drawings at the size that suits them."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

import numpy as np

from rampfire.systems.assets.drawings import DRAWINGS, draw
from rampfire.systems.assets.drawings.grids import read_text_grid
from rampfire.systems.assets.files import built_in_texts
from rampfire.systems.assets.picture import Picture, Pixels, Timing
from rampfire.systems.assets.sheets import Frames

HALO_PX = 80


@cache
def built_in_art() -> Mapping[str, tuple[Frames, str | None]]:
    """The built-in images by name, each with the name of the ramp that it shows in by default."""
    art: dict[str, tuple[Frames, str | None]] = {"halo": (Frames.of("halo", _halo()), None)}
    art |= {name: (Frames(name, _Drawn(name)), None) for name in DRAWINGS}
    for text in built_in_texts("art", ".toml").values():
        for name, entry in tomllib.loads(text).items():
            art[name] = (Frames.of(name, _from_grid(entry["grid"], entry.get("fps"))), entry.get("ramp"))
    return art


class _Drawn(Mapping[int, Pixels]):
    """The frames of a drawing at its usual size, which are not drawn until one is needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _frames(self) -> dict[int, Pixels]:
        return dict(enumerate(draw(self._name, *DRAWINGS[self._name], is_smooth=False).frames))

    def __getitem__(self, number: int) -> Pixels:
        return self._frames[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)


def _halo() -> Picture:
    """A white disc that fades to clear at its edge, which a grid of opaque digits cannot say."""
    distance = np.hypot(*(np.indices((HALO_PX, HALO_PX)) - (HALO_PX - 1) / 2)) / (HALO_PX / 2)
    frames = np.full((1, HALO_PX, HALO_PX, 4), 255, np.uint8)
    frames[..., 3] = 255 * np.clip(1 - distance, 0, 1) ** 2
    return Picture(frames)


def _from_grid(grid: str, fps: float | None) -> Picture:
    """The picture in a text grid. Frames stand side by side, a space apart, and with an `fps` they play by default."""
    frames = np.array(read_text_grid(grid))
    return Picture(frames, Timing.in_order([1 / fps] * len(frames)) if fps else None)
