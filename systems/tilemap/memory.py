"""What the player last saw of one of the host's arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.plan import TileRect
from rampfire.systems.tilemap.fog import Mask


class Sight(NamedTuple):
    """What is known of a rectangle of the map, in one draw. A mask is `None` where it would be all true."""

    rect: TileRect
    """It may reach past the map."""
    on_map: TileRect
    visible: Mask | None
    is_known: Mask | None
    """Both cover `on_map`."""


class Memory:
    """A host's array, and a copy of each of its cells as that was last in sight."""

    def __init__(self, live: NDArray[Any], dtype: Any = None) -> None:
        self.live, self.known = live, live.astype(dtype or live.dtype, order="C")

    def remember(self, cells: Any, where: Mask | None = None) -> None:
        """Copy cells as they are now: any numpy index, or a rectangle and a mask of it."""
        if where is None:
            self.known[cells] = self.live[cells]
        else:
            np.copyto(self.known[cells], self.live[cells], casting="unsafe", where=where)

    def shown(self, sight: Sight) -> NDArray[Any]:
        """The cells of the map there: as they are where they are visible, and elsewhere as they were."""
        live = self.live[sight.on_map]
        return live if sight.visible is None else np.where(sight.visible, live, self.known[sight.on_map])
