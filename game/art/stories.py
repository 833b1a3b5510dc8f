"""The sample's stories, with its own pictures in them."""

from importlib.resources import as_file, files
from pathlib import Path

from rampfire.game.art import picture, picture_names
from rampfire.systems.story import Story, load_story
from rampfire.systems.transitions import Transition
from rampfire.systems.widgets import ImageWidget


def story_named(name: str) -> Story:
    with as_file(files("rampfire.data") / "stories" / f"{name}.story") as path:
        return load_story(path, images=picture_names())


class Illustrator:
    """Shows the pictures that a story names on a widget."""

    def __init__(self, widget: ImageWidget) -> None:
        self._widget = widget

    def show(self, image: str | Path | None, transition: Transition | None, /) -> None:
        self._widget.show(picture(str(image)), transition)
