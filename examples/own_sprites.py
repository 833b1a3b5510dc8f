"""A game that keeps its own arcade sprites, and only adds effects."""

from dataclasses import dataclass

import arcade
import esper

from rampfire.components import Burning, Frozen
from rampfire.systems.stage import Stage


@dataclass
class Renderable:
    sprite: arcade.Sprite


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 360, "Own sprites")
        self.monsters = arcade.SpriteList()
        self.stage = Stage()
        self.stage.adopt(Renderable, "sprite")
        for x, effect in ((240, Burning()), (480, Frozen())):
            sprite = arcade.Sprite(":resources:images/animated_characters/zombie/zombie_idle.png", 1.5, x, 180)
            self.monsters.append(sprite)
            esper.create_entity(Renderable(sprite), effect)

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear((30, 30, 48))
        self.stage.draw_list(self.monsters)


if __name__ == "__main__":
    Demo().run()
