"""A room under colored lights, which its pillars block. Space reveals it anew."""

import arcade
import esper
import numpy as np

from rampfire.components import Burning, Light, Position, Shadow, Sprite, Tile, TileMap
from rampfire.systems.stage import Stage

PLAN = """
###############
#.............#
#...#.....#...#
#.............#
#...#.....#~~.#
#.........~~~.#
###############
"""
PALETTE = [Tile("floor", variants=(50, 45, 5)), Tile("wall", opaque=True), "water"]


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 336, "A lit room", antialiasing=False)
        self.camera = arcade.Camera2D(position=(120, 56), zoom=3)
        self.stage = Stage(tile_size=16)
        tiles = np.array([[".#~".index(mark) for mark in row] for row in PLAN.split()[::-1]])
        self.level = TileMap(tiles, PALETTE, ambient="#303c68")
        esper.create_entity(self.level)
        esper.create_entity(Position(3, 3), Sprite("orc"), Shadow(), Burning())
        esper.create_entity(Position(12, 4), Sprite("skeleton"), Shadow(), Light("#40ffc0", tiles=7, flicker=0.2))

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE:
            self.stage.reveal(self.level.visible, origin=(3, 3), glow="gold", replay=True)


if __name__ == "__main__":
    Demo().run()
