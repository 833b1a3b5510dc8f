"""A burning, a frozen and a glowing orc. Space shatters them and summons them back."""

import arcade
import esper

from rampfire.components import Aura, Burning, Frozen, Position, Sprite
from rampfire.systems.stage import Stage


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 360, "First light", antialiasing=False)
        self.camera = arcade.Camera2D(position=(40, 8), zoom=6)
        self.stage = Stage(tile_size=16)
        self.orcs = [
            esper.create_entity(Position(0, 0), Sprite("orc"), Burning()),
            esper.create_entity(Position(2, 0), Sprite("orc"), Frozen()),
            esper.create_entity(Position(4, 0), Sprite("orc"), Aura(color="gold")),
        ]

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear((30, 30, 48))
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE and not self.stage.busy:
            for orc in self.orcs:
                self.stage.shatter(orc, on_done=lambda orc=orc: self.stage.summon(orc))


if __name__ == "__main__":
    Demo().run()
