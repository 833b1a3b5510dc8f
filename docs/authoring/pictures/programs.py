"""Pictures of the tutorial, the recipes, an example and a command, taken by running them."""

import shutil
import tempfile
from pathlib import Path

from PIL import Image

from authoring import lessons
from authoring.pictures.sheets import enlarged
from authoring.stand_ins import furnish

CLOSE_UPS = {1: (120, 48, 840, 480), 3: (48, 120, 690, 432), 5: (168, 120, 888, 432), 6: (240, 96, 960, 456)}
"""The part of the window that a step's picture shows, where it is not all of it."""


def tutorial(step: int) -> Image.Image:
    """The game after a step of the tutorial, or the picture that its last step saves."""
    with tempfile.TemporaryDirectory() as name:
        lessons.write(lessons.tutorial_files(step), folder := Path(name))
        if step not in lessons.STEP_PLAYS:
            lessons.run_python(folder, "-m", "pytest", "-k", "trace")
            return Image.open(folder / "doom.png").convert("RGB")
        # The game is drawn at a zoom of 3. Light is finer than that, and would triple the file's size.
        window = lessons.play(folder, lessons.STEP_PLAYS[step])[0][-1]
        return enlarged(enlarged(window.crop(CLOSE_UPS.get(step)), 1 / 3), 3 if step in CLOSE_UPS and step > 1 else 2)


def recipe(name: str) -> Image.Image:
    """A recipe's program, after some keys."""
    with tempfile.TemporaryDirectory() as scratch:
        furnish(folder := Path(scratch))
        lessons.write(lessons.recipe_files(name), folder)
        return lessons.play(folder, lessons.RECIPE_PLAYS[name])[0][-1]


def glyphs() -> Image.Image:
    """The middle of the tcod example."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(lessons.DOCS.parent / "examples" / "tcod_game.py", Path(scratch) / "main.py")
        window = lessons.play(Path(scratch), "1.3 shot")[0][0]
        return window.crop((window.width // 5, 0, window.width * 4 // 5, window.height))


def contact_sheet() -> Image.Image:
    """What `rampfire render` makes of a cue."""
    with tempfile.TemporaryDirectory() as scratch:
        command = ("render", "orc", "--cue", "blast", "--set", "radius=2.5", "--scale", "1", "-o", "sheet.png")
        lessons.run_python(Path(scratch), "-m", "rampfire.tools.cli", *command)
        return Image.open(Path(scratch) / "sheet.png").convert("RGB")
