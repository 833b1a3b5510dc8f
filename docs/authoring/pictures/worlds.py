"""Pictures of maps, and of what plays out on them."""

import runpy
import tempfile
from dataclasses import replace
from pathlib import Path

import esper
import numpy as np
import tcod.map
from PIL import Image, ImageDraw

from authoring.lessons import DOCS
from authoring.pictures.sheets import BACKDROP, captioned, enlarged, grid, new_stage, shot
from authoring.stand_ins import colored_frames
from rampfire.components import (
    Autotile,
    Burning,
    Gas,
    GroundFire,
    Light,
    Position,
    Shadow,
    Sheet,
    Sprite,
    Tile,
    TileLayer,
    TileMap,
    cues,
)

FLOOR, WALL = Tile("floor", "flagstone"), Tile("wall", "sandstone", opaque=True, raised=True)
HALL = """
####################
#.........#........#
#.........#.....LL.#
#...#..........LLL.#
#...............L..#
#......#...#.......#
#..........#.......#
#..........#.......#
####################
"""


def tiles_of(plan: str, marks: str) -> np.ndarray:
    """An array from a plan in text, whose first row is on top."""
    return np.array([[marks.index(it) for it in row] for row in plan.split()])


def terrain() -> Image.Image:
    """One array of tiles, plain and with generated terrain."""
    plan = "############ ##...###...# #.~~~....L.# #~~~~~..LLL# #.~~~....L.# #,,...##...# #,,,,.....## ############"
    grounds = (
        (Tile("wall", "sandstone"), {"raised": True}),
        (FLOOR, {"scatter": "pebbles"}),
        (Tile("water"), {"edges": "organic"}),
        (Tile("lava", light="#e85018"), {"edges": "organic"}),
        (Tile("meadow"), {"edges": "organic", "tall_grass": True}),
    )
    palettes = {
        "plain tiles": [tile for tile, _ in grounds],
        "with raised, edges, tall_grass and scatter": [replace(tile, **options) for tile, options in grounds],
    }
    halves = []
    for text, palette in palettes.items():
        with new_stage(y_down=True) as stage:
            esper.create_entity(TileMap(tiles_of(plan, "#.~L,"), palette))
            esper.create_entity(Position(6, 3), Sprite("valkyrie"))
            esper.create_entity(Position(2, 6), Sprite("skeleton"))
            stage.update(1)
            halves.append(captioned(enlarged(shot(stage, (192, 128), "black"), 2), text))
    return grid(halves)


def sight() -> Image.Image:
    """Ground that is visible, explored and unseen, and the minimap of it."""
    import arcade

    from rampfire.systems.widgets import Minimap

    with new_stage(y_down=True) as stage:
        esper.create_entity(level := TileMap(tiles_of(HALL.replace("L", "."), ".#"), [FLOOR, WALL]))
        hero = esper.create_entity(Position(9, 4), Sprite("valkyrie"), Shadow())
        esper.create_entity(Position(2, 2), Sprite("chest", remembered=True))
        for x, y in ((12, 3), (2, 6)):
            esper.create_entity(Position(x, y), Sprite("skeleton", flip_x=True), Shadow())
        for x in (2, 5, 9):
            level.visible[:] = tcod.map.compute_fov(level.tiles == 0, (4, x), radius=4)
            level.explored |= level.visible
            stage.update(1)
        view = enlarged(shot(stage, (256, 144), "black"), 2)
        minimap = shot(Minimap(arcade.LBWH(0, 0, 200, 288), stage, hero), (200, 288), "black")
    return grid([captioned(view, "explored, visible and unseen"), captioned(minimap, "its minimap")])


def light() -> Image.Image:
    """A hall under a torch, a burning orc, lava, a fire and a gas."""
    with new_stage(y_down=True) as stage:
        tiles, lava = tiles_of(HALL, ".#L"), Tile("lava", edges="organic", light="#ff6020")
        esper.create_entity(TileMap(tiles, [FLOOR, WALL, lava], ambient="#485080"))
        torch = Light("#ff9040", tiles=7, intensity=1.8, offset=(0, -1))
        esper.create_entity(Position(3, 0), Sprite("sconce", remembered=True), torch)
        esper.create_entity(Position(8, 2), Sprite("orc"), Shadow(), Burning())
        esper.create_entity(Position(9, 6), Sprite("wisp"), Light("#40e0ff", tiles=7, intensity=1.8))
        fire, gas = GroundFire(np.zeros(tiles.shape)), Gas(np.zeros(tiles.shape), light=0.5)
        esper.create_entity(fire, gas)
        fire.density[5:7, 2:5], gas.density[5:8, 13:16], gas.density[6, 16] = 1, 0.7, 0.5
        stage.update(1.3)
        return enlarged(shot(stage, (320, 144), "black"), 2)


def autotiles() -> Image.Image:
    """Sixteen pieces of road, and a map that is laid with them."""
    road, pieces = colored_frames("road")[0], []
    for mask in range(16):
        pen = ImageDraw.Draw(shape := Image.new("L", (16, 16)))
        arms = ((0, -8), (8, 0), (0, 8), (-8, 0))
        reaches = [(0, 0), *(arm for bit, arm in enumerate(arms) if mask >> bit & 1)]
        for inset, level in ((2, 1), (3, 255)):
            for x, y in reaches:
                box = inset + min(x, 0), inset + min(y, 0), 15 - inset + max(x, 0), 15 - inset + max(y, 0)
                pen.rounded_rectangle(box, 3, level)
        pieces.append(piece := Image.new("RGBA", (16, 16)))
        piece.paste("#40301c", mask=shape.point(lambda level: 255 * bool(level)))
        piece.paste(road, mask=shape.point(lambda level: level * (level > 1)))
    sheet = Image.fromarray(np.hstack(pieces))
    plan = "............ .####...#... .#..#...#... .#..######.. .####.#..#.. ..#...####.# ..#......... ..#.####...."
    with tempfile.TemporaryDirectory() as folder, new_stage(y_down=True) as stage:
        sheet.save(path := Path(folder) / "road.png")
        roads = TileLayer(tiles_of(plan, ".#"), [None, Autotile(Sheet(path, 16), "edge")])
        esper.create_entity(TileMap(np.zeros_like(roads.tiles), ["meadow"], layers=[roads]))
        stage.update(1)
        laid = enlarged(shot(stage, (192, 128)), 2)
    cells = [enlarged(Image.alpha_composite(Image.new("RGBA", it.size, BACKDROP), it), 3) for it in pieces]
    numbered = grid([captioned(cell, str(mask)) for mask, cell in enumerate(cells)], 4, gap=3)
    return grid([numbered, captioned(laid, "an array of 0 and 1")])


def timeline() -> Image.Image:
    """Four moments of a turn that the rules resolved at once."""
    with new_stage() as stage:
        mage = esper.create_entity(Position(0, 0), Sprite("valkyrie"))
        orc = esper.create_entity(Position(4, 0), Sprite("orc", flip_x=True))
        stage.update(0)
        esper.delete_entity(orc)
        stage.timeline.play(cues.Missile(mage, orc), cues.Hit(orc, 12, source=mage), cues.Shatter(orc, "ash"))
        cells = []
        for seconds, text in ((0.17, "the bolt flies"), (0.38, "it hits"), (0.62, "it breaks"), (0.85, "to ashes")):
            stage.update(seconds - stage.clock.now)
            cells.append(captioned(shot(stage, (360, 144), zoom=3, corner=(-12, -10)), f"{seconds} s: {text}"))
        return grid(cells, 2)


def spells() -> Image.Image:
    """Each spell of the spellbook, at its height."""
    book, cells = runpy.run_path(str(DOCS.parent / "examples" / "spellbook.py")), []
    for number, seconds in enumerate((0.5, 0.62, 0.4, 0.55, 0.35, 0.38, 0.95, 0.3, 0.8, 0.45, 0.5, 1.1)):
        with new_stage() as stage:
            spell = book["set_scene"](Sprite("valkyrie"), Sprite("orc"))[number]
            stage.update(1)
            stage.timeline.play(spell)
            book["apply_rules"](spell)
            stage.update(seconds)
            cells.append(captioned(shot(stage, (192, 128), "black", corner=(24, 24)), type(spell).__name__))
    return grid(cells, 4)


def areas() -> Image.Image:
    """Each style of area."""
    styles = {
        "blaze": "fire",
        "wave": "ice",
        "cloud": "poison",
        "sigil": "amethyst",
        "rays": "holy",
        "warning": "warning",
    }
    disc, cells = np.hypot(*np.indices((5, 5)) - 2) < 1.5, []
    for style, ramp in styles.items():
        with new_stage() as stage:
            esper.create_entity(TileMap(np.zeros(disc.shape, int), [FLOOR], ambient="#9098b8"))
            esper.create_entity(Position(2, 2), Sprite("skeleton"))
            stage.update(1)
            stage.timeline.play(cues.Area(disc, (2, 2), ramp=ramp, style=style))
            stage.update(0.11 if style == "wave" else 0.28)
            cells.append(captioned(enlarged(shot(stage, (72, 72), corner=(4, 4)), 2), style))
    return grid(cells)
