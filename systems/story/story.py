"""A story as it was read."""

from dataclasses import dataclass
from pathlib import Path

from rampfire.components import Effect
from rampfire.systems.transitions import Transition


@dataclass(frozen=True)
class Line:
    """A line of text, and all that shows with it, whether cued for this line or for an earlier one."""

    text: str
    image: str | Path | None
    transition: Transition | None
    """The one that brought in `image`. `None` is a cut."""
    effects: tuple[Effect, ...]
    image_cue: int
    """The line number of the cue that set `image`, or 0."""


@dataclass(frozen=True)
class Problem:
    """Something wrong in a story file, and the line that it is on."""

    path: Path
    line_number: int
    cause: str
    is_fatal: bool
    """Does it keep the story from playing? If not, the story plays without the cue."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line_number}: {self.cause}"


@dataclass(frozen=True)
class Story:
    """A story file's lines, and the problems that were found in it."""

    lines: tuple[Line, ...]
    problems: tuple[Problem, ...]


class StoryWarning(UserWarning):
    """Warns of a cue that could never show."""
