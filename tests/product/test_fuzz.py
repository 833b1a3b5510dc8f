"""Every parser, on damaged files."""

import os
import random

import numpy as np
import pytest
from samples import GRADIENT, PALETTES, TILESET, aseprite

from rampfire.components import RampfireError
from rampfire.systems.assets import Images
from rampfire.systems.ramps import read_ramps

FUZZ_ROUNDS = int(os.environ.get("RAMPFIRE_FUZZ_ROUNDS", 200))
FUZZED = {
    **PALETTES,
    "a.ggr": GRADIENT.format(middle=0.5, start="0 .2 0 1", end="1 1 .5 0", curve=1, coloring=1),
    "a.json": aseprite([{"name": "t", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}]),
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
            if path.suffix in (".json", ".tsx", ".gif", ".png"):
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
