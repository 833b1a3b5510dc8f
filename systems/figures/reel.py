"""A figure in the making: frames on one canvas, and the ways in which they play."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rampfire.components.clips import FrameChoice
from rampfire.systems.assets import Picture
from rampfire.systems.assets.picture import Box, Pixels, Timing
from rampfire.systems.assets.sheets import Frames

STILL = Timing((0,), (1,), loops=False)


class Reel(NamedTuple):
    """Frames, with how they rest and the clips that cues can play."""

    frames: Pixels
    cell: Box
    """The image as its user knows it, from which anchors, boxes and parts' offsets count."""
    rest: Timing
    clips: Mapping[str, Timing]


def reel_of_picture(picture: Picture) -> Reel:
    """A picture's frames, with no clips."""
    return Reel(picture.frames, Box(0, 0, picture.width, picture.height), picture.timing or STILL, {})


def reel_of(frames: Frames, choice: FrameChoice) -> Reel:
    """One frame or animation of an image; or, for `Clips` with none chosen, all that it has."""
    if not frames.character:
        return reel_of_picture(frames.picture(frames.resolve(choice)))
    if choice is not None:
        return reel_of_picture(frames.picture(frames.resolve(choice)))._replace(cell=frames.character.cell)
    clips = {str(name): clip for name, clip in frames.clips.items() if isinstance(clip, Timing)}
    rest = replace(clips[frames.character.idle], returns=False)
    return Reel(frames.stacked(list(frames.pixels.values())), frames.character.cell, rest, clips)
