"""`rampfire render`."""

import re
from contextlib import closing
from pathlib import Path
from typing import Literal

import click
from click.core import ParameterSource

from rampfire.components import RampfireError, Sheet, Sprite, checks
from rampfire.components.color import checked_color
from rampfire.components.names import effects_by_name, make_effect
from rampfire.systems.assets import Images
from rampfire.systems.assets.sheets.tiled import kind_of_json
from rampfire.systems.tilemap import load_map
from rampfire.tools import catalog, output
from rampfire.tools.cli import PATH
from rampfire.tools.cli.settings import read_settings
from rampfire.tools.cue_room.fields import make_cue
from rampfire.tools.cue_room.room import Room
from rampfire.tools.display import hidden_window

_MAP_OPTIONS = ("sprite", "out", "time", "scale", "pad", "background", "seed")
_NOT_FOR_CUES = ("burst", "progress", "pad")


@click.command()
@click.argument("sprite", metavar="SPRITE|MAP")
@click.option("-o", "--output", "out", type=PATH, required=True, metavar="OUT.png|OUT.gif", help="One frame, or all.")
@click.option("--frame", metavar="INDEX|NAME", help="A frame or an animation of a sheet.")
@click.option("--grid", metavar="WxH", help="Cut the image into frames of this size.")
@click.option("--margin", default=0, metavar="PIXELS", help="Before the grid's first row and column.")
@click.option("--spacing", default=0, metavar="PIXELS", help="Between the grid's frames.")
@click.option("--color-key", metavar="COLOR", help="A color that stands for clear.")
@click.option("--effect", "effect_names", multiple=True, metavar="NAME", help="Repeat it to combine effects.")
@click.option("--cue", "cue_name", metavar="NAME", help="Play it in a room, where everyone looks like SPRITE.")
@click.option("--set", "settings", multiple=True, metavar="FIELD=VALUE", help="A field of the cue, as in at=7,4.")
@click.option("--burst", type=click.Choice(["shatter", "summon"]), help="Break the sprite apart, or gather it.")
@click.option("--ramp", metavar="NAME|FILE", help="Color the sprite by its luma.")
@click.option("--time", default=1.0, metavar="SECONDS", help="How long the effects have been on.")
@click.option("--progress", default=0.5, metavar="0..1", help="How far the burst has gone.")
@click.option("--scale", default=1, metavar="N", help="Pixels for each of the sprite's.")
@click.option("--pad", default=16, metavar="PIXELS", help="Room on each side, before scaling.")
@click.option("--background", default="#00000000", metavar="COLOR", help="A CSS name or #rrggbb.")
@click.option("--seed", default=0, metavar="N")
@click.option("--load", "files", type=PATH, multiple=True, metavar="EFFECTS.py", help="Run it for effects and cues.")
def command(
    sprite: str, out: Path, frame: str | None, grid: str | None, margin: int, spacing: int, color_key: str | None,
    effect_names: tuple[str, ...], burst: Literal["shatter", "summon"] | None, ramp: str | None, time: float,
    progress: float, scale: int, pad: int, background: str, seed: int, files: tuple[Path, ...], cue_name: str | None,
    settings: tuple[str, ...],
) -> None:  # fmt: skip
    """Draw one sprite with effects or a burst, a cue, or a Tiled map. It needs no display.

    SPRITE is a built-in name, an image, an .aseprite file, a .json or .xml atlas, a tileset or a folder of frames.

    With --cue, a PNG is a contact sheet of twelve moments, or the one moment --time seconds after the cue starts.

    MAP is a .tmx, .tmj or .json map. It takes --scale, --seed, --time and --pad, the last two being 0 by default, and
    --background, which is by default its own.
    """
    checks.not_negative("--time", time)
    checks.fraction("--progress", progress)
    checks.whole("--scale", scale, 1)
    checks.whole("--pad", pad, 0)
    checked_color("--background", background)
    output.claim(out)
    suffix = Path(sprite).suffix.lower()
    if suffix in (".tmx", ".tmj") or (suffix == ".json" and kind_of_json(Path(sprite)) == "map"):
        _render_map(Path(sprite), out, time, scale, pad, background, seed)
        return
    if settings and cue_name is None:
        raise RampfireError("--set needs --cue")
    if cue_name is not None and (unused := [it for it in _NOT_FOR_CUES if it in _given()]):
        raise RampfireError(f"--{unused[0]} cannot be used with --cue")
    values = read_settings(settings)
    image = _image(sprite, grid, margin, spacing, color_key)
    Images().frames(image)  # so that a bad file is named before GL starts

    # The window comes before the user's files, which may import arcade.
    hidden_window()
    from rampfire.tools.cue_room.film import CueFilm
    from rampfire.tools.portrait import Portrait

    own = catalog.names_in(files).values()
    kinds = effects_by_name(own)
    with catalog.blaming(files):
        effects = [make_effect(name, kinds) for name in effect_names]
        body = Sprite(image, ramp=ramp, frame=int(frame) if frame and re.fullmatch("[0-9]{1,9}", frame) else frame)
        if cue_name is not None:
            cue = make_cue(catalog.cue_named(cue_name, catalog.cues_by_name(own)), Room(), values, kinds)
            behind = background if "background" in _given() else "black"
            with closing(CueFilm(cue, body, effects, seed)) as film:
                if output.is_gif(out):
                    output.save_gif(out, film.animation(scale, behind), count=film.frame_count)
                else:
                    is_one = "time" in _given()
                    output.save_png(
                        out, film.frame(time, scale, behind) if is_one else film.contact_sheet(scale, behind)
                    )
            return
        portrait = Portrait(body, effects, scale=scale, pad=pad, background=background, seed=seed)
        if output.is_gif(out):
            output.save_gif(out, portrait.animation(time, burst), portrait.fps, portrait.frame_count(burst))
        else:
            output.save_png(out, portrait.still(time, burst, progress))


def _given() -> set[str]:
    """The parameters that the user gave."""
    context = click.get_current_context()
    return {name for name in context.params if context.get_parameter_source(name) != ParameterSource.DEFAULT}


def _render_map(path: Path, out: Path, time: float, scale: int, pad: int, background: str, seed: int) -> None:
    context, given = click.get_current_context(), _given()
    if unused := [it.opts[-1] for it in context.command.params if it.name in given.difference(_MAP_OPTIONS)]:
        raise RampfireError(f"{unused[0]} is for sprites, and {path} is a map")
    level = load_map(path)
    hidden_window()
    from rampfire.tools.map_preview import MapPreview

    behind = background if "background" in given else level.background or background
    preview = MapPreview(level, scale=scale, pad=pad if "pad" in given else 0, background=behind, seed=seed)
    start = time if "time" in given else 0
    if output.is_gif(out):
        count = preview.frame_count()
        output.save_gif(out, preview.animation(start, count), count=count)
    else:
        output.save_png(out, preview.still(start))


def _image(sprite: str, grid: str | None, margin: int, spacing: int, color_key: str | None) -> str | Sheet:
    if (grid or color_key) and sprite in Images().names():
        raise RampfireError(f"{sprite} is built in, and --grid and --color-key are for files")
    if grid is None:
        if margin or spacing:
            raise RampfireError("--margin and --spacing need --grid")
        return sprite if color_key is None else Sheet(sprite, color_key=color_key)
    if not (size := re.fullmatch("([0-9]{1,9})(?:[xX]([0-9]{1,9}))?", grid)):
        raise RampfireError(f"--grid must be a size such as 16 or 16x24, not {grid!r}")
    return Sheet(sprite, (int(size[1]), int(size[2] or size[1])), margin=margin, spacing=spacing, color_key=color_key)
