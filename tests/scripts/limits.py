"""Tries limits of docs/limits.md at their values and just past them, in 3 GB of memory."""

import resource
import time
from contextlib import closing
from pathlib import Path

import esper
import numpy as np
import pytest
from PIL import Image

from rampfire.components import (
    Effect,
    Gas,
    Light,
    Position,
    Ramp,
    RampfireError,
    Sheet,
    Sprite,
    TileMap,
    looks,
)
from rampfire.systems.ramps import read_ramps
from rampfire.tools.display import hidden_window
from rampfire.tools.testing import frame, fresh_world

resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
hidden_window()


def wear(look):
    kind = type("Wearing", (Effect,), {"describe": lambda self: [look]})
    return esper.create_entity(Position(1, 1), Sprite("orc"), kind())


def floor(width=8, height=8):
    esper.create_entity(TileMap(np.zeros((height, width), np.uint8), ["floor"], ambient="gray"))


def block(stage, width, height):
    stage.images.add("block", Image.new("RGBA", (width, height), "red"))
    return esper.create_entity(Position(0, 0), Sprite("block"))


def ramps(stage, count):
    for number in range(count):
        esper.create_entity(Position(1, 1), Sprite("orc", ramp=Ramp.from_stops(["black", (255, *divmod(number, 99))])))


def frames(stage, count):
    Image.new("RGBA", (256, -(-count // 256)), "red").save(path := f"{count}.png")
    esper.create_entity(Position(1, 1), Sprite(Sheet(path, 1), frame=count - 1, scale=4))


def palette_file(stage, size):
    (path := Path("big.hex")).write_text("ff0000\n00ff00".ljust(size))
    assert read_ramps(path)
    esper.create_entity(Position(1, 1), Sprite("orc", ramp=str(path)))


def kinds_of_tile(stage, count):
    esper.create_entity(TileMap(np.full((8, 8), count - 1), ["floor"] * count))


def light(stage, tiles):
    floor()
    esper.create_entity(Position(1, 1), Light(tiles=tiles))


def gases(stage, count):
    floor()
    for _ in range(count):
        esper.create_entity(Gas(np.ones((8, 8))))


def shards(stage, count):
    stage.shatter(block(stage, 1024, -(-count // 1024)), shard_px=1)


def triangles(stage, count):
    esper.create_entity(Position(1, 1), Sprite("orc"))
    each = looks.Emitter(count=9998)
    for _ in range((count - 2) // 10_000):
        wear(each)
    wear(looks.Emitter(count=(count - 2) % 10_000 - 2))


def shader(stage, length):
    wear(looks.Shader("vec4 look(vec2 px) { return sprite(px); }".ljust(length - 2) + "//"))


def transition_side(stage, side):
    import arcade

    from rampfire.systems.widgets import ImageWidget

    (widget := ImageWidget(arcade.LBWH(0, 0, side, 64), "red")).show("blue", "burn").seek(0.5)
    frame(widget)
    floor()


LIMITS = {
    "ramps": (ramps, 256),
    "an image's side": (lambda stage, side: block(stage, side, side), 4096),
    "frames": (frames, 65_536),
    "a palette file": (palette_file, 16 << 20),
    "maps": (lambda stage, count: [floor() for _ in range(count)], 1),
    "a map's side": (lambda stage, side: floor(side, side), 4096),
    "kinds of tile": (kinds_of_tile, 65_536),
    "a light's reach": (light, 16),
    "gases": (gases, 16),
    "particles": (lambda stage, count: wear(looks.Emitter(count=count)), 10_000),
    "an outline": (lambda stage, width: wear(looks.Outline("red", width)), 64),
    "a shader": (shader, 1 << 18),
    "shards": (shards, 1 << 20),
    "triangles": (triangles, 4_000_000),
    "a transition's side": (transition_side, 8192),
}


def picture(build, size):
    from rampfire.systems.stage import Stage

    with fresh_world(), closing(Stage(16)) as stage:
        build(stage, size)
        stage.update(0.3)
        return frame(stage)


for name, (build, most) in LIMITS.items():
    start = time.perf_counter()
    assert picture(build, most)[..., :3].any(), name
    with pytest.raises(RampfireError):
        picture(build, most + (4 if name == "triangles" else 1))
    print(f"{name}: {time.perf_counter() - start:.1f} s, {resource.getrusage(0).ru_maxrss >> 10} MB so far", flush=True)
