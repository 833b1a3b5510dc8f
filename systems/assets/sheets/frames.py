"""The one form into which every kind of image and sheet is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np

from rampfire.components import RampfireError, unknown_name
from rampfire.components.clips import FrameChoice
from rampfire.systems.assets.picture import DEFAULT_FPS, Box, Picture, Pixels, Timing, check_size

ALL = "all"


class Character(NamedTuple):
    """What `Clips` add to their frames, which makes them a creature's."""

    idle: str
    """The clip that it rests in."""
    cell: Box
    """That clip's own cell, in the frames, which are large enough for every clip."""
    faces: Literal["left", "right"] | None


@dataclass(frozen=True, eq=False)
class Frames:
    """The frames of one image or sheet, and the names and animations that choose among them."""

    name: str
    pixels: Mapping[int, Pixels]
    """By number. A Tiled collection may skip numbers."""
    clips: Mapping[int | str, int | Timing] = field(default_factory=dict)
    """What a name, or an animated tile's number, stands for: a frame or an animation."""
    whole: Timing | None = None
    """The times of all its frames in a row, if the file has them."""
    plays_by_default: bool = False
    files: tuple[Path, ...] = ()
    """All that it was read from."""
    refusals: Mapping[str, str] = field(default_factory=dict)
    """The names whose frames the file cannot tell, each with the reason. The rest of the file is still of use."""
    character: Character | None = None

    @classmethod
    def of(cls, name: str, picture: Picture, files: tuple[Path, ...] = ()) -> Self:
        """The frames of a picture, which plays by default if it is animated."""
        pixels = dict(enumerate(picture.frames))
        return cls(name, pixels, whole=picture.timing, plays_by_default=bool(picture.timing), files=files)

    @cached_property
    def nbytes(self) -> int:
        """The memory that its pixels take, in bytes."""
        return sum(frame.nbytes for frame in self.pixels.values())

    def count_columns(self) -> int:
        """How many frames lie side by side in the top row of their sheet. Frames that each have a file count as one."""
        # A sheet's frames are views of its pixels, so those of the top row all start within its first line of memory.
        first = next(iter(self.pixels.values()))
        line = range(first.ctypes.data, first.ctypes.data + first.strides[0])
        return max(sum(frame.ctypes.data in line for frame in self.pixels.values()), 1)

    def resolve(self, choice: FrameChoice) -> int | Timing:
        """The frame or the animation that a `frame=` stands for."""
        if choice in self.refusals:
            raise RampfireError(f"{self.name}: {self.refusals[str(choice)]}")
        if choice is None and self.character:
            choice = self.character.idle
        elif choice is None:
            choice = ALL if self.plays_by_default else next(iter(self.pixels))
        if choice in self.clips:
            return self.clips[choice]
        if choice == ALL:
            return self.whole or Timing(tuple(self.pixels), (1 / DEFAULT_FPS,) * len(self.pixels))
        if isinstance(choice, str):
            names = [ALL, *(name for name in self.clips if isinstance(name, str))]
            raise RampfireError(f"{self.name}: {unknown_name('frame or animation', choice, names)}")
        if choice not in self.pixels:
            first, last = min(self.pixels), max(self.pixels)
            gaps = ", with gaps" if len(self.pixels) <= last - first else ""
            raise RampfireError(f"{self.name} has no frame {choice}: its frames are {first} to {last}{gaps}")
        return choice

    def picture(self, clip: int | Timing) -> Picture:
        """The pixels of a frame, or of an animation with each of its frames held once.

        Frames of different sizes stand on one line, with their middles above one another.
        """
        numbers = list(dict.fromkeys([clip] if isinstance(clip, int) else clip.frames))
        frames = [self.pixels[number] for number in numbers]
        if isinstance(clip, int) or len(frames) == 1:
            return Picture(frames[0][np.newaxis], source=self)
        places = {number: place for place, number in enumerate(numbers)}
        return Picture(
            self.stacked(frames), replace(clip, frames=tuple(places[number] for number in clip.frames)), self
        )

    def stacked(self, frames: Sequence[Pixels]) -> Pixels:
        """Frames as one array, each at the bottom center of a cell that holds them all."""
        height, width = (max(frame.shape[axis] for frame in frames) for axis in (0, 1))
        check_size(self.name, width, height, len(frames))
        return np.stack([Box(-((width - it.shape[1]) // 2), len(it) - height, width, height).cut(it) for it in frames])
