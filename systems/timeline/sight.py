"""What a cue may show: the tiles that were in sight when it was handed in, and still are."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components.cues import Spot
from rampfire.systems.tilemap import Ground
from rampfire.systems.tilemap.sight import footprint

MAX_LINE_TILES = 200


class CueSight:
    """The field of view for one cue. What was unseen when it happened stays so, though a later turn sees more."""

    def __init__(self, ground: Ground, spots: Sequence[Spot] = (), margin: float = 0) -> None:
        """It keeps only the part of the map within `margin` of these spots, so that its cost is not the map's."""
        self._ground, self._then = ground, None
        if spots and ground.level:
            (x, y), (xs, ys), reach = spots[0], zip(*spots, strict=True), math.ceil(margin)
            self._left = max(math.floor(max(min(xs), x - MAX_LINE_TILES)) - reach, 0)
            self._bottom = max(math.floor(max(min(ys), y - MAX_LINE_TILES)) - reach, 0)
            right = max(math.ceil(min(max(xs), x + MAX_LINE_TILES)) + reach + 1, 0)
            top = max(math.ceil(min(max(ys), y + MAX_LINE_TILES)) + reach + 1, 0)
            self._then = ground.grid.view(ground.level.visible)[self._bottom : top, self._left : right].copy()

    def sees(self, spot: Spot, span: tuple[float, float] = (1, 1)) -> bool:
        """Is any tile of a body that stands there in sight? With no map everything is; off the map, nothing."""
        if (fog := self._ground.fog) is None:
            return True
        then, (height, width) = self._then, fog.visible.shape
        for step_x, step_y in footprint(*span):
            x, y = math.floor(spot[0] + step_x + 0.5), math.floor(spot[1] + step_y + 0.5)
            if 0 <= x < width and 0 <= y < height and fog.visible.item(y, x):
                if then is None:
                    return True
                x, y = x - self._left, y - self._bottom
                if not (0 <= y < len(then) and 0 <= x < then.shape[1]) or then.item(y, x):
                    return True
        return False

    def sees_each(self, spots: NDArray[Any]) -> NDArray[np.bool_]:
        """For an array of spots, with x and y on its last axis, whether each is in sight."""
        if (fog := self._ground.fog) is None:
            return np.ones(spots.shape[:-1], bool)
        tiles = np.floor(spots + 0.5).astype(np.intp)
        is_seen = _look_up(fog.visible, tiles, False)
        return is_seen & (self._then is None or _look_up(self._then, tiles - (self._left, self._bottom), True))


def _look_up(mask: NDArray[Any], tiles: NDArray[np.intp], outside: bool) -> NDArray[np.bool_]:
    is_inside = ((tiles >= 0) & (tiles < mask.shape[::-1])).all(axis=-1)
    found = np.full(is_inside.shape, outside)
    found[is_inside] = mask[tiles[is_inside, 1], tiles[is_inside, 0]]
    return found
