"""Aseprite's Normal blend, in its own integer arithmetic, so that a frame equals its export to the last bit."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.picture import Pixels

BAND_PIXELS = 1 << 16
"""How many are blended at a time, which bounds the memory that the wider integers take."""
_Level = TypeVar("_Level", int, NDArray[np.int32])


def times(a: _Level, b: _Level | int) -> _Level:
    """The product of two levels from 0 to 255, rounded to the nearest level."""
    return (a * b + 127) // 255


def blend(under: Pixels, over: Pixels, opacity: int) -> None:
    """Draw `over` onto `under`, which has the same size, with an opacity from 0 to 255."""
    rows = max(BAND_PIXELS // under.shape[1], 1)
    for top in range(0, len(under), rows):
        _blend_band(under[top : top + rows], over[top : top + rows], opacity)


def _blend_band(under: Pixels, over: Pixels, opacity: int) -> None:
    alpha = times(over[..., 3].astype(np.int32), opacity)
    np.copyto(under.view(np.uint32)[..., 0], over.view(np.uint32)[..., 0], where=alpha == 255)
    is_mixed = (alpha > 0) & (alpha < 255)
    if not is_mixed.any():
        return
    mixed, alpha = under[is_mixed].astype(np.int32), alpha[is_mixed]
    mixed[:, 3] += alpha - times(mixed[:, 3], alpha)
    change = (over[is_mixed][:, :3] - mixed[:, :3]) * alpha[:, np.newaxis]
    # Rounded toward zero, as C divides.
    mixed[:, :3] += np.sign(change) * (np.abs(change) // mixed[:, 3:])
    under[is_mixed] = mixed
