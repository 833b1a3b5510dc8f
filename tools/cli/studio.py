"""`rampfire studio`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rampfire.components import RampfireError
from rampfire.tools.display import has_display, starting_gl
from rampfire.tools.studio.recipe import Recipe


def studio(
    effects: Annotated[Path | None, Argument(metavar="[EFFECTS.py]", help="Run it, and again on each save.")] = None,
    sprite: Annotated[str, Option(metavar="NAME|FILE")] = "orc",
    ramp: Annotated[str | None, Option(metavar="NAME|FILE")] = None,
    transition: Annotated[str | None, Option(metavar="NAME|FILE.glsl")] = None,
) -> None:
    """Open a window in which to make an effect."""
    for path in (Path(it) for it in (effects, sprite, transition) if it):
        if (path.suffix or path == effects) and not path.is_file():
            raise RampfireError(f"{path}: no such file")
    if not has_display():
        raise RampfireError("the studio needs a display; without one, `rampfire render` draws an effect to a file")
    os.environ.setdefault("PYGLET_DEBUG_GL", "0")
    with starting_gl():
        from rampfire.tools.studio.window import StudioWindow

        window = StudioWindow(Recipe(effects, sprite, ramp, transition=transition))
    window.run()
