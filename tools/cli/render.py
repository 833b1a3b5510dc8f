"""`rampfire render`."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from rampfire.components import RampfireError, Sheet, Sprite, checks
from rampfire.components.color import checked_color
from rampfire.systems.effects.names import make_effect
from rampfire.systems.images import Images
from rampfire.systems.ramps.library import file_and_row
from rampfire.tools import catalog, output
from rampfire.tools.display import hidden_window


def render(
    sprite: Annotated[str, Argument(metavar="SPRITE", help="A built-in name, an image, a .json or a .tsx.")],
    out: Annotated[Path, Option("-o", "--output", metavar="OUT.png|OUT.gif", help="One frame, or the animation.")],
    frame: Annotated[str | None, Option(metavar="INDEX|NAME", help="A frame or an animation of a sheet.")] = None,
    grid: Annotated[str | None, Option(metavar="WxH", help="Cut the image into frames of this size.")] = None,
    margin: Annotated[int, Option(metavar="PIXELS", help="Before the grid's first row and column.")] = 0,
    spacing: Annotated[int, Option(metavar="PIXELS", help="Between the grid's frames.")] = 0,
    color_key: Annotated[str | None, Option(metavar="COLOR", help="A color that stands for clear.")] = None,
    effect: Annotated[list[str] | None, Option(metavar="NAME", help="Repeat it to combine effects.")] = None,
    burst: Annotated[Literal["shatter", "summon"] | None, Option(help="Break the sprite apart, or gather it.")] = None,
    ramp: Annotated[str | None, Option(metavar="NAME|FILE", help="Color the sprite by its luma.")] = None,
    time: Annotated[float, Option(metavar="SECONDS", help="How long the effects have been on.")] = 1,
    progress: Annotated[float, Option(metavar="0..1", help="How far the burst has gone.")] = 0.5,
    scale: Annotated[int, Option(metavar="N", help="Pixels for each of the sprite's.")] = 1,
    pad: Annotated[int, Option(metavar="PIXELS", help="Room on each side, before scaling.")] = 16,
    background: Annotated[str, Option(metavar="COLOR", help="A CSS name or #rrggbb.")] = "#00000000",
    seed: Annotated[int, Option(metavar="N")] = 0,
    load: Annotated[list[Path] | None, Option(metavar="EFFECTS.py", help="Run this file for its effects.")] = None,
) -> None:
    """Draw one sprite with effects or a burst. It needs no display."""
    files = load or []
    checks.not_negative("--time", time)
    checks.fraction("--progress", progress)
    checks.whole("--scale", scale, 1)
    checks.whole("--pad", pad, 0)
    checked_color("--background", background)
    image = _image(sprite, grid, margin, spacing, color_key)
    output.check_output(out, [*Images().frames(image).files, file_and_row(ramp or "")[0], *files])

    # The window comes before the user's files, which may import arcade.
    hidden_window()
    from rampfire.tools.portrait import Portrait

    kinds = catalog.find_effects(files)
    with catalog.blaming(files):
        effects = [make_effect(name, kinds) for name in effect or []]
        body = Sprite(image, ramp=ramp, frame=int(frame) if frame and re.fullmatch("[0-9]{1,9}", frame) else frame)
        portrait = Portrait(body, effects, scale=scale, pad=pad, background=background, seed=seed)
        if output.is_gif(out):
            output.save_gif(out, portrait.animation(time, burst), portrait.fps)
        else:
            output.save_png(out, portrait.still(time, burst, progress))


def _image(sprite: str, grid: str | None, margin: int, spacing: int, color_key: str | None) -> str | Sheet:
    if grid is None:
        if margin or spacing:
            raise RampfireError("--margin and --spacing need --grid")
        return sprite if color_key is None else Sheet(sprite, color_key=color_key)
    if not (size := re.fullmatch("([0-9]{1,9})(?:[xX]([0-9]{1,9}))?", grid)):
        raise RampfireError(f"--grid must be a size such as 16 or 16x24, not {grid!r}")
    return Sheet(sprite, (int(size[1]), int(size[2] or size[1])), margin=margin, spacing=spacing, color_key=color_key)
