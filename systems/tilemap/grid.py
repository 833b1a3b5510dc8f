"""The size of a cell, and the one conversion between a host's rows and ours."""

import warnings
from typing import Any

from numpy.typing import NDArray

from rampfire.components import TileMap, checks

TileSize = float | tuple[float, float]
"""A cell's width and height in world pixels, or one number for both."""


class Grid:
    """Inside the system y always counts upward. What comes from a `y_down` host is turned over here, on its way in."""

    def __init__(self, tile_size: TileSize, y_down: bool = False) -> None:
        sides = tile_size if hasattr(tile_size, "__len__") else (checks.number("tile_size", tile_size, 1, 4096),) * 2
        self.tile_size = checks.pair("tile_size", sides, 1, 4096)
        """A cell's width and height, in world pixels."""
        self.is_down = self._is_asked_down = bool(y_down)
        self.rows, self._level = 0, 0
        """The last map's count of rows, whose lowest lies on the world's y = 0; and that map's `id`."""

    def follow(self, level: TileMap) -> bool:
        """Count as this map needs. Returns whether that moves every place."""
        before = self.is_down and self.rows
        self.is_down, self.rows = self._is_asked_down if level.y_down is None else level.y_down, len(level.tiles)
        is_new, self._level = self._level != id(level), id(level)
        if is_new and self._is_asked_down and not self.is_down:
            warnings.warn(
                "this map counts its rows upward, so the stage does too; load it with y_down=True", stacklevel=2
            )
        return before != (self.is_down and self.rows)

    def flip(self, y: Any) -> Any:
        """The host's y as ours, or ours as the host's. It may be an array."""
        return self.rows - 1 - y if self.is_down else y

    def flip_spot(self, spot: tuple[float, float]) -> tuple[float, float]:
        """The host's (x, y) as ours, or ours as the host's."""
        return spot[0], self.flip(spot[1])

    def view(self, array: NDArray[Any]) -> NDArray[Any]:
        """A host's array, indexed [y, x], with its lowest row first. It is no copy."""
        return array[::-1] if self.is_down else array
