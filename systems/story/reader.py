"""Reads the story format. Cues wait for the next line of text, and the last on each channel wins."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rampfire.components import Effect, RampfireError, unknown_name
from rampfire.systems.assets import read_text
from rampfire.systems.story.cues import CueReader
from rampfire.systems.story.story import Line, Problem, Story, StoryWarning
from rampfire.systems.transitions import Transition

VERSION = 1
MAX_PROBLEMS = 1000


def check_story(
    path: str | os.PathLike[str],
    *,
    effects: Iterable[type[Effect]] = (),
    transitions: Mapping[str, Transition] | None = None,
    images: Iterable[str] = (),
) -> Story:
    """Read a story file as far as it can be read, and list every problem in its `problems`.

    `effects`, `transitions` and `images` add your own names.
    """
    path = Path(path)
    return _Reader(path, CueReader(path.parent, effects, transitions or {}, images)).read()


def load_story(
    path: str | os.PathLike[str],
    *,
    effects: Iterable[type[Effect]] = (),
    transitions: Mapping[str, Transition] | None = None,
    images: Iterable[str] = (),
) -> Story:
    """Read a story file to play. `effects`, `transitions` and `images` add your own names.

    A cue that could never show is a `StoryWarning`. Any other problem raises, with all of them listed.
    """
    story = check_story(path, effects=effects, transitions=transitions, images=images)
    if any(problem.is_fatal for problem in story.problems):
        raise RampfireError("\n".join(map(str, story.problems)))
    for problem in story.problems:
        warnings.warn(str(problem), StoryWarning, stacklevel=2)
    return story


class _Cue(NamedTuple):
    """A cue that waits for its line of text. Its value is `None` if it could not be read."""

    line_number: int
    value: Any


class _Reader:
    """Reads one story file, and collects its lines and its problems."""

    def __init__(self, path: Path, cues: CueReader) -> None:
        self._path, self._cues = path, cues
        self._lines: list[Line] = []
        self._problems: list[Problem] = []
        self._waiting: dict[str, _Cue] = {}

    def read(self) -> Story:
        """Read the whole file, or up to a problem that makes the rest meaningless."""
        for number, line in enumerate(read_text(self._path).split("\n"), 1):
            text = line.strip()
            if "\ufffd" in text or "\0" in text:
                return self._given_up(number, "this is not UTF-8 text; save the file as UTF-8")
            if len(self._problems) >= MAX_PROBLEMS:
                return self._given_up(number, f"stopped after {MAX_PROBLEMS} problems")
            if text.startswith("@"):
                channel, words, *_ = [*text[1:].split(None, 1), "", ""]
                if channel.lower() != "version":
                    self._add_cue(number, channel.lower(), words)
                elif words != str(VERSION):
                    return self._given_up(number, f"a story of version {words!r}, but this rampfire reads {VERSION}")
            elif text and not text.startswith("#"):
                self._add_line(text.removeprefix("\\"))

        for channel, cue in self._waiting.items():
            self._report(cue.line_number, f"this @{channel} never shows: no line of text follows it")
        if not self._lines:
            self._report(1, "the story has no line of text", is_fatal=True)
        return self._story()

    def _add_cue(self, number: int, channel: str, words: str) -> None:
        value = None
        try:
            if channel not in self._cues.channels:
                raise unknown_name("cue", f"@{channel}", (f"@{name}" for name in self._cues.channels))
            if not words:
                raise RampfireError(f"@{channel} needs a name after it")
            value = self._cues.channels[channel](words)
        except RampfireError as error:
            self._report(number, str(error), is_fatal=True)
        if channel in self._cues.channels:
            if earlier := self._waiting.get(channel):
                self._report(earlier.line_number, f"this @{channel} never shows: line {number} overwrites it")
            self._waiting[channel] = _Cue(number, value)

    def _add_line(self, text: str) -> None:
        last = self._lines[-1] if self._lines else Line("", None, None, (), 0)
        image, transition, effect = (self._waiting.pop(name, None) for name in ("image", "transition", "effect"))
        effects = (effect.value or ()) if effect else last.effects
        if image:
            last = Line(text, image.value, transition.value if transition else None, effects, image.line_number)
        elif transition:
            self._report(transition.line_number, "this @transition never shows: its line has no @image to change to")
        self._lines.append(replace(last, text=text, effects=effects))

    def _report(self, line_number: int, cause: str, *, is_fatal: bool = False) -> None:
        self._problems.append(Problem(self._path, line_number, cause, is_fatal))

    def _given_up(self, line_number: int, cause: str) -> Story:
        self._report(line_number, cause, is_fatal=True)
        return self._story()

    def _story(self) -> Story:
        return Story(tuple(self._lines), tuple(sorted(self._problems, key=lambda problem: problem.line_number)))
