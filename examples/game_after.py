"""game_before.py with effects. Each line that is new or changed is marked."""

from dataclasses import dataclass

import arcade
import esper

from rampfire.components import Burning  # new
from rampfire.systems.stage import Stage  # new

ZOMBIE = ":resources:images/animated_characters/zombie/zombie_idle.png"


@dataclass
class Renderable:
    sprite: arcade.Sprite


class OnFire:
    pass


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 360, "Zombies")
        self.monsters = arcade.SpriteList()
        self.stage = Stage()  # new
        self.stage.adopt(Renderable, "sprite")  # new
        self.stage.bind(OnFire, Burning())  # new
        for x in (160, 360, 560):
            self.monsters.append(sprite := arcade.Sprite(ZOMBIE, 1.5, x, 180))
            esper.create_entity(Renderable(sprite))

    def on_update(self, delta_time: float) -> None:
        for _, (renderable, _) in esper.get_components(Renderable, OnFire):
            renderable.sprite.center_x -= 20 * delta_time
        self.stage.update(delta_time)  # new

    def on_draw(self) -> None:
        self.clear((30, 30, 48))
        self.stage.draw_list(self.monsters)  # changed

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE and esper.get_component(Renderable):
            entity, renderable = min(esper.get_component(Renderable))
            if esper.has_component(entity, OnFire):
                self.stage.shatter(entity)  # new
                renderable.sprite.kill()
                esper.delete_entity(entity, immediate=True)
            else:
                esper.add_component(entity, OnFire())


if __name__ == "__main__":
    Demo().run()
