"""Two ordinary views. Space goes from one to the other, by another transition each time."""

import itertools

import arcade

from rampfire.systems.director import Director

KINDS = itertools.cycle(["burn", "tiles_circle", "hex_flip", "shards", "iris"])


class Place(arcade.View):
    def __init__(self, picture: str) -> None:
        super().__init__()
        self.picture = arcade.load_texture(picture)

    def on_draw(self) -> None:
        arcade.draw_texture_rect(self.picture, self.window.rect)


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(720, 360, "Changing views")
        self.director = Director()
        self.places = itertools.cycle([Place(f":resources:images/backgrounds/abstract_{it}.jpg") for it in (1, 2)])
        self.show_view(next(self.places))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.SPACE:
            self.director.show_view(next(self.places), next(KINDS))


if __name__ == "__main__":
    Demo().run()
