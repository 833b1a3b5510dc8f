"""Stepping time, and frames as arrays."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rampfire.components import Color, checks
from rampfire.systems.assets.files import write_whole
from rampfire.systems.assets.image_files import encode_png, read_picture
from rampfire.tools.display import any_window

Frame = NDArray[np.int_]
"""RGBA indexed [row from the top, column, channel]. Plain ints, so that frames can be subtracted."""


class Updatable(Protocol):
    def update(self, delta_time: float, /) -> object: ...


class Drawable(Protocol):
    def draw(self) -> object: ...


def step(thing: Updatable, seconds: float, rate: float = 60) -> None:
    """Update a stage or a widget at least `rate` times a second, for just that long."""
    count = max(math.ceil(round(checks.not_negative("seconds", seconds) * checks.number("rate", rate, 1e-6), 6)), 1)
    for _ in range(count):
        thing.update(seconds / count)


def frame(
    thing: Drawable | Callable[[], object],
    size: tuple[int, int] = (128, 128),
    *,
    zoom: float = 1,
    corner: tuple[float, float] = (0, 0),
    background: Color = "black",
) -> Frame:
    """Capture what a stage, a widget or a function draws, as RGBA indexed [row from the top, column].

    Args:
        size: The picture's width and height in pixels.
        zoom: Its pixels to each world pixel.
        corner: The point of the world at its lower left, in world pixels.
    """
    any_window()
    from rampfire.tools.canvas import Canvas

    canvas = Canvas(*size, zoom=zoom)
    canvas.camera.position += corner
    return canvas.capture(thing if callable(thing) else thing.draw, background).astype(int)


def assert_same(actual: ArrayLike, expected: ArrayLike, within: float = 0) -> None:
    """Compare two frames, and say how many pixels differ if any channel is off by more than `within`."""
    __tracebackhide__ = True
    if complaint := _difference(np.asarray(actual), np.asarray(expected), within):
        raise AssertionError(complaint)


def compare_with_reference(
    actual: Frame, path: Path, *, within: float = 2, spare: int = 0, update: bool = False
) -> None:
    """Compare a frame with a PNG file. A mismatch saves both and their difference, as NAME.diff.png.

    Args:
        within: How far a channel may be off, out of 255.
        spare: How many pixels may be further off.
        update: Whether to write the frame to the file instead.
    """
    __tracebackhide__ = True
    diff_path, pixels = path.with_suffix(".diff.png"), np.asarray(actual, np.uint8)
    expected = read_picture(path).frames[0].astype(int) if path.exists() else None
    complaint = "there is none yet" if expected is None else _difference(actual, expected, within, spare)
    if complaint:
        path.parent.mkdir(parents=True, exist_ok=True)
    if complaint and not update:
        write_whole(diff_path, encode_png(_side_by_side(actual, expected, within)))
        raise AssertionError(f"{path}: {complaint}. See {diff_path}; if it is right, run pytest --update-references")
    if complaint:
        write_whole(path, encode_png(pixels))
    diff_path.unlink(missing_ok=True)


def _difference(actual: NDArray[Any], expected: NDArray[Any], within: float, spare: int = 0) -> str:
    if actual.shape != expected.shape:
        return f"the shape is {actual.shape}, and not {expected.shape}"
    error = np.abs(actual.astype(float) - expected).max(axis=-1)
    count = int((~(error <= within)).sum())
    return f"{count} pixels differ, by up to {error.max():g}" if count > spare else ""


def _side_by_side(actual: Frame, expected: Frame | None, within: float) -> NDArray[np.uint8]:
    if expected is None or expected.shape != actual.shape:
        return actual.astype(np.uint8)
    is_wrong = np.abs(actual - expected).max(axis=-1, keepdims=True) > within
    return np.hstack([expected, actual, np.where(is_wrong, (255, 0, 255, 255), actual // (4, 4, 4, 1))]).astype(
        np.uint8
    )
