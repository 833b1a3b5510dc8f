"""From tiles to the fine grid."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def darker_edges(centers: NDArray[Any]) -> NDArray[Any]:
    """Spread tiles' values onto the fine grid, where an edge takes the darker of its two sides. Channels come last."""
    rows, columns, channels = centers.shape
    edged = np.concatenate([centers[:, :1], centers, centers[:, -1:]], axis=1)
    fine = np.empty((2 * rows + 1, 2 * columns + 1, channels), centers.dtype)
    # All channels as one value: numpy interleaves that far faster than pairs of bytes.
    whole = "u4" if channels * centers.itemsize == 4 else f"V{channels * centers.itemsize}"
    across = fine.view(whole)[1::2]
    across[:, 1::2] = np.ascontiguousarray(centers).view(whole)
    across[:, ::2] = np.minimum(edged[:, :-1], edged[:, 1:], order="C").view(whole)
    np.minimum(fine[1:-2:2], fine[3::2], out=fine[2:-1:2])
    fine[0], fine[-1] = fine[1], fine[-2]
    return fine


def blended_edges(centers: NDArray[np.float32]) -> NDArray[np.float32]:
    """Spread tiles' values onto the fine grid, where an edge takes the mean of its two sides."""
    for _axis in range(2):
        edged = np.concatenate([centers[:1], centers, centers[-1:]])
        fine = np.empty((2 * len(centers) + 1, *centers.shape[1:]), np.float32)
        fine[1::2], fine[::2] = centers, (edged[:-1] + edged[1:]) / 2
        centers = fine.swapaxes(0, 1)
    return centers
