"""Every parser, on damaged files."""

import json
import os
import random
import time

import numpy as np
import pytest
from ase_writer import everything
from samples import GRADIENT, PALETTES, TILESET, aseprite

from rampfire.components import RampfireError
from rampfire.systems.assets import Images
from rampfire.systems.assets.sheets import read_frames
from rampfire.systems.ramps import read_ramps

FUZZ_ROUNDS = int(os.environ.get("RAMPFIRE_FUZZ_ROUNDS", 200))
PACKED = {
    "frame": {"x": 1, "y": 2, "w": 3, "h": 4},
    "rotated": True,
    "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 4},
    "sourceSize": {"w": 8, "h": 8},
}
SUBTEXTURE = 'x="1" y="2" width="4" height="3" rotated="true" frameX="-1" frameY="-1" frameWidth="8" frameHeight="8"'
FUZZED = {
    **PALETTES,
    "a.ggr": GRADIENT.format(middle=0.5, start="0 .2 0 1", end="1 1 .5 0", curve=1, coloring=1),
    "a.json": aseprite([{"name": "t", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}]),
    "pixi.json": json.dumps(
        {"frames": {"a1": PACKED, "a2": PACKED}, "animations": {"b": ["a2", "a1"]}, "meta": {"image": "strip.png"}}
    ),
    "phaser.json": json.dumps({"textures": [{"image": "strip.png", "frames": [{"filename": "a1", **PACKED}]}] * 2}),
    "a.xml": f"""<?xml version="1.0" encoding="UTF-8"?><TextureAtlas imagePath="strip.png">
        <SubTexture name="a1.png" {SUBTEXTURE}/><SubTexture name="a2.png" {SUBTEXTURE}/></TextureAtlas>""",
    "a.tsx": TILESET,
    "hero.gif": None,
    "strip.png": None,
}


@pytest.mark.parametrize("name", FUZZED)
def test_damaged_files_are_read_or_refused_and_never_crash(folder, name):
    path, rng, refusals = folder / name, random.Random(name), 0
    whole = FUZZED[name].encode() if FUZZED[name] else path.read_bytes()
    scraps = [b"", b"-1", b"0", b"9" * 30, b"nan", b"1e999", b"\n", b"\0", b"\xff", b"\xc2\xb2", b'"', b"[]", b"null"]
    for _ in range(FUZZ_ROUNDS):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 1, 1, 2, 9])] = rng.choice([*scraps, rng.randbytes(1)])
        path.write_bytes(data)
        try:
            if path.suffix in (".json", ".xml", ".tsx", ".gif", ".png"):
                images = Images()
                for choice in ("all", *images.frames(path).clips):
                    picture = images.get(path, choice)
                    shown, _ = picture.timing.frames_at(np.arange(0, 3, 0.05)) if picture.timing else ([0], 0)
                    assert picture.frames[shown].size > 0
            else:
                assert len(read_ramps(path)) == 1
        except RampfireError as error:
            assert str(folder) in str(error)
            refusals += 1
    assert 0 < refusals < FUZZ_ROUNDS


@pytest.mark.parametrize("bits", [8, 16, 32])
def test_damaged_aseprite_files_are_read_or_refused_quickly(tmp_path, bits):
    path, rng, whole, refusals = tmp_path / "a.aseprite", random.Random(bits), everything(bits), 0
    scraps = [b"\0", b"\1", b"\2", b"\3", b"\xff", b"\0\0", b"\xff\x7f", b"\xff\xff", b"\0" * 4, b"\xff" * 4]
    for _ in range(5 * FUZZ_ROUNDS):
        data = bytearray(whole)
        # In place, as a byte more or less would spoil every size after it, and be refused before anything is drawn.
        for _ in range(rng.randint(1, 4)):
            at, scrap = rng.randrange(len(data)), rng.choice([*scraps, rng.randbytes(1)])
            data[at : at + len(scrap)] = scrap
        path.write_bytes(data[: rng.randrange(20 * len(data))])
        start = time.process_time()
        try:
            frames = read_frames(path)
            assert all(frames.picture(frames.resolve(it)).frames.size for it in ("all", *frames.clips))
        except RampfireError as error:
            assert str(path) in str(error)
            refusals += 1
        assert time.process_time() - start < 2
    assert FUZZ_ROUNDS < refusals < 4 * FUZZ_ROUNDS
