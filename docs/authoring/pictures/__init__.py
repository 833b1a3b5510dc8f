"""A function for each picture in `docs/images`. They import arcade only when called, once a window is open."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from authoring.lessons import RECIPE_PLAYS
from authoring.pictures import creatures, programs, screens, worlds

_DRAWN = (
    *(creatures.art_kinds, creatures.statuses, creatures.budget, creatures.every_look, creatures.figures),
    *(creatures.clips, creatures.bursts, creatures.ramps, creatures.pack, creatures.misfit),
    *(worlds.terrain, worlds.sight, worlds.light, worlds.autotiles, worlds.timeline, worlds.spells, worlds.areas),
    *(screens.transitions, screens.widgets, screens.studio, programs.glyphs, programs.contact_sheet),
)
PICTURES: dict[str, Callable[[], Image.Image]] = {
    **{draw.__name__.replace("_", "-"): draw for draw in _DRAWN},
    **{f"tutorial-{step}": partial(programs.tutorial, step) for step in range(1, 9)},
    **{name: partial(programs.recipe, name) for name in RECIPE_PLAYS},
}
