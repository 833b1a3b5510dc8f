"""What the active camera sees."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

# A pixel's center can fall exactly between two texels, where rounding would choose differently along one edge.
# Moving everything by a sliver of a pixel settles every such tie the same way.
NUDGE_PX = 1 / 64


@dataclass(frozen=True)
class View:
    to_clip: NDArray[np.float64]
    """3x3, from homogeneous points on the world's plane to clip space."""
    viewport: tuple[int, int, int, int]
    """In the coordinates of mouse events."""

    @classmethod
    def active(cls, ctx: ArcadeContext) -> Self:
        # pyglet's matrices are column-major.
        projection, view = (np.reshape(matrix, (4, 4)).T for matrix in (ctx.projection_matrix, ctx.view_matrix))
        plane = [0, 1, 3]
        return cls((projection @ view)[plane][:, plane], ctx.active.viewport)

    @property
    def nudge(self) -> tuple[float, float]:
        """In clip space."""
        _, _, width, height = self.viewport
        return 2 * NUDGE_PX / max(width, 1), 2 * NUDGE_PX / max(height, 1)

    def world_point(self, screen_x: float, screen_y: float) -> tuple[float, float]:
        left, bottom, width, height = self.viewport
        clip = [(2 * (screen_x - left) / width - 1, 2 * (screen_y - bottom) / height - 1, 1)]
        x, y = self._to_world(clip)[0].tolist()
        return x, y

    def world_corners(self) -> NDArray[np.float64]:
        return self._to_world([(-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)])

    def _to_world(self, clip: list[tuple[float, float, int]]) -> NDArray[np.float64]:
        world = np.linalg.solve(self.to_clip, np.transpose(clip))
        # Rounded, so that a point on a tile's edge is not lost to the tile before it.
        return np.asarray(np.round(world[:2] / world[2], 6).T, np.float64)
