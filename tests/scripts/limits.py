"""Tries the limits of docs/limits.md at their values and just past them, in 4 GB of memory.

With `--slow`, it tries the two that take minutes, which the test suite leaves out.
"""

import json
import resource
import runpy
import sys
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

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
from rampfire.systems.assets.image_files import encode_png
from rampfire.systems.packs import pack_folder
from rampfire.systems.ramps import read_ramps
from rampfire.systems.story import load_story
from rampfire.systems.transitions import Transition
from rampfire.tools.display import hidden_window
from rampfire.tools.output import save_gif
from rampfire.tools.testing import frame, fresh_world

resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
hidden_window()
arcade, widgets = import_module("arcade"), import_module("rampfire.systems.widgets")
Canvas = import_module("rampfire.tools.canvas").Canvas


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
    (widget := widgets.ImageWidget(arcade.LBWH(0, 0, side, 64), "red")).show("blue", "burn").seek(0.5)
    shown(widget)


def shown(widget):
    assert frame(widget)[..., :3].any()
    floor()


def hexes(stage, count):
    """A lattice has an odd number of rows and of columns: 399 by 501 is just under, and 401 by 501 just past."""
    rows = 399 if count <= 200_000 else 401
    shown(widgets.HexMenu(arcade.LBWH(0, 0, 865, 1.5 * (rows - 1)), radius_px=1))


def uniforms(stage, count):
    names = [f"u{number}" for number in range(count)]
    declared = "".join(f"uniform float {name}; // = 1\n" for name in names)
    wear(looks.Shader(f"{declared}vec4 look(vec2 px) {{ return sprite(px) * {' * '.join(names)}; }}"))


def images_in_a_transition(stage, count):
    names = [f"u{number}" for number in range(count)]
    product = " * ".join(f"texture2D({name}, uv)" for name in names)
    (path := Path("many.glsl")).write_text(
        f"uniform sampler2D {', '.join(names)}; vec4 transition(vec2 uv) {{ return {product}; }}"
    )
    widget = widgets.ImageWidget(arcade.LBWH(0, 0, 64, 64), "black")
    widget.show("black", Transition(path, options=dict.fromkeys(names, "white"))).seek(0.5)
    shown(widget)


def largest_images(stage, count):
    for number in range(count):
        stage.images.add(f"block {number}", Image.new("RGBA", (4096, 4096), (255, number, 0)))
        esper.create_entity(Position(0, 0), Sprite(f"block {number}"))


def pixels_in_frames(stage, count):
    films = [Image.new("P", (4096, 4096), (255, number, 0)) for number in range(-(-count // 4096**2))]
    films[0].save(path := f"{count}.gif", save_all=True, append_images=films[1:])
    esper.create_entity(Position(1, 1), Sprite(path))


def pack(stage, count):
    (folder := Path(f"pack {count}")).mkdir()
    for number in range(count):
        Image.new("RGBA", (2, 2), (255, *divmod(number, 256))).save(folder / f"{number}.png")
    pack_folder(folder, f"packed {count}")
    esper.create_entity(Position(1, 1), Sprite(stage.load_pack(f"packed {count}")[-1]))


def pixels_in_a_folder(stage, count):
    (folder := Path(f"folder {count}")).mkdir()
    random = np.random.default_rng(0)
    drawing = Image.fromarray(random.integers(0, 200, (4096, 4096), np.uint8))
    for number, first in enumerate(range(0, count, 4096**2)):
        drawing.putpalette(random.bytes(768))
        drawing.crop((0, 0, *[min(4096, count - first)] * 2)).save(folder / f"{number}.png", compress_level=1)
    assert [it.verdict for it in pack_folder(folder, f"packed {count}").families[0].variants] == ["exact"] * 8
    floor()


def pixels_in_a_gif(stage, count):
    blocks = np.random.default_rng(0).integers(128, 256, (64, 64, 4), np.uint8).repeat(64, 0).repeat(64, 1)
    length = -(-count // 4096**2)
    save_gif(Path("long.gif"), (np.roll(blocks, number, 0) for number in range(length)))
    with Image.open("long.gif") as film:
        assert film.n_frames == length
    floor()


def text_file(name, text, read):
    def build(stage, size):
        Image.new("RGBA", (16, 16), "red").save("one.png")
        (path := Path(name)).write_text(text.ljust(size))
        read(stage, path)
        floor()

    return build


def read_sheet(stage, path):
    assert stage.images.get(path).width == 16


def aseprite_file(make):
    """`make` is given the tests' writer and a count, and returns the file's bytes."""

    def build(stage, count):
        writer = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "ase_writer.py")))
        (path := Path(f"{count}.aseprite")).write_bytes(make(writer, count))
        esper.create_entity(Position(1, 1), Sprite(path))

    return build


def aseprite_bytes(it, count):
    return it.ase([it.layer(), it.cel(0, [[it.RED]])]).ljust(count, b"\0")


def aseprite_chunks(it, count):
    layers = [it.layer(), it.layer(), it.layer(), it.layer()]
    cels = [it.cel(number, [[(255, 0, 0, 128)]]) for number in range(4)]
    return it.ase(layers + cels + cels[: count - 4 * 65_536], *[cels] * 65_534)


def aseprite_groups(it, count):
    groups = [it.layer(kind=1, level=level) for level in range(count)]
    return it.ase([*groups, it.layer(level=count), it.cel(count, [[it.RED]])], flags=3)


def aseprite_pixels(it, count):
    layers, whole = [it.layer() for _ in range(5)], np.full((4096, 4096, 4), 128, np.uint8)
    first = [*layers, *(it.cel(number, whole) for number in range(4)), *[it.cel(4, [[it.RED]])] * (count % 4096**2)]
    return it.ase(first, *[[it.link(number, 0) for number in range(4)]] * 3, size=(4096, 4096))


def atlas_images(stage, count):
    Image.new("RGBA", (16, 16), "red").save("one.png")
    page = {"image": "one.png", "frames": json.loads(SHEET)["frames"]}
    (path := Path(f"{count}.json")).write_text(json.dumps({"textures": [page] * count}))
    esper.create_entity(Position(1, 1), Sprite(path))


def folder_of_frames(stage, count):
    (folder := Path("frames")).mkdir(exist_ok=True)
    data = encode_png(np.full((1, 1, 4), 255, np.uint8))
    for number in range(count):
        (folder / f"run{number}.png").write_bytes(data)
    esper.create_entity(Position(1, 1), Sprite(folder, frame=count - 1))


def canvas_side(stage, side):
    assert Canvas(side, 8).capture(lambda: None, "red").shape == (8, side, 4)
    floor()


SHEET = '{"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}], "meta": {"image": "one.png"}}'
TILESET = """<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<image source="one.png" width="16" height="16"/></tileset>"""
ATLAS = '<TextureAtlas imagePath="one.png"><SubTexture x="0" y="0" width="16" height="16"/></TextureAtlas>'
LIMITS = {
    "ramps": (ramps, 256),
    "an image's side": (lambda stage, side: block(stage, side, side), 4096),
    "frames": (frames, 65_536),
    "pixels over all frames": (pixels_in_frames, 4 * 4096**2),
    "a pack": (pack, 4096),
    "a palette file": (palette_file, 16 << 20),
    "a JSON file": (text_file("big.json", SHEET, read_sheet), 16 << 20),
    "a tileset": (text_file("big.tsx", TILESET, read_sheet), 16 << 20),
    "an XML atlas": (text_file("big.xml", ATLAS, read_sheet), 16 << 20),
    "an atlas's images": (atlas_images, 256),
    "a folder of frames": (folder_of_frames, 65_536),
    "an Aseprite file": (aseprite_file(aseprite_bytes), 128 << 20),
    "an Aseprite file's chunks": (aseprite_file(aseprite_chunks), 262_144),
    "an Aseprite file's groups": (aseprite_file(aseprite_groups), 32),
    "an Aseprite file's cels": (aseprite_file(aseprite_pixels), 16 * 4096**2),
    "a story": (text_file("big.story", "Once.\n#", lambda _, path: load_story(path)), 16 << 20),
    "a canvas's side": (canvas_side, 8192),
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
    "hexes": (hexes, 200_000),
    "a look's uniforms": (uniforms, 16),
    "a transition's images": (images_in_a_transition, 4),
    "the atlas": (largest_images, 16),
}
SLOW_LIMITS = {"a pack's folder": (pixels_in_a_folder, 8 * 4096**2), "a GIF": (pixels_in_a_gif, 1 << 30)}


def picture(build, size):
    from rampfire.systems.stage import Stage

    with fresh_world(), closing(Stage(16)) as stage:
        build(stage, size)
        stage.update(0.3)
        return frame(stage)


for name, (build, most) in (SLOW_LIMITS if "--slow" in sys.argv else LIMITS).items():
    start = time.perf_counter()
    assert picture(build, most)[..., :3].any(), name
    with pytest.raises(RampfireError):
        picture(build, most + (4 if name == "triangles" else 1))
    print(f"{name}: {time.perf_counter() - start:.1f} s, {resource.getrusage(0).ru_maxrss >> 10} MB so far", flush=True)
