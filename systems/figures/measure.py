"""Finds a figure's box, head and feet from its pixels."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets.clips import find_clip
from rampfire.systems.assets.fonts import FontFrames
from rampfire.systems.assets.picture import Box, Pixels, Timing, luma, painted_shadow, solid_part
from rampfire.systems.assets.sheets import Frames

LEAST_POSED_PX = 24
"""A smaller cell leaves no room for a swing, and is most likely one of a set of tiles."""
MOST_POSES = 32
MOST_CRISP_PX = 128
LONG, HEAD_REACH = 1.3, 0.28
"""A figure this many times as wide as it is tall may have its head at an end, this share of its width off center."""

Palette = NDArray[np.intp]
"""How many of a frame's pixels have each of 512 coarse colors."""


class Shape(NamedTuple):
    """Where a figure is in its frames. Its head and its feet are columns, which may be fractional."""

    box: Box
    head: float
    feet: float


def measure(poses: Sequence[Pixels], box: Box | None = None) -> Shape | None:
    """The shape that most of these poses keep within, or `None` if they are clear. A `box` is taken as it is."""
    masks = [solid_part(it) & ~painted_shadow(it) for it in poses[:: -(-len(poses) // MOST_POSES)]]
    if box is None:
        if not (boxes := [it for it in map(Box.around, masks) if it]):
            return None
        # The median of each side, so that a sword which a few frames swing is left out.
        sides = [(-it.left, -it.top, it.right, it.bottom) for it in boxes]
        left, top, right, bottom = (sorted(side)[(len(boxes) - 1) // 2] for side in zip(*sides, strict=True))
        box = Box(-left, -top, right + left, bottom + top) if right + left > 0 < bottom + top else boxes[0]
    inside = np.array([it[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)] for it in masks])
    head = inside[:, : -(-box.height // 3)].nonzero()[2]
    feet = inside[:, -(-box.height * 5 // 6) - 1 :].nonzero()[2]
    first, middle = max(box.left, 0) + 0.5, box.left + box.width / 2
    top = first + float(np.median(head)) if len(head) else middle
    end = _head_end(box.cut(poses[0])) if box.width > LONG * box.height else 0
    return Shape(
        box,
        middle + end * HEAD_REACH * box.width if end else top,
        first + float(np.mean(np.percentile(feet, (5, 95), method="nearest"))) if len(feet) else middle,
    )


def _head_end(pose: Pixels) -> int:
    """The end at which a long figure has its head: -1 for the left, 1 for the right, or 0 if neither stands out.

    Eyes and teeth give a head more contrast than a rump has, and it has more bulk than a tail or a weapon.
    """
    solid, light, third = solid_part(pose), luma(pose), pose.shape[1] // 3
    # The outermost pixels are left out, since an outline is in contrast with everything.
    inner = solid[1:-1, 1:-1] & solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    steps = np.diff(light[1:-1, 1:-1], axis=0) ** 2 * (inner[1:] & inner[:-1])
    for end, near, far in ((-1, np.s_[:, :third], np.s_[:, -third:]), (1, np.s_[:, -third:], np.s_[:, :third])):
        if steps[near].sum() > 2 * steps[far].sum() and solid[near].sum() > 0.28 * solid.sum():
            return end
    return 0


def is_smooth(pose: Pixels, box: Box) -> bool:
    """Is it smooth art, with soft edges or too large for its pixels to be seen, and not pixel art?"""
    side = max(box.width, box.height)
    return side >= MOST_CRISP_PX or (side >= LEAST_POSED_PX and len(np.bincount(pose[..., 3].flat).nonzero()[0]) > 12)


def resting_poses(frames: Frames, shown: int | Timing) -> list[Pixels]:
    """The frames of a sheet that tell the box of the one shown, so that it stays steady as a host changes `frame`.

    They are the figure's idle clip, or else its neighbors in the sheet for as long as those are poses of it.
    """
    numbers = [shown] if isinstance(shown, int) else list(dict.fromkeys(shown.frames))
    if frames.character:
        return [frames.pixels[it] for it in frames.resolve(None).frames]  # type: ignore[union-attr]
    first = frames.pixels[numbers[0]]
    # A glyph's neighbors are other characters, however alike they look.
    has_others = len(numbers) < len(frames.pixels) and not isinstance(frames, FontFrames)
    if has_others and max(first.shape[:2]) >= LEAST_POSED_PX:
        tags = {name: it for name, it in frames.clips.items() if isinstance(name, str) and isinstance(it, Timing)}
        idle = [frames.pixels[it] for it in tags[name].frames] if (name := find_clip("idle", tags)) else []
        if idle and is_same_figure(idle[0], first) and all(it.shape == first.shape for it in idle):
            return idle
        if isinstance(shown, int):
            return [*reversed([*_poses_from(frames, shown, -1)]), first, *_poses_from(frames, shown, 1)]
    return list(frames.stacked([frames.pixels[it] for it in numbers]))


def is_same_figure(one: Pixels, other: Pixels) -> bool:
    """Are these two poses of one figure? Moving limbs, or drawing a weapon, leaves most of its colors and its place."""
    if one.shape != other.shape:
        return False
    masks = solid_part(one), solid_part(other)
    few, many = sorted((_palette(one, masks[0]), _palette(other, masks[1])), key=np.sum)
    is_alike = np.minimum(few, many).sum() >= 0.7 * few.sum() > 0 and many[few > 0].sum() <= 2.5 * few.sum()
    return bool(is_alike and many.sum() <= 5 * few.sum() and (masks[0] & masks[1]).sum() >= 0.25 * few.sum())


def _palette(pose: Pixels, mask: NDArray[np.bool_]) -> Palette:
    return np.bincount((pose[mask][:, :3] >> 5) @ np.array([64, 8, 1]), minlength=512)


def _poses_from(frames: Frames, number: int, step: int) -> Iterator[Pixels]:
    """The frames that follow one, this way, while each is a pose of the last. All in a block find the same run."""
    block = range(number - number % MOST_POSES, number - number % MOST_POSES + MOST_POSES)
    follows = partial(_follows, frames, step)
    numbers = range(number + step, block.stop if step > 0 else block.start - 1, step)
    return (frames.pixels[it] for it in takewhile(follows, numbers))


def _follows(frames: Frames, step: int, number: int) -> bool:
    return number in frames.pixels and is_same_figure(frames.pixels[number - step], frames.pixels[number])
