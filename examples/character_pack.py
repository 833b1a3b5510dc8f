"""A character pack that idles. Space makes it run, strike, burn and die.

Give it the folder of a pack of strips, such as LuizMelo's Martial Hero. Without one it uses a figure of arcade's.
"""

import sys
from pathlib import Path

import arcade
import esper

from rampfire.components import Burning, Clips, Lively, Position, Shadow, Sheet, Sprite, cues
from rampfire.systems.stage import Stage

if sys.argv[1:]:
    HERO = Clips(**{strip.stem: Sheet(strip, 200) for strip in sorted(Path(sys.argv[1]).glob("*.png"))})
else:
    HERO = Clips(":resources:images/animated_characters/female_adventurer")


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(960, 400, "A character pack", antialiasing=False)
        self.camera = arcade.Camera2D(position=(192, 60), zoom=2)
        self.stage = Stage(tile_size=48)
        self.hero = esper.create_entity(Position(1, 0), Sprite(HERO, anchor="feet"), Shadow(), Lively())
        self.foe = esper.create_entity(Position(6, 0), Sprite(HERO, anchor="feet", flip_x=True), Shadow(), Lively())

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear((70, 80, 100))
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE and not self.stage.busy:
            hero, foe = self.hero, self.foe
            self.stage.timeline.play(
                cues.Step(hero, (4, 0), seconds=0.6),
                *(cues.Lunge(hero, foe), cues.Hit(foe, 7, source=hero)),
                *(cues.Lunge(foe, hero), cues.Hit(hero, 30, source=foe), cues.Gain(hero, Burning())),
                *(cues.Wait(1), cues.Shatter(hero, "ash"), cues.Lose(hero, Burning), cues.Wait(0.4)),
                *(cues.Step(hero, (1, 0), seconds=0), cues.Summon(hero)),
            )


if __name__ == "__main__":
    Demo().run()
