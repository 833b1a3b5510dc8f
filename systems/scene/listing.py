"""A host's `arcade.SpriteList` as numpy arrays.

Asking 10,000 sprites for their places takes as long as drawing them. The list keeps the same numbers in arrays for its
own draw, so this file, and no other, reads those private arrays.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import Memo
from rampfire.systems.plan.layout import HOST_SPRITE

HostSprite = Any
"""An `arcade.BasicSprite` or any subclass."""
HostList = Any
"""An `arcade.SpriteList`."""
_ARRAYS = ("index", "pos_angle", "size", "texture", "color")


class Listing:
    """One list, in its order, as it was last read."""

    def __init__(self) -> None:
        self.members: list[HostSprite] = []
        self.rows = np.zeros(0, np.intp)
        """Each member's body, or -1 if it has none."""
        self.not_plain = Memo[NDArray[np.intp]]()
        self.sprites = np.zeros(0, HOST_SPRITE)
        self.read_in_update = self.placings = self.orders = 0
        self._adoptions = -1
        self._bytes: list[bytes] = []

    def place_of(self, row: int, sprite: HostSprite) -> int | None:
        """Where a body's sprite is in the list, if it is. A row may have gone to another sprite since."""
        return next((it for it in np.flatnonzero(self.rows == row).tolist() if self.members[it] is sprite), None)

    def is_outdated(self, sprites: HostList) -> bool:
        """Has a sprite come, gone or changed places?"""
        return bool(sprites.sprite_list != self.members)

    def read(self, sprites: HostList, adoptions: int, row_of: Callable[[HostSprite], int]) -> bool:
        """Read the list, and return whether anything changed. `adoptions` changes whenever `row_of` does."""
        if adoptions != self._adoptions or self.is_outdated(sprites):
            self.members, self._adoptions = list(sprites.sprite_list), adoptions
            self.rows, self._bytes, self.orders = np.fromiter(map(row_of, self.members), np.intp), [], self.orders + 1
        arrays = [getattr(sprites, f"_sprite_{name}_data") for name in _ARRAYS]
        before, self._bytes = self._bytes, list(map(bytes, arrays))
        if self._bytes == before:
            return False

        indices, poses, sizes, textures, colors = arrays
        count = len(self.members)
        slots = np.array(indices[:count], np.intp)

        self.sprites = np.zeros(count, HOST_SPRITE)
        self.sprites["pose"] = _column(poses, 4, slots)
        self.sprites["size"] = _column(sizes, 2, slots)
        self.sprites["slot"] = _column(textures, 1, slots)[:, 0]
        self.sprites["color"] = _column(colors, 4, slots) / np.float32(255)
        return True


def _column(numbers: Any, width: int, slots: NDArray[np.intp]) -> NDArray[Any]:
    return np.asarray(numbers).reshape(-1, width).take(slots, axis=0)
