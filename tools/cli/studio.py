"""`rampfire studio`."""

import os
from pathlib import Path

import click

from rampfire.components import RampfireError
from rampfire.tools.cli import PATH
from rampfire.tools.display import has_display, starting_gl
from rampfire.tools.studio.recipe import Recipe


@click.command()
@click.argument("effects", type=PATH, required=False, metavar="[EFFECTS.py]")
@click.option("--sprite", default="orc", metavar="NAME|FILE|FOLDER")
@click.option("--ramp", metavar="NAME|FILE")
@click.option("--transition", metavar="NAME|FILE.glsl")
def command(effects: Path | None, sprite: str, ramp: str | None, transition: str | None) -> None:
    """Open a window in which to make an effect.

    EFFECTS.py is run now, and again on each save.
    """
    for path in (Path(it) for it in (effects, None if Path(sprite).is_dir() else sprite, transition) if it):
        if (path.suffix or path == effects) and not path.is_file():
            raise RampfireError(f"{path}: no such file")
    if not has_display():
        raise RampfireError("the studio needs a display; without one, `rampfire render` draws an effect to a file")
    os.environ.setdefault("PYGLET_DEBUG_GL", "0")
    with starting_gl():
        from rampfire.tools.studio.window import StudioWindow

        window = StudioWindow(Recipe(effects, sprite, ramp, transition=transition))
    window.run()
