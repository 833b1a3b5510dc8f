"""A game in the style of tcod's tutorial, with Brogue's look. The arrows move, and Space shatters the burning orc.

`Demo.light_up` holds the look. The rest is the tutorial's: arrays indexed [x, y], and tcod's field of view.
"""

from dataclasses import replace

import arcade
import esper
import numpy as np
import tcod.constants
import tcod.map

from rampfire.components import Burning, FogStyle, Font, Light, Position, Sprite, TileMap
from rampfire.systems.assets import cell_size
from rampfire.systems.stage import Stage

PLAN = """
##############################################
#......######,,,,....##*#######...~~~~~~######
#......####,,,,,...........####.~~~~~~~~~~.###
#..........,,,...#...........#...~~~~~~~~,,,##
#......###,,,,................#....,~~~,,,,,##
###.######*,,....................,,,,.....,.##
###.#######...................##########.#####
###.####.....................~~#########.#####
##....#.###...............~~~~~~#######......#
##......###,,..#........~~~~~~~~~######..#...#
##....#####,,,,,......,~~~~~~~~~~~...........#
##....######,,,,,,,&,,,,~~~~~~~########......#
##############################################
"""
GRAPHIC_DT = np.dtype([("ch", np.int32), ("fg", "3B"), ("bg", "3B")])
GRAPHICS = {
    ".": (ord("·"), (185, 180, 175), (64, 60, 68)),
    "#": (ord("#"), (52, 44, 50), (185, 165, 150)),
    "*": (ord("☼"), (255, 245, 190), (190, 120, 70)),
    ",": (ord('"'), (110, 220, 100), (44, 70, 52)),
    "&": (ord("♣"), (170, 255, 230), (44, 90, 80)),
    "~": (ord("~"), (140, 200, 255), (36, 90, 190)),
}
GLOWS = {"*": Light("#ff9848", tiles=10, intensity=2, flicker=0.3), "&": Light("#40ffc8", tiles=6, intensity=1.5)}
MOVES = {arcade.key.LEFT: (-1, 0), arcade.key.RIGHT: (1, 0), arcade.key.UP: (0, -1), arcade.key.DOWN: (0, 1)}
FONT = Font(arcade.resources.resolve(":system:fonts/ttf/Liberation/Liberation_Mono_Bold.ttf"), size=44)


class GameMap:
    """The cave, and what the player has seen of it."""

    def __init__(self) -> None:
        self.marks = np.array([list(row) for row in PLAN.split()]).T
        self.tiles = np.array([[GRAPHICS[mark] for mark in column] for column in self.marks], GRAPHIC_DT)
        self.tiles["bg"] = self.tiles["bg"] * np.random.default_rng(0).uniform(0.8, 1.1, (*self.marks.shape, 1))
        self.graphics, self.is_open = self.tiles.copy(), ~np.isin(self.marks, ["#", "*"])
        self.visible, self.explored = np.zeros((2, *self.marks.shape), bool)

    def look_from(self, x: int, y: int) -> None:
        """Update the field of view, in place."""
        self.visible[:] = tcod.map.compute_fov(self.is_open, (x, y), radius=13, algorithm=tcod.constants.FOV_DIAMOND)
        self.explored |= self.visible


class Demo(arcade.Window):
    """The game's window."""

    def __init__(self) -> None:
        self.map, self.player = GameMap(), Position(20, 6)
        super().__init__(*np.multiply(self.map.marks.shape, cell_size(FONT)).tolist(), "Glyphs", antialiasing=False)
        # The way that the player came.
        for x, y in ((41, 9), (40, 6), (40, 4), (34, 4), (27, 4), (3, 3), (3, 10), (8, 8), (13, 8), (20, 6)):
            self.map.look_from(x, y)
        self.light_up(self.map)

    def light_up(self, cave: GameMap) -> None:
        """All that rampfire needs to know. It reads the game's own arrays from now on."""
        self.stage = Stage(tile_size=cell_size(FONT))
        level = TileMap.from_console(cave.graphics.T, FONT, cave.visible.T, cave.explored.T, transparent=cave.is_open.T)
        level.ambient, level.fog = "#5c5c78", FogStyle(remembered="#485490")
        esper.create_entity(level)
        for x, y in np.argwhere(np.isin(cave.marks, list(GLOWS))):
            esper.create_entity(Position(x, y), replace(GLOWS[cave.marks[x, y]]))
        esper.create_entity(self.player, Sprite(FONT, frame="@"), Light("#ffe0b0", tiles=7, intensity=1.1))
        self.orc = esper.create_entity(Position(26, 5), Sprite(FONT, frame="o", color="#a0f070"), Burning())

    def on_update(self, delta_time: float) -> None:
        """As in the tutorial, the cells are written anew each frame, and a creature hides the glyph under it."""
        self.map.graphics[:] = self.map.tiles
        for _, (place, _) in esper.get_components(Position, Sprite):
            self.map.graphics["ch"][int(place.x), int(place.y)] = ord(" ")
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        """Draw the stage, in place of `context.present(console)`."""
        self.clear()
        self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Take a step, or shatter the orc."""
        right, down = MOVES.get(symbol, (0, 0))
        if self.map.is_open[x := int(self.player.x + right), y := int(self.player.y + down)]:
            self.player.x, self.player.y = x, y
            self.map.look_from(x, y)
        if symbol == arcade.key.SPACE and esper.entity_exists(self.orc):
            self.stage.shatter(self.orc)
            esper.delete_entity(self.orc, immediate=True)


if __name__ == "__main__":
    Demo().run()
