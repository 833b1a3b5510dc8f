"""Makes clips for art that has one frame, by sliding and dropping whole rows and columns of its pixels."""

from typing import NamedTuple

import numpy as np

from rampfire.systems.assets.clips import find_clip
from rampfire.systems.assets.picture import Box, Pixels, Timing, check_size
from rampfire.systems.figures.figure import LEFTWARD
from rampfire.systems.figures.reel import Reel


class Pose(NamedTuple):
    """One step of a made-up clip. Its lengths are sixteenths of the figure's height."""

    seconds: float
    lean: float = 0
    """How far its top is ahead of its feet."""
    squash: float = 0
    """How much lower it is. It is half as much wider."""


BREATH = (Pose(0.55), Pose(0.1, 0, 0.3), Pose(0.1, 0, 0.49), Pose(0.45, 0, 0.7), Pose(0.1, 0, 0.49), Pose(0.1, 0, 0.3))
# Each with the step on which it lands.
CLIPS: dict[str, tuple[tuple[Pose, ...], int]] = {
    "walk": ((Pose(0.055, 2, -1), Pose(0.055, 1, 1)), 0),
    "attack": ((Pose(0.04, -1, 1), Pose(0.07, -2.5, 1.5), Pose(0.07, 3, -1), Pose(0.05, 2), Pose(0.04, 1, 0.6)), 2),
    "cast": ((Pose(0.05, 0, 1), Pose(0.06, -1, 2), Pose(0.09, 1, -2), Pose(0.05, 0, -1)), 2),
    "hit": ((Pose(0.08, 3, 1), Pose(0.06, 2, 1), Pose(0.06, -1)), 0),
    "die": ((Pose(0.06, 1, -1), Pose(0.06, 0, 1.5), Pose(0.1, 0, 3)), 0),
}
WAIST = 0.4
"""Rows are dropped or doubled around this height, so that the face and the feet stay as they were drawn."""


def liven(reel: Reel, box: Box, strength: float) -> Reel:
    """The reel with each usual clip that it lacks, and a breath if it has no animation to rest in."""
    unit = strength * max(box.height, 0.75 * box.width, 12) / 16
    _, height, width, _ = reel.frames.shape
    canvas = Box(0, 0, width, height).grown(int(5 * unit * max(height / box.height, 1)) + 1)
    poses: dict[tuple[int, int], int] = {}

    def timing(steps: tuple[Pose, ...], way: int, **options: bool | int) -> Timing:
        keys = [(round(it.lean * unit) * way, round(it.squash * unit)) for it in steps]
        numbers = tuple(len(reel.frames) + poses.setdefault(key, len(poses)) for key in keys)
        return Timing(numbers, tuple(it.seconds for it in steps), **options)  # type: ignore[arg-type]

    clips = dict(reel.clips)
    for name, (steps, impact) in CLIPS.items():
        if not find_clip(name, reel.clips):
            for ending, way in (("", 1), (LEFTWARD, -1)):
                clips[name + ending] = timing(steps, way, loops=False, returns=True, impact=impact)
    rest = reel.rest if len(set(reel.rest.frames)) > 1 else timing(BREATH, 1)
    check_size("a Lively sprite", canvas.width, canvas.height, len(reel.frames) + len(poses))
    frames, box = canvas.cut(reel.frames), box.moved(-canvas.left, -canvas.top)
    made = [_bent(frames[reel.rest.frames[0]], box, *key) for key in poses]
    return Reel(np.stack([*frames, *made]), reel.cell.moved(-canvas.left, -canvas.top), rest, clips)


def _bent(pixels: Pixels, box: Box, lean: int, squash: int) -> Pixels:
    """The figure with its top `lean` pixels to the right and `squash` lower. Its feet stay where they are."""
    height, width, _ = pixels.shape
    up, across = box.bottom - 0.5 - np.arange(height), np.arange(width) + 0.5 - box.left - box.width / 2
    # For each pixel of the result, the one that it is taken from.
    waist = np.clip((up - WAIST * box.height + squash / 2) / (0.3 * box.height) + 0.5, 0, 1)
    rows = np.arange(height) - np.floor(squash * waist + 0.5).astype(np.intp)
    # The head moves as one, and the legs take the slant.
    slant = np.floor(lean * np.clip(up / (0.6 * (box.height - squash) + 1e-6), 0, 1) + 0.5)
    spread = np.round(int(squash / 4) * np.clip(across / (0.4 * box.width), -1, 1))
    columns = (np.arange(width) - spread - slant[:, np.newaxis]).astype(np.intp)
    # The canvas has a clear border for what is taken from beyond it.
    return np.asarray(pixels[rows.clip(0, height - 1)[:, np.newaxis], columns.clip(0, width - 1)])
