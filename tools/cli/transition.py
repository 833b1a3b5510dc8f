"""`rampfire transition`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from rampfire.components import Color, RampfireError, checks
from rampfire.components.color import checked_color
from rampfire.systems.shaders.stills import FITS, Fit, is_color, still_pixels
from rampfire.systems.transitions import Transition
from rampfire.tools import output
from rampfire.tools.cli import PATH
from rampfire.tools.display import hidden_window

HOLD_SECONDS, MAX_SECONDS = 0.4, 20
PLAIN_SIZE = (640, 360)


@click.command()
@click.argument("name", metavar="NAME|FILE.glsl")
@click.argument("old", metavar="FROM")
@click.argument("new", metavar="TO")
@click.option("-o", "--output", "out", type=PATH, required=True, metavar="OUT.png|OUT.gif", help="One frame, or all.")
@click.option("--easing", default="linear", metavar="NAME")
@click.option("--progress", default=0.5, metavar="0..1", help="Before easing.")
@click.option("--seed", default=0, metavar="N")
@click.option("--seconds", default=1.2, metavar="SECONDS", help="How long it takes in a GIF.")
@click.option("--backward", is_flag=True, help="Run its motion the other way.")
@click.option("--through", metavar="COLOR", help="Go to this color, and then from it.")
@click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="As in origin=0.2,0.8.")
@click.option("--fit", type=click.Choice(FITS), default="contain", help="For images of different sizes.")
@click.option("--background", default="#00000000", metavar="COLOR")
def command(
    name: str, old: str, new: str, out: Path, easing: str, progress: float, seed: int, seconds: float, backward: bool,
    through: str | None, settings: tuple[str, ...], fit: Fit, background: str,
) -> None:  # fmt: skip
    """Draw a transition between two images. It needs no display.

    FROM and TO are images, built-in names or colors. A gray image in NAME's place is a tile wipe's shape.
    """
    checks.fraction("--progress", progress)
    checks.number("--seconds", seconds, 0, MAX_SECONDS)
    checked_color("--background", background)
    output.claim(out)
    options = dict(map(_option, settings))
    chosen = Transition(name, seconds, easing, seed=seed, backward=backward, through=through, options=options)
    images = [image for image in (old, new) if not is_color(image)]
    heights, widths = zip(*[still_pixels(image).shape[:2] for image in images] or [PLAIN_SIZE[::-1]], strict=True)

    hidden_window()
    moments = _film(chosen.seconds) if output.is_gif(out) else [progress]
    frames = _frames(chosen, old, new, (max(widths), max(heights)), fit, background, moments)
    if output.is_gif(out):
        output.save_gif(out, frames, count=len(moments))
    else:
        output.save_png(out, next(frames))


def _film(seconds: float) -> list[float]:
    """Each frame's progress, with a pause at each end."""
    steps, held = max(round(seconds * output.GIF_FPS), 1), round(HOLD_SECONDS * output.GIF_FPS)
    return [min(max(step / steps, 0), 1) for step in range(-held, steps + held)]


def _frames(
    chosen: Transition, old: str, new: str, size: tuple[int, int], fit: Fit, background: Color, moments: list[float]
) -> Iterator[output.Frame]:
    import arcade

    from rampfire.systems.widgets import ImageWidget
    from rampfire.tools.canvas import Canvas

    canvas, widget = Canvas(*size, precise=True), ImageWidget(arcade.LBWH(0, 0, *size), old, fit=fit)
    playback = widget.show(new, chosen)
    for moment in moments:
        playback.seek(moment)
        yield canvas.capture(widget.draw, background)


def _option(setting: str) -> tuple[str, Any]:
    """Numbers where they all read as numbers, and otherwise text: a color, a direction, an easing or a path."""
    name, equals, value = setting.partition("=")
    if not equals:
        raise RampfireError(f"--set takes OPTION=VALUE, not {setting!r}")
    try:
        numbers = [float({"true": "1", "false": "0"}.get(part.lower(), part)) for part in value.split(",")]
    except ValueError:
        return name, value
    parts = [int(number) if number.is_integer() else number for number in numbers]
    return name, tuple(parts) if len(parts) > 1 else parts[0]
