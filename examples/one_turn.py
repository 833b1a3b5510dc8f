"""Space plays a turn. The rules end it at once, and the timeline shows cause before result."""

import arcade
import esper

from rampfire.components import Burning, Position, Sprite, cues
from rampfire.systems.stage import Stage


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 360, "One turn", antialiasing=False)
        self.camera = arcade.Camera2D(position=(64, 16), zoom=5)
        self.stage = Stage(tile_size=16)
        self.mage = esper.create_entity(Position(0, 0), Sprite("valkyrie"))
        self.orc = esper.create_entity(Position(7, 0), Sprite("orc"))

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear((30, 30, 48))
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE:
            victim, self.orc = self.orc, esper.create_entity(Position(7, 0), Sprite("orc"))
            self.stage.timeline.play(
                cues.Missile(self.mage, victim),
                cues.Gain(victim, Burning()),
                cues.Hit(victim, 12, source=self.mage),
                cues.Wait(0.6),
                cues.Shatter(victim, "ash"),
                cues.Wait(0.8),
                cues.Summon(self.orc),
            )
            esper.delete_entity(victim, immediate=True)


if __name__ == "__main__":
    Demo().run()
