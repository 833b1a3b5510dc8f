"""A story as it was read."""

from dataclasses import dataclass
from pathlib import Path

from rampfire.components import Effect
from rampfire.systems.transitions import Transition


@dataclass(frozen=True)
class Line:
    """One line of a story, and all that shows with it, whether cued for this line or for an earlier one."""

    text: str
    """Its words."""
    image: str | Path | None
    """The picture that shows with it."""
    transition: Transition | None
    """The transition that brought in `image`. `None` is a cut."""
    effects: tuple[Effect, ...]
    """The effects that the story's actor wears."""
    image_cue: int
    """The line number of the cue that set `image`, or 0."""


@dataclass(frozen=True)
class Problem:
    """Something wrong in a story file, and the line that it is on."""

    path: Path
    """The story file."""
    line_number: int
    """The line, counted from 1."""
    cause: str
    """What is wrong, in words."""
    is_fatal: bool
    """Does it keep the story from playing? If not, the story plays without the cue."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line_number}: {self.cause}"


@dataclass(frozen=True)
class Story:
    """A story file's lines, and the problems that were found in it."""

    lines: tuple[Line, ...]
    """Its lines, in order."""
    problems: tuple[Problem, ...]
    """All that was found wrong in the file."""


class StoryWarning(UserWarning):
    """The warning for a story's cue that could never show."""
