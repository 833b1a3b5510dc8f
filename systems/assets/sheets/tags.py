"""Aseprite's tags, and the order in which they play. Its own files and its JSON export share them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from rampfire.components import RampfireError
from rampfire.systems.assets.files import NotNegative
from rampfire.systems.assets.picture import Timing

Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
"""In the order of their numbers in an `.aseprite` file."""
DEFAULT_MILLISECONDS = 100
"""How long Aseprite shows a frame that states no duration."""
MAX_STEPS = 1_000_000
"""The most frames played, over all the tags of a file, with their repeats played out."""


class Tag(Struct, kw_only=True):
    """A named animation."""

    name: str
    first: NotNegative = field(name="from")
    last: NotNegative = field(name="to")
    direction: Direction = "forward"
    repeat: NotNegative = 0
    """0 is for ever. For a ping-pong, each way counts as one."""

    def timing(self, frames: Sequence[int], seconds: Sequence[float]) -> Timing:
        """How it plays these frames. `seconds` has the duration of every frame of the file, by number."""
        order = self._play_order(tuple(frames))
        return Timing(order, tuple(seconds[number] for number in order), loops=not self.repeat)

    def refusal(self, reason: str) -> str:
        """The words that say why it cannot be played."""
        return f"the tag {self.name!r} spans frames {self.first} to {self.last}, but {reason}"

    def _play_order(self, frames: tuple[int, ...]) -> tuple[int, ...]:
        way = frames[:: -1 if self.direction.endswith("reverse") else 1]
        if not self.direction.startswith("pingpong"):
            return way * (self.repeat or 1)
        # The frame at each turn shows once, not twice.
        loop = way + way[-2:0:-1]
        return (loop * self.repeat)[: 1 + self.repeat * (len(way) - 1)] if self.repeat else loop


def check_tags(path: Path, tags: Sequence[Tag]) -> None:
    """Raise an error if a tag ends before it starts, or if the tags together play too many frames."""
    if sum((abs(tag.last - tag.first) + 1) * (tag.repeat or 2) for tag in tags) > MAX_STEPS:
        raise RampfireError(f"{path}: its tags may play {MAX_STEPS:,} frames in all, counting repeats")
    for tag in tags:
        if tag.first > tag.last:
            raise RampfireError(f"{path}: the tag {tag.name!r} spans frames {tag.first} to {tag.last}, backward")
