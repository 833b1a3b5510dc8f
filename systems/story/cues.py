"""Reads the words after a cue's name. A story names things and never runs code, so it cannot bring a shader."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from rampfire.components import Effect, RampfireError, unknown_name
from rampfire.components.names import effects_by_name, make_effect
from rampfire.systems.shaders.stills import is_color, still_pixels
from rampfire.systems.transitions import Transition, kind_names

NOTHING = "none"


class CueReader:
    """Turns a cue's words into what they name. `channels` has a function for each cue, by the cue's name."""

    def __init__(
        self, folder: Path, effects: Iterable[object], transitions: Mapping[str, Transition], images: Iterable[str]
    ) -> None:
        self._images = {name.lower(): name for name in images}
        self._folder, self._effects = folder, effects_by_name(effects)
        self._transitions = {name.lower(): transition for name, transition in transitions.items()}
        # A long story names the same few things over and over.
        loaders = {"image": self._image, "transition": self._transition, "effect": self._effect}
        self.channels = {channel: cache(load) for channel, load in loaders.items()}

    def _image(self, words: str) -> str | Path | None:
        """A name, a color, or a path from the story's folder. A file is decoded, so that a broken one shows now."""
        if words.lower() == NOTHING:
            return None
        words = words.strip('"')
        if words.lower() in self._images:
            return self._images[words.lower()]
        path = self._folder / words.replace("\\", "/")
        image = path if path.suffix and not is_color(words) else words.lower()
        still_pixels(image)
        return image

    def _transition(self, words: str) -> Transition:
        """A name, and then seconds and an easing, each optional."""
        parts = re.fullmatch(r"(\S+)(?:\s+([-+.\d]\S*|nan|inf))?(?:\s+(.+))?", words.lower(), re.DOTALL)
        assert parts is not None
        name, seconds, easing = parts.groups()
        if name not in self._transitions and name not in kind_names():
            raise unknown_name("transition", name, [*self._transitions, *kind_names()])
        try:
            duration = float(seconds.removesuffix("s")) if seconds else None
        except ValueError:
            raise RampfireError(f"seconds must be a number such as 0.8, not {seconds!r}") from None
        return (self._transitions.get(name) or Transition(name)).retimed(duration, easing)

    def _effect(self, words: str) -> tuple[Effect, ...]:
        names = [] if words.lower() == NOTHING else words.replace(",", " ").split()
        return tuple(make_effect(name, self._effects) for name in dict.fromkeys(names))
