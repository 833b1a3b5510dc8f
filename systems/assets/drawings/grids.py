"""Text grids: pictures in which a hex digit is a gray level and a dot is clear."""

import numpy as np

from rampfire.systems.assets.picture import Pixels

_RGBA_OF_CHARACTER = np.zeros((128, 4), np.uint8)
for _level, _digit in enumerate(b"0123456789abcdef"):
    _RGBA_OF_CHARACTER[_digit] = (_level * 17,) * 3 + (255,)


def read_text_grid(grid: str) -> list[Pixels]:
    """The pixels of each picture in a text grid. They stand side by side, a space apart."""
    lines = [line.split() for line in grid.strip().splitlines()]
    return [_RGBA_OF_CHARACTER[np.array([list(row.encode()) for row in rows])] for rows in zip(*lines, strict=True)]
