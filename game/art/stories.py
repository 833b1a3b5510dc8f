"""Puts the sample's pictures into its stories. A story file can name only files, built-in images and colors."""

from pathlib import Path

from rampfire.game.art import picture
from rampfire.systems.story import Story
from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import ImageWidget


class Illustrator:
    """Shows the picture `name_1` in place of a story's first image, `name_2` in place of its second, and so on."""

    def __init__(self, widget: ImageWidget, name: str, story: Story) -> None:
        images = dict.fromkeys(line.image for line in story.lines)
        self._widget, self._names = widget, {image: f"{name}_{number}" for number, image in enumerate(images, 1)}

    def show(self, image: str | Path | None, transition: Transition | None, /) -> None:
        self._widget.show(picture(self._names[image]), transition)
