"""Steps through a story."""

from copy import copy
from pathlib import Path
from typing import Protocol

import esper

from rampfire.components import Effect, RampfireError, checks
from rampfire.systems.story.story import Story
from rampfire.systems.transitions import Transition


class Picture(Protocol):
    """What a story shows its images on, such as an `ImageWidget`."""

    def show(self, image: str | Path | None, transition: Transition | None, /) -> object:
        """Change to an image by a transition, or by a cut if that is `None`."""


class StoryPlayer:
    """Steps through a story's lines, and shows the first at once. The text is yours to draw.

    Args:
        story: What `load_story` returned.
        picture: An `ImageWidget`, or any object with a `show(image, transition)` method.
        actor: The entity that wears the story's effects.
    """

    def __init__(self, story: Story, picture: Picture, actor: int | None = None) -> None:
        if actor is None and any(line.effects for line in story.lines):
            raise RampfireError("the story has @effect cues, so it needs an actor: the entity that wears them")
        self._lines, self._picture, self._actor = story.lines, picture, actor
        self._image_cue = 0
        self._worn: list[Effect] = []
        self.go_to(0)

    @property
    def is_over(self) -> bool:
        """Has it gone past the last line?"""
        return self.index == len(self._lines)

    @property
    def text(self) -> str:
        """The text of the current line, or "" once the story is over."""
        return "" if self.is_over else self._lines[self.index].text

    def advance(self) -> None:
        """Go to the next line, even in mid-transition. Past the last, the image stays and the effects leave."""
        self.go_to(min(self.index + 1, len(self._lines)))

    def go_to(self, index: int) -> None:
        """Jump forward or back to a line, counted from 0. Nothing on the way is loaded or painted."""
        index = checks.whole("a line's index", index, 0, len(self._lines))
        line = self._lines[min(index, len(self._lines) - 1)]
        if line.image_cue != self._image_cue:
            self._picture.show(line.image, line.transition)
        self.index, self._image_cue = index, line.image_cue
        self._wear(() if self.is_over else line.effects)

    def _wear(self, effects: tuple[Effect, ...]) -> None:
        """Give the actor a line's effects in place of the last line's. One that it has of its own is left alone."""
        actor = self._actor
        if actor is None or not esper.entity_exists(actor):
            return
        for worn in [worn for worn in self._worn if worn not in effects]:
            self._worn.remove(worn)
            if esper.try_component(actor, type(worn)) is worn:
                esper.remove_component(actor, type(worn))
        for effect in effects:
            if not esper.has_component(actor, type(effect)):
                self._worn.append(copy(effect))
                esper.add_component(actor, self._worn[-1])
