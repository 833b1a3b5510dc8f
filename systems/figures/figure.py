"""A body's pixels, and what is known of its shape."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from rampfire.components.clips import ALIASES
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.systems.assets import Picture
from rampfire.systems.assets.clips import find_clip
from rampfire.systems.assets.picture import Box, Timing, solid_part
from rampfire.systems.assets.scaling import scale2x

LEFTWARD = " to the left"
"""Ends the name of a clip's other version, for a figure that leans either way and does not turn."""


@dataclass(frozen=True, eq=False)
class Figure:
    """Every frame that a body may show, in one picture. Lengths are in its pixels, right and up."""

    picture: Picture
    """Its box is the figure's. Its timing, if it has one, is how the figure rests."""
    clips: Mapping[str, Timing] = field(default_factory=dict)
    faces: Literal["left", "right"] | None = None
    middle: tuple[float, float] = (0, 0)
    """From its anchor to the middle of its box."""
    stands: bool = False
    """Is its anchor on its tile's lower edge, and not in the middle?"""
    head_x: float = 0
    feet_x: float = 0
    """Both count from the middle of its box, in widths of that."""
    is_breathing: bool = False
    """Was its rest made up, so that a crowd may be put out of step?"""

    @cached_property
    def size(self) -> tuple[int, int]:
        """The width and height of its box."""
        return self.picture.figure_box[2:]

    @cached_property
    def unit(self) -> float:
        """How many of its pixels stand for one of a 16 pixel figure's."""
        width, height = self.size
        return max(math.sqrt(width * height), 0.75 * max(width, height)) / ART_TILE_PX

    @cached_property
    def blank(self) -> "Figure":
        """A figure with nothing to see, but of the same size and style, for a prop that is to match this one."""
        box = Box(0, 0, *self.size)
        return Figure(Picture(BLANK.picture.frames, box=box, is_smooth=self.picture.is_smooth))

    @cached_property
    def doubled(self) -> "Figure":
        """The same figure with twice as many pixels each way."""
        picture, (x, y) = self.picture, self.middle
        box = Box(*(2 * it for it in picture.figure_box))
        return replace(self, picture=replace(picture, frames=scale2x(picture.frames), box=box), middle=(2 * x, 2 * y))

    def clip(self, name: str, is_leftward: bool = False) -> Timing | None:
        """The clip of this name or an alias of it, if it has one."""
        found = self._usual_names[name] if name in ALIASES else find_clip(name, self.clips)
        return None if found is None else self.clips.get(found + LEFTWARD * is_leftward, self.clips[found])

    def impact_share(self, name: str) -> float:
        """How far through a clip its blow lands, from 0 to 1."""
        if name not in self._impacts:
            clip = self.clip(name)
            assert clip
            impact = self._farthest_step(clip) if clip.impact is None else clip.impact
            self._impacts[name] = sum(clip.seconds[:impact]) / (clip.total_seconds or 1)
        return self._impacts[name]

    @cached_property
    def _impacts(self) -> dict[str, float]:
        return {}

    @cached_property
    def _usual_names(self) -> dict[str, str | None]:
        return {name: find_clip(name, self.clips) for name in ALIASES}

    def _farthest_step(self, clip: Timing) -> int:
        """The first step that reaches farthest ahead. If that is where the clip begins, it is the middle one."""
        boxes = [Box.around(solid_part(self.picture.frames[frame])) for frame in clip.frames]
        reaches = [(-it.left if self.faces == "left" else it.right) if it else -math.inf for it in boxes]
        return reaches.index(max(reaches)) or len(reaches) // 2


BLANK = Figure(Picture(np.zeros((1, ART_TILE_PX, ART_TILE_PX, 4), np.uint8)))
"""Stands in for a figure where there is none, as large as one of the built-in tiles."""
