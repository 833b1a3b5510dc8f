"""Regenerates the pictures in this folder: uv run docs/make_pictures.py"""

import copy
import itertools
import runpy
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import esper
import numpy as np
from PIL import Image, ImageDraw

from rampfire.components import Aura, Burning, Frozen, Position, Ramp, Sprite, Tile, TileMap
from rampfire.components.names import effects_by_name
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import BOSS
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.systems.assets import Images
from rampfire.systems.packs import pack_folder
from rampfire.systems.packs.comparison import comparison_picture, comparison_row
from rampfire.systems.ramps import Ramps, extract_ramp
from rampfire.systems.ramps.extract import through_ramp
from rampfire.systems.shaders.source import DIRECTIONS
from rampfire.systems.transitions import Transition, kind_names
from rampfire.tools.display import hidden_window
from rampfire.tools.output import GIF_FPS, save_gif, save_png

HERE = Path(__file__).parent
SEED = 10


def boss_fight() -> None:
    """Close up: the wolf's breath, and then his death."""
    from rampfire.tools.recording import Recording

    game, bot, starts = new_game(SEED), Bot(), {}
    while not game.has_met_boss or any(it.key == BOSS for it in game.creatures):
        assert game.outcome == "playing"
        if any(it.threat and (it.threat.key, it.threat.rounds) == ("breath", 1) for it in game.foes_in_sight()):
            starts.setdefault("breath", copy.deepcopy(game))
        starts["death"] = copy.deepcopy(game) if game.has_met_boss else None
        take_turn(game, bot.choose(game))
    frames = []
    for name, turns, count in (("breath", 2, 50), ("death", 1, 68)):
        film = Recording(starts[name], (852, 480)).film(starts[name].turns + turns)
        frames += [it[124:384, 250:636] for it in itertools.islice(film, GIF_FPS - 2, GIF_FPS - 2 + count)]
    save_gif(HERE / "game.gif", frames)


def effects() -> None:
    from rampfire.tools.portrait import Portrait

    columns = [
        ("orc", [Burning()], None),
        ("skeleton", [Burning(ramp="frostfire")], None),
        ("goblin", [Burning(ramp="hellfire")], None),
        ("wolf", [Frozen()], None),
        ("draugr", [Aura()], None),
        ("valkyrie", [], "shatter"),
    ]
    stills = [
        Portrait(Sprite(name), worn, scale=4, pad=8, background="#1e1e30", seed=1).still(1, burst, 0.16)
        for name, worn, burst in columns
    ]
    save_png(HERE / "effects.png", np.hstack(stills))


def statuses() -> None:
    from rampfire.systems.stage import Stage
    from rampfire.tools.canvas import Canvas

    esper.clear_database()
    kinds = {
        name: kind for name, kind in sorted(effects_by_name().items()) if name not in ("light", "recolored", "shadow")
    }
    columns, zoom, stage = 5, 2, Stage(tile_size=16)
    width, height = 6 * columns, 3 * -(-len(kinds) // columns)
    esper.create_entity(TileMap(np.indices((height, width))[1] % 6 // 4, ["floor", Tile("floor", ramp="bone")]))
    for number, kind in enumerate(kinds.values()):
        for place, creature in enumerate(("orc", "skeleton", "wolf")):
            x, y = number % columns * 6 + 2 * place + 0.5, height - 2 - number // columns * 3
            esper.create_entity(Position(x, y), Sprite(creature), kind())
    stage.update(1.3)
    sheet = Image.fromarray(Canvas(width * 16 * zoom, height * 16 * zoom, zoom=zoom).capture(stage.draw, "black"))
    for number, name in enumerate(kinds):
        corner = (number % columns * 96 * zoom + 6, (number // columns * 48 + 40) * zoom)
        ImageDraw.Draw(sheet).text(corner, name, "#e6e2d4")
    save_png(HERE / "statuses.png", np.asarray(sheet))


def figures() -> None:
    """Six statuses on figures of five sizes, each magnified to about the same height."""
    import arcade

    from rampfire.systems.stage import Stage
    from rampfire.tools.canvas import Canvas

    robot = arcade.resources.resolve(":resources:images/animated_characters/robot/robot_idle.png")
    rows = [(_wizard(8), 8), ("orc", 4), (_wizard(32), 2), (_wizard(64), 1), (robot, 1)]
    names = ("burning", "chilled", "poisoned", "shocked", "rooted", "blessed")
    width, stage, strips = 128, Stage(tile_size=1), []
    for number, (image, zoom) in enumerate(rows):
        stage.settle()
        esper.clear_database()
        if isinstance(image, Image.Image):
            stage.images.add(f"figure {number}", image)
        source = f"figure {number}" if isinstance(image, Image.Image) else image
        for column, name in enumerate(names):
            place = Position((column + 0.5) * width / zoom - 0.5, 24 // zoom)
            esper.create_entity(place, Sprite(source, anchor="feet", seed=3), effects_by_name()[name]())
        stage.update(1)
        canvas = Canvas(len(names) * width, 176 if image is robot else 128, zoom=zoom)
        strips.append(canvas.capture(stage.draw, "#34324a"))
    save_png(HERE / "figures.png", np.vstack(strips))


def _wizard(side: int) -> Image.Image:
    """The same figure as pixel art of any size. It has an outline and shading where there is room."""
    pen = ImageDraw.Draw(image := Image.new("RGBA", (side, side)))
    if side <= 8:
        colors = {"h": "#7858c8", "f": "#f0b890", "e": "#201830", "r": "#5c44a8", "w": "#e8e8f0", "b": "#8c5c38"}
        rows = ("...hh...", "..hhhh..", ".hhhhhh.", "..effe..", ".rwwwwr.", "frrwwrrf", "..rrrr..", "..b..b..")
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                pen.point((x, y), colors.get(letter, "#00000000"))
        return image
    shapes = (
        ("#8c5c38", (10, 27, 14, 27, 14, 31, 8, 31)),
        ("#8c5c38", (18, 27, 22, 27, 24, 31, 18, 31)),
        ("#f0b890", (3, 21, 7, 21, 7, 25, 3, 25)),
        ("#f0b890", (25, 21, 29, 21, 29, 25, 25, 25)),
        ("#7858c8", (11, 15, 21, 15, 28, 20, 25, 23, 22, 21, 24, 28, 8, 28, 10, 21, 7, 23, 4, 20)),
        ("#5c44a8", (18, 18, 22, 21, 24, 28, 17, 28)),
        ("#f0b890", (11, 9, 21, 9, 21, 16, 11, 16)),
        ("#e8e8f0", (11, 15, 16, 14, 21, 15, 19, 20, 16, 23, 13, 20)),
        ("#7858c8", (18, 0, 21, 7, 26, 9, 6, 9, 11, 7, 14, 2)),
    )
    for color, corners in shapes:
        pen.polygon([it * side // 32 for it in corners], color, "#201830")
    for x in (14, 18):
        pen.rectangle([it * side // 32 for it in (x, 11, x, 12)], "#201830")
    return image


def maps() -> None:
    """One array of tiles, plain and with generated terrain."""
    from rampfire.systems.stage import Stage
    from rampfire.tools.canvas import Canvas

    rows = (
        "############",
        "##...###...#",
        "#.~~~....L.#",
        "#~~~~~..LLL#",
        "#.~~~....L.#",
        "#,,...##...#",
        "#,,,,.....##",
    )
    tiles = np.array([["#.~L,".index(it) for it in row] for row in (*rows, rows[0])])
    grounds = (
        (Tile("wall", "sandstone"), {"raised": True}),
        (Tile("floor", "flagstone"), {"scatter": "pebbles"}),
        (Tile("water"), {"edges": "organic"}),
        (Tile("lava", light="#e85018"), {"edges": "organic"}),
        (Tile("meadow"), {"edges": "organic", "tall_grass": True}),
    )
    stage, halves = Stage(tile_size=16, y_down=True), []
    for palette in ([tile for tile, _ in grounds], [replace(tile, **options) for tile, options in grounds]):
        esper.clear_database()
        esper.create_entity(TileMap(tiles, palette))
        esper.create_entity(Position(6, 3), Sprite("valkyrie"))
        esper.create_entity(Position(2, 6), Sprite("skeleton"))
        stage.update(1)
        halves.append(Canvas(384, 256, zoom=2).capture(stage.draw, "black"))
    save_png(HERE / "maps.png", np.hstack([halves[0], np.zeros((256, 8, 4), np.uint8), halves[1]]))


def spells() -> None:
    """Each spell of the spellbook, at its height."""
    from rampfire.systems.stage import Stage
    from rampfire.tools.canvas import Canvas

    book, stills = runpy.run_path(str(HERE.parent / "examples" / "spellbook.py")), []
    for number, seconds in enumerate((0.5, 0.62, 0.4, 0.55, 0.35, 0.38, 0.95, 0.3, 0.8, 0.45, 0.5, 1.1)):
        stage, spell = Stage(tile_size=16), book["set_scene"](Sprite("valkyrie"), Sprite("orc"))[number]
        stage.update(1)
        stage.timeline.play(spell)
        book["apply_rules"](spell)
        stage.update(seconds)
        stills.append(Canvas(240, 176).capture(stage.draw, "black")[16:-16, 16:-16])
        stage.close()
    sheet = np.vstack([np.hstack(stills[it : it + 4]) for it in range(0, 12, 4)])
    Image.fromarray(sheet).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(
        HERE / "spells.png", optimize=True
    )


def ramps() -> None:
    """One gray slime through each built-in ramp."""
    library, slime = (
        Ramps(),
        Image.fromarray(Images().get("slime").frames[0]).resize((48, 48), Image.Resampling.NEAREST),
    )
    names = library.names()
    sheet = Image.new("RGBA", (4 * 200, -(-len(names) // 4) * 56), "#1e1e30")
    for number, name in enumerate(names):
        left, top, ramp = number % 4 * 200 + 4, number // 4 * 56 + 4, library.get(name)
        sheet.alpha_composite(Image.fromarray(through_ramp(np.asarray(slime), ramp)), (left, top))
        sheet.paste(Image.fromarray(ramp.table[np.newaxis]).resize((128, 16)), (left + 56, top + 26))
        ImageDraw.Draw(sheet).text((left + 56, top + 10), name, "#e6e2d4")
    save_png(HERE / "ramps.png", np.asarray(sheet))


def packing() -> None:
    """Three recolors, and what `rampfire ramp pack` makes of them."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "orc").mkdir()
        for name in ("orc", "draugr", "valkyrie"):
            save_png(folder / f"{name}.png", through_ramp(Images().get("orc").frames[0], Ramps().get(name)))
        (family,) = pack_folder(folder, out := Path(scratch) / "pack").families
        shutil.copy(out / family.comparison, HERE / "pack.png")


def misfit() -> None:
    """A gray in which skin and cloth share levels, so that no ramp can color it."""
    colored = through_ramp(Images().get("valkyrie").frames[0], Ramps().get("valkyrie"))
    gray = through_ramp(colored, Ramp.from_stops([(level,) * 3 for level in range(0, 256, 51)], banded=True))
    fit = extract_ramp(gray, colored)
    row = comparison_row(f"{fit.verdict}: mean error {fit.mean_error:.1f}", colored, through_ramp(gray, fit.ramp))
    save_png(HERE / "misfit.png", comparison_picture([row]))


def transitions() -> None:
    """Each kind, part of the way from the sample game to a dusk."""
    import arcade

    from rampfire.systems.widgets import ImageWidget
    from rampfire.tools.canvas import Canvas

    width, height = size = (192, 108)
    y, x = np.indices((height, width))
    dusk = Ramps().get("sunset").table[np.where(y > 78 + 9 * np.sin(x / 19), 24, 100 + 1.7 * y).astype(int)]
    dusk[(np.hypot(x - 124, y - 48) < 17)] = (255, 244, 192, 255)
    fight = Image.open(HERE / "game.gif").convert("RGB")
    canvas, names = Canvas(*size), [name for name in kind_names() if name.rpartition("_")[2] not in DIRECTIONS]
    sheet = Image.new("RGB", (4 * (width + 8), -(-len(names) // 4) * (height + 22)), "#1e1e30")
    for number, name in enumerate(names):
        # Sizes in pixels shrink with the picture.
        sizes = {key: value / 5 for key, value in Transition(name).options.items() if key.endswith("_px")}
        widget = ImageWidget(arcade.LBWH(0, 0, *size), fight, fit="cover")
        widget.show(Image.fromarray(dusk), Transition(name, **sizes)).seek(0.42)
        left, top = number % 4 * (width + 8) + 4, number // 4 * (height + 22) + 4
        sheet.paste(Image.fromarray(canvas.capture(widget.draw, "black")), (left, top))
        ImageDraw.Draw(sheet).text((left, top + height + 2), name, "#e6e2d4")
    sheet.save(HERE / "transitions.jpg", quality=88)


def studio() -> None:
    from rampfire.game.ui.display import Display
    from rampfire.tools.canvas import Canvas
    from rampfire.tools.studio.recipe import Recipe
    from rampfire.tools.studio.view import StudioView

    canvas = Canvas(640, 360)
    recipe = Recipe(HERE.parent / "examples" / "hexed.py", effects=["burning"])
    view = StudioView(Display((640, 360), target=canvas.framebuffer), recipe)
    view.session.update(1)
    save_png(HERE / "studio.png", canvas.capture(view.draw, "black").repeat(2, 0).repeat(2, 1))
    view.session.close()


if __name__ == "__main__":
    hidden_window()
    boss_fight()
    effects()
    statuses()
    figures()
    maps()
    spells()
    ramps()
    transitions()
    packing()
    misfit()
    studio()
