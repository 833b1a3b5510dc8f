"""A user's game that touches all that rampfire finds by scanning. It saves its frames as one picture, and quits.

Usage: python game.py PICTURE.png
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import arcade
import esper
import numpy as np
from PIL import Image

from rampfire import components
from rampfire.components import Effect, Font, Light, Position, Sprite, Tile, TileMap, Weather, cues, looks
from rampfire.systems.director import Director
from rampfire.systems.render import Bloom
from rampfire.systems.stage import Stage
from rampfire.systems.tilemap import load_map
from rampfire.systems.transitions import Pools, kind_names
from rampfire.systems.widgets import HexMenu, ImageWidget, SunMeter

ART = Path(__file__).parent / "art"
WIDTH, HEIGHT = 320, 192


@dataclass
class Drunk(Effect):
    def describe(self) -> list[looks.Look]:
        return [looks.Shader(ART / "wobble.glsl", margin=2)]


class Showing(arcade.View):
    """Updates and draws some stages and widgets."""

    def __init__(self, *parts: Stage | HexMenu | ImageWidget | SunMeter) -> None:
        super().__init__()
        self.parts = parts

    def on_update(self, delta_time: float) -> None:
        for part in self.parts:
            part.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        for part in self.parts:
            part.draw()


def cave(stage: Stage) -> None:
    """Every status and a few cues, on a lit map."""
    tiles = np.pad(np.zeros((10, 18), int), 1, constant_values=1)
    tiles[2:4, 14:17], tiles[2, 9] = 2, 1
    palette = ["floor", Tile("wall", opaque=True, raised=True), Tile("water", edges="organic")]
    esper.create_entity(TileMap(tiles, palette, ambient="#8088b0"), Weather("snow"))
    public = (getattr(components, name) for name in components.__all__ if name not in ("Effect", "Tether"))
    statuses = [it for it in public if isinstance(it, type) and issubclass(it, Effect)]
    for number, status in enumerate(statuses):
        esper.create_entity(Position(1.5 + number % 11 * 1.6, 10 - number // 11 * 1.6), Sprite("orc"), status())
    troll = esper.create_entity(Position(2, 2), Sprite(ART / "troll.png"), Drunk(), Light("#ff9040", tiles=9))
    font = Font(arcade.resources.resolve(":system:fonts/ttf/Liberation/Liberation_Mono_Bold.ttf"), size=14)
    glyph = esper.create_entity(Position(7, 2), Sprite(font, frame="@"))
    stage.post_passes.append(Bloom())
    stage.timeline.play(
        cues.Missile(troll, glyph),
        cues.Hit(glyph, 12, source=troll),
        cues.Area([(x, y) for x in range(8, 12) for y in range(1, 4)], origin=(8, 2)),
        cues.Blast((12, 2), 2),
        cues.Shatter(glyph, "ash"),
    )


def film(_delta_time: float) -> None:
    """Plays the whole game in one tick of the event loop, so that the real clock has no say."""
    window, frames = arcade.get_window(), []

    def play(seconds: float) -> None:
        window.dispatch_event("on_update", seconds)
        window.dispatch_event("on_draw")
        frames.append(np.array(arcade.get_image(components=3)))

    stage, director = Stage(tile_size=16), Director()
    cave(stage)
    window.show_view(Showing(stage))
    for _ in range(6):
        play(0.2)

    picture = ImageWidget(arcade.LBWH(160, 16, 144, 160), ART / "troll.png", pixelated=True)
    (menu := HexMenu(window.rect)).open()
    director.show_view(Showing(menu, SunMeter(arcade.LBWH(8, 8, 96, 96), total=5), picture), "burn")
    for _ in range(4):
        play(0.4)
    for kind in kind_names():
        picture.show("orc")
        picture.show(ART / "troll.png", kind)
        play(0.3)

    esper.clear_database()
    esper.create_entity(load_map(ART / "yard.tmx"))
    director.show_view(Showing(stage), Pools().pick("stairs"))
    for _ in range(2):
        play(9)
    Image.fromarray(np.vstack(frames)).save(sys.argv[1])
    arcade.exit()


if __name__ == "__main__":
    arcade.Window(WIDTH, HEIGHT, "A small game", antialiasing=False)
    arcade.schedule_once(film, 0)
    arcade.run()
