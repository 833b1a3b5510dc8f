"""`rampfire ramp extract`, `import` and `pack`."""

import json
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from rampfire.components import RampfireError
from rampfire.systems.assets.image_files import images_in
from rampfire.systems.assets.picture import Pixels
from rampfire.systems.packs import pack_folder
from rampfire.systems.packs.comparison import comparison_picture, comparison_row
from rampfire.systems.packs.summary import summary
from rampfire.systems.ramps import Fit, extract_ramp, read_ramps, save_atlas
from rampfire.systems.ramps.atlas import distinct
from rampfire.systems.ramps.extract import frames_of, through_ramp
from rampfire.tools import output
from rampfire.tools.cli import PATH

command = click.Group(help="Make ramps from recolored sprites and palette files.")
_writes_an_atlas = click.option(
    "-o", "--output", "out", type=PATH, required=True, metavar="RAMPS.png", help="The atlas: a row for each ramp."
)

_VERDICTS = {
    "exact": "exact",
    "approximate": "close, but not exact",
    "outliers": "not a match: some pixels are far off",
    "no_ramp": "not a match: no ramp can turn the gray into this",
}


@command.command()
@click.argument("gray", type=PATH)
@click.argument("colored", type=PATH, nargs=-1, required=True)
@_writes_an_atlas
@click.option("--compare", type=PATH, metavar="PICTURE.png", help="Also draw where each ramp is wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print the fits as JSON.")
def extract(gray: Path, colored: tuple[Path, ...], out: Path, compare: Path | None, as_json: bool) -> None:
    """Find the ramp that turns a gray sprite into each colored one.

    Each is an image, a sheet, or a folder of frames, and all have as many frames.
    """
    if compare and compare.resolve() == out.resolve():
        raise RampfireError(f"{out}: the atlas and the picture need different names")
    for path in filter(None, (out, compare)):
        output.claim(path, (".png",))
    grays, fits, rows = _read(gray), {}, []
    for name, path in zip(distinct(path.resolve().stem for path in colored), colored, strict=True):
        frames = _read(path)
        try:
            fit = fits[name] = extract_ramp(grays, frames)
        except RampfireError as error:
            raise RampfireError(f"{gray} and {path}: {error}") from None
        if compare:
            shown = fit.worst.frame if fit.worst else 0
            rebuilt = through_ramp(grays[shown], fit.ramp)
            rows.append(comparison_row(f"{name}: {_VERDICTS[fit.verdict]}", frames[shown], rebuilt))

    save_atlas(out, {name: fit.ramp for name, fit in fits.items()})
    if compare:
        output.save_png(compare, comparison_picture(rows))
    if as_json:
        print(json.dumps([_record(name, fit) for name, fit in fits.items()], indent=2))
        return
    for name, fit in fits.items():
        print(_in_words(name, fit, has_frames=len(grays) > 1))
    if any(fit.verdict != "exact" for fit in fits.values()):
        print("The best fits were written. `rampfire ramp pack` can often rebuild such variants exactly.")


@command.command("import")
@click.argument("files", type=PATH, nargs=-1, required=True, metavar="FILE...")
@_writes_an_atlas
@click.option("--smooth", is_flag=True, help="Blend between a palette's colors, in place of bands.")
@click.option("--sort", is_flag=True, help="Order a palette's colors from dark to light.")
def import_files(files: tuple[Path, ...], out: Path, smooth: bool, sort: bool) -> None:
    """Gather palettes, gradients, strips and atlases into one atlas.

    It reads .ggr, .gpl, .pal, .txt, .hex and .png.
    """
    output.claim(out, (".png",))
    found = [item for file in files for item in read_ramps(file, smooth=smooth, sort=sort, report=print).items()]
    ramps = dict(zip(distinct(name for name, _ in found), (ramp for _, ramp in found), strict=True))
    save_atlas(out, ramps)
    print(f"{out}: {', '.join(ramps)}")


@command.command()
@click.argument("folder", type=PATH)
@click.option("-o", "--output", "out", type=PATH, required=True, metavar="FOLDER", help="For `stage.load_pack`.")
def pack(folder: Path, out: Path) -> None:
    """Turn each family of recolors into a gray sheet and ramps.

    FOLDER may have any number of sub-folders.
    """
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Packing", total=None)
        manifest = pack_folder(folder, out, lambda done, total: bar.update(task, completed=done, total=total))
    print(summary(manifest), end="")


def _read(path: Path) -> list[Pixels]:
    """A folder's images are frames, in the order of the numbers in their names."""
    return frames_of(images_in(path) if path.is_dir() else path)


def _record(name: str, fit: Fit) -> dict[str, object]:
    return {"name": name, "verdict": fit.verdict} | {key: it for key, it in asdict(fit).items() if key != "ramp"}


def _in_words(name: str, fit: Fit, *, has_frames: bool) -> str:
    lines = [
        f"{name}: {_VERDICTS[fit.verdict]}. Levels seen {fit.levels}, "
        f"mean error {fit.mean_error:.4f}, largest {fit.max_error} of 255."
    ]
    if worst := fit.worst:
        color, ramp_color = bytes(worst.color).hex(), bytes(worst.ramp_color).hex()
        frame = f" of frame {worst.frame}" if has_frames else ""
        lines.append(
            f"  Levels that meet several colors: {fit.conflicting_levels}. Worst at x={worst.x}, y={worst.y}{frame}, "
            f"where gray {worst.level} is #{color} but the ramp has #{ramp_color}."
        )
    if fit.mask_differences:
        lines.append(f"  Pixels that are clear in only one of the images, and left out: {fit.mask_differences}.")
    return "\n".join(lines)
