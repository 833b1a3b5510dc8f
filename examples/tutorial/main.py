import arcade

from rampfire.systems.stage import FollowCamera, Stage
from rules import Game

MOVES = {arcade.key.LEFT: (-1, 0), arcade.key.RIGHT: (1, 0), arcade.key.UP: (0, -1), arcade.key.DOWN: (0, 1)}


class Window(arcade.Window):
    def __init__(self):
        super().__init__(960, 576, "Ember Cave", antialiasing=False)
        self.stage = Stage(tile_size=16, y_down=True)
        self.game = Game()
        self.camera = FollowCamera(self.stage, self.game.hero, zoom=3, stays_on_map=True)

    def on_update(self, delta_time):
        self.stage.update(delta_time)
        self.camera.update(delta_time)

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol, modifiers):
        game = self.game
        if game.hero not in game.health:
            return
        if symbol in MOVES:
            happened = game.move(game.hero, *MOVES[symbol])
        elif symbol == arcade.key.D:
            happened = game.cast_doom()
        elif symbol == arcade.key.SPACE:
            happened = game.cast_starfall()
        else:
            return
        self.stage.timeline.play(*happened, *game.end_turn())


if __name__ == "__main__":
    Window().run()
