"""Two windows, each with a stage of its own on a world of its own, used in turns."""

import arcade
import esper
import numpy as np

from rampfire.components import Burning, Frozen
from rampfire.systems.stage import Stage
from rampfire.tools.testing import frame


class Held:
    def __init__(self, sprite):
        self.sprite = sprite


class Game(arcade.Window):
    def __init__(self, name, effect):
        super().__init__(128, 128, name, antialiasing=False)
        esper.switch_world(name)
        self.name, self.stage, self.sprites = name, Stage(), arcade.SpriteList()
        self.stage.adopt(Held, "sprite")
        self.sprites.append(sprite := arcade.SpriteSolidColor(32, 32, 64, 64, (128, 128, 128)))
        esper.create_entity(Held(sprite), effect)

    def picture(self):
        esper.switch_world(self.name)
        self.stage.update(0)
        self.stage.clock.seek(1)
        self.switch_to()
        self.clear()
        self.stage.draw_list(self.sprites)
        return np.frombuffer(self.ctx.screen.read(), np.uint8).reshape(128, 128, 3).astype(int)


first = Game("first", Burning())
alone = first.picture()
assert frame(lambda: first.stage.draw_list(first.sprites))[..., :3].any() and arcade.get_window() is first
second = Game("second", Frozen())
frozen = second.picture()
assert frozen[64, 64, 2] > frozen[64, 64, 0] + 15 and alone[50, 64, 0] > alone[50, 64, 2] + 40
assert (first.picture() == alone).all() and (second.picture() == frozen).all()
first.stage.close()
assert (second.picture() == frozen).all()
first.close()
second.close()
second.stage.close()
print("ok")
