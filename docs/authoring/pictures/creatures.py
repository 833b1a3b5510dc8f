"""Pictures of figures: their effects, their clips and their colors."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import esper
import numpy as np
from PIL import Image

from authoring.pictures.sheets import BACKDROP, captioned, enlarged, grid, new_stage, portrait, shot
from authoring.stand_ins import colored_frames
from rampfire.components import Effect, Font, Position, Ramp, Sprite, looks
from rampfire.components.names import effects_by_name
from rampfire.systems.assets import Images
from rampfire.systems.packs import pack_folder
from rampfire.systems.packs.comparison import comparison_picture, comparison_row
from rampfire.systems.ramps import Ramps, extract_ramp, through_ramp

WIZARD = ("...hh...", "..hhhh..", ".hhhhhh.", "..effe..", ".rwwwwr.", "frrwwrrf", "..rrrr..", "..b..b..")
WIZARD_COLORS = {"h": "#7858c8", "f": "#f0b890", "e": "#201830", "r": "#5c44a8", "w": "#e8e8f0", "b": "#8c5c38"}
ROBOT = ":resources:images/animated_characters/robot/robot_idle.png"
MONO = ":system:fonts/ttf/Liberation/Liberation_Mono_Bold.ttf"


@dataclass
class Wearing(Effect):
    """An effect of just one look."""

    look: looks.Look

    def describe(self) -> list[looks.Look]:
        return [self.look]


def art_kinds() -> Image.Image:
    """Three effects on five kinds of art, small enough to stand beside the README's GIF."""
    rows, cells = ("burning", "frozen", "aura"), []
    with _kinds_of_art() as kinds:
        for effect in rows:
            for (name, (image, options)), zoom in zip(kinds.items(), (5, 3, 2, 0.5, 1), strict=True):
                size = (136 if name == "32 px" else 70, 79)
                cell = portrait(Sprite(image, **options), [effects_by_name()[effect]()], size, zoom, 8)
                cells.append(captioned(cell, name) if effect == rows[-1] else cell)
    return grid(cells, len(kinds), gap=2)


def figures() -> Image.Image:
    """Six other effects on the same five figures."""
    effects, cells = ("stunned", "cursed", "shocked", "rooted", "shielded", "blessed"), []
    with _kinds_of_art() as kinds:
        for (name, (image, options)), zoom in zip(kinds.items(), (7, 4, 2, 0.7, 1.5), strict=True):
            for effect in effects:
                cell = portrait(Sprite(image, **options), [effects_by_name()[effect]()], (136, 120), zoom, 16)
                cells.append(captioned(cell, effect.title()) if name == "glyph" else cell)
    return grid(cells, len(effects), gap=2)


@contextmanager
def _kinds_of_art() -> Iterator[dict[str, tuple[object, dict[str, str]]]]:
    """The image of each kind of art, and the other arguments of its sprite."""
    import arcade

    wizard = Image.new("RGBA", (8, 8))
    for (y, x), letter in np.ndenumerate([list(row) for row in WIZARD]):
        wizard.paste(WIZARD_COLORS.get(letter, "#00000000"), (x, y, x + 1, y + 1))
    with tempfile.TemporaryDirectory() as folder:
        wizard.save(tiny := Path(folder) / "wizard.png")
        colored_frames("sun_wolf_idle", "boss")[0].save(wolf := Path(folder) / "wolf.png")
        glyph = Font(arcade.resources.resolve(MONO), size=64), {"frame": "g", "color": "#a0e878"}
        yield {"8 px": (tiny, {}), "16 px": ("orc", {}), "32 px": (wolf, {}), "smooth": (ROBOT, {}), "glyph": glyph}


def statuses() -> Image.Image:
    """Every built-in status, on two creatures."""
    cells = []
    for name, kind in sorted(effects_by_name().items()):
        if kind.clutter:
            pair = [portrait(Sprite(it), [kind()], (32, 36), 1, 6) for it in ("orc", "valkyrie")]
            cells.append(captioned(enlarged(grid(pair, gap=0), 2), name.title()))
    return grid(cells, 6)


def budget() -> Image.Image:
    """One orc under more and more statuses, and under all of them with no budget."""
    worn, cells = ("poisoned", "burning", "cursed", "shielded", "stunned"), []
    for count, limit in ((1, 1), (2, 1), (3, 1), (5, 1), (5, math.inf)):
        with new_stage(budget=limit) as stage:
            esper.create_entity(Position(0, 0), Sprite("orc"), *(effects_by_name()[it]() for it in worn[:count]))
            stage.update(1.3)
            text = "5, with no budget" if limit > 1 else f"{count} status{'es' * (count > 1)}"
            cells.append(captioned(shot(stage, (144, 144), zoom=4, corner=(-10, -6)), text))
    return grid(cells)


def every_look() -> Image.Image:
    """Each look that shows in a still picture of one figure."""
    shown = (
        *(looks.Recolor("gold"), looks.Tint("#4080ff"), looks.Flash(amount=0.8), looks.Fade(0.4), looks.Dissolve(0.4)),
        *(looks.Posture(lean=0.25), looks.Motion(offset=(0, 0.3), tilt=20), looks.Outline("gold")),
        *(looks.Glow("#40e0c0"), looks.Afterimage("#80c0ff"), looks.Flames(), looks.Arcs(), looks.Vines()),
        looks.Overlay("shell", color="#68d0ff", size=(1.5, 1.5)),
        looks.Emitter(image="sparkle", color="gold", size_px=(5, 3), area=(1.5, 1)),
        looks.Decal("runes", color="#c050ff", size=(1.7, 0.7)),
        looks.Silhouette(size=(1.3, 0.5), offset=(0.1, -0.5), opacity=0.8),
        *(looks.Icon("icon_heart", color="#ff70b0"), looks.Bar(0.6)),
    )
    worn = {"no look": [], **{type(it).__name__: [Wearing(it)] for it in shown}}
    cells = [captioned(portrait(Sprite("valkyrie"), it, (108, 102), 3, 18), name) for name, it in worn.items()]
    return grid(cells, 7)


def clips() -> Image.Image:
    """The frames of three clips."""
    rows = []
    for clip in ("idle", "walk", "attack"):
        frames = colored_frames(f"sun_wolf_{clip}", "boss")[:4]
        cells = [enlarged(Image.alpha_composite(Image.new("RGBA", it.size, BACKDROP), it), 2) for it in frames]
        rows.append(captioned(grid(cells, gap=2), clip))
    return grid(rows, 1, gap=2)


def bursts() -> Image.Image:
    """Each style of burst, at two moments."""
    styles, cells = ("burst", "blow", "crumble", "ash", "ice", "fade"), []
    for progress in (0.2, 0.6):
        for style in styles:
            with new_stage() as stage:
                orc = esper.create_entity(Position(0, 0), Sprite("orc"))
                stage.update(0)
                stage.shatter(orc, style=style).progress = progress
                cell = shot(stage, (120, 120), zoom=3, corner=(-12, -10))
                cells.append(captioned(cell, style) if progress > 0.3 else cell)
    return grid(cells, len(styles))


def ramps() -> Image.Image:
    """One gray slime through each built-in ramp."""
    library, slime, cells = Ramps(), Images().get("slime").frames[0], []
    for name in library.names():
        cell, ramp = Image.new("RGBA", (72, 46), BACKDROP), library.get(name)
        cell.alpha_composite(enlarged(Image.fromarray(through_ramp(slime, ramp)), 2), (20, 2))
        cell.alpha_composite(Image.fromarray(ramp.table[np.newaxis, 8::16]).resize((64, 6), 0), (4, 37))
        cells.append(captioned(cell, name))
    return grid(cells, 10)


def pack() -> Image.Image:
    """Three recolors, and what `rampfire ramp pack` makes of them."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "orc").mkdir()
        for name in ("orc", "draugr", "valkyrie"):
            Image.fromarray(through_ramp(Images().get("orc").frames[0], Ramps().get(name))).save(folder / f"{name}.png")
        (family,) = pack_folder(folder, out := Path(scratch) / "pack").families
        return Image.open(out / family.comparison).convert("RGB")


def misfit() -> Image.Image:
    """A gray in which skin and cloth share levels, so that no ramp can color it."""
    colored = through_ramp(Images().get("valkyrie").frames[0], Ramps().get("valkyrie"))
    gray = through_ramp(colored, Ramp.from_stops([(level,) * 3 for level in range(0, 256, 51)], banded=True))
    fit = extract_ramp(gray, colored)
    row = comparison_row(f"{fit.verdict}: mean error {fit.mean_error:.1f}", colored, through_ramp(gray, fit.ramp))
    return Image.fromarray(comparison_picture([row]))
