"""`rampfire studio`."""

import os
from pathlib import Path

import click

from rampfire.components import RampfireError
from rampfire.components.names import snake_case
from rampfire.tools.cli import PATH
from rampfire.tools.cli.settings import read_settings
from rampfire.tools.display import has_display, starting_gl
from rampfire.tools.studio.recipe import Recipe


@click.command()
@click.argument("effects", type=PATH, required=False, metavar="[EFFECTS.py]")
@click.option("--sprite", default="orc", metavar="NAME|FILE|FOLDER")
@click.option("--ramp", metavar="NAME|FILE")
@click.option("--transition", metavar="NAME|FILE.glsl")
@click.option("--cue", metavar="NAME", help="By default the first in EFFECTS.py, if it has any.")
@click.option("--set", "settings", multiple=True, metavar="FIELD=VALUE", help="A field of the cue, as in at=7,4.")
def command(
    effects: Path | None, sprite: str, ramp: str | None, transition: str | None, cue: str | None,
    settings: tuple[str, ...],
) -> None:  # fmt: skip
    """Open a window in which to make an effect or a cue.

    EFFECTS.py is run now, and again on each save.
    """
    for path in (Path(it) for it in (effects, None if Path(sprite).is_dir() else sprite, transition) if it):
        if (path.suffix or path == effects) and not path.is_file():
            raise RampfireError(f"{path}: no such file")
    if settings and not cue:
        raise RampfireError("--set needs --cue")
    if cue and transition:
        raise RampfireError("--transition cannot be used with --cue")
    recipe = Recipe(effects, sprite, ramp, transition=transition, cue=cue and snake_case(cue))
    if recipe.cue:
        recipe.values_of("cue", recipe.cue).update(read_settings(settings))
    if not has_display():
        raise RampfireError("the studio needs a display; without one, `rampfire render` draws an effect to a file")
    os.environ.setdefault("PYGLET_DEBUG_GL", "0")
    with starting_gl():
        from rampfire.tools.studio.window import StudioWindow

        window = StudioWindow(recipe)
    window.run()
