import copy
import doctest
import importlib
import math
import pickle
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, Hexed, luma

from rampfire.components import (
    Aura,
    Burning,
    Effect,
    Frozen,
    Position,
    Ramp,
    RampfireError,
    Sprite,
    Tile,
    TileMap,
    looks,
)
from rampfire.systems.assets import Images
from rampfire.systems.ramps import Ramps


@pytest.mark.parametrize(
    "component",
    [
        Position(1.5, 2),
        Sprite("orc", ramp=Ramp.from_stops(["red", "blue"]), color=[1, 2, 3]),
        Burning(seconds=2),
        Frozen(0.3),
        Aura("red"),
        Hexed(),
    ],
)
def test_components_survive_pickle_and_copy(component):
    assert pickle.loads(pickle.dumps(component)) == component == copy.deepcopy(component)


def test_a_map_survives_pickle_and_keeps_the_hosts_arrays():
    tiles, visible = np.eye(3, dtype=int), np.eye(3, dtype=bool)
    level = TileMap(tiles, {1: "wall"}, visible=visible)
    assert level.tiles is tiles and level.visible is visible
    loaded = pickle.loads(pickle.dumps(level))
    assert loaded.palette == (None, Tile("wall"))
    assert np.array_equal(loaded.visible, visible)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Position(math.nan, 0), "Position.x must be a finite number, not nan"),
        (lambda: setattr(Position(), "y", math.inf), "Position.y"),
        (lambda: Position("3", 0), "Position.x"),
        (lambda: Sprite("orc", scale=-1), "Sprite.scale must be a finite number of 0 or more, not -1"),
        (lambda: Sprite("orc", scale=math.nan), "Sprite.scale"),
        (lambda: Sprite(None), "Sprite.image"),
        (lambda: Sprite("orc", color=(1.0, 0.5, 0)), "whole number from 0 to 255"),
        (lambda: Aura("gould"), "did you mean 'gold'"),
        (lambda: Aura("#12"), "#rrggbb"),
        (lambda: Aura(radius=-2), "Aura.*radius"),
        (lambda: Frozen(strength=math.nan), "Frozen.*strength"),
        (lambda: Burning(seconds=-1), "Burning.seconds"),
        (lambda: looks.Outline("red", width=math.nan), "Outline.width"),
        (lambda: looks.Emitter(size_px=(-1, 0)), "Emitter.size_px"),
        (lambda: looks.Emitter(count=10**9), "Emitter.count"),
        (lambda: looks.Recolor(None), "Recolor.ramp"),
        (lambda: TileMap(np.zeros(3, int), ["floor"]), "2D array"),
        (lambda: TileMap(np.zeros((2, 2)), ["floor"]), "float64"),
        (lambda: TileMap(np.zeros((1, 4097), int), ["floor"]), "4096"),
        (lambda: TileMap([[0]], ["floor"], visible=[[True, True]]), "one shape"),
        (lambda: TileMap([[0]], []), "palette"),
        (lambda: Ramp.from_stops([]), "one or more colors"),
        (lambda: Ramp.from_table(np.zeros((255, 3), int)), "256 rows"),
    ],
)
def test_bad_values_are_named_where_they_are_written(make, message):
    with pytest.raises(RampfireError, match=message):
        make()


def test_an_effect_cannot_hold_what_could_change_unreported():
    @dataclass
    class Odd(Effect):
        extra: object = None

        def describe(self):
            return []

    assert Odd([1, [2]]).extra == (1, (2,))
    with pytest.raises(RampfireError, match="immutable"):
        Odd({"a": 1})


def test_describe_must_return_looks():
    class Careless(Effect):
        def describe(self):
            return looks.Tint("red")

    with pytest.raises(RampfireError, match="list of looks"):
        Careless()


def test_stops_can_be_placed():
    table = Ramp.from_stops({0.2: "red", 0.6: (0, 0, 255, 51)}).table
    assert table[[0, 51, 102, 153, 255]].tolist() == [
        [255, 0, 0, 255],
        [255, 0, 0, 255],
        [128, 0, 128, 153],
        [0, 0, 255, 51],
        [0, 0, 255, 51],
    ]


def test_the_built_in_ramps_are_many_distinct_and_run_from_dark_to_light():
    ramps = Ramps()
    tables = {ramps.get(name) for name in ramps.names()}
    assert len(tables) == len(ramps.names()) >= 24
    for ramp in tables:
        dark, light = luma(ramp.table[[0, 255]].astype(int))
        assert dark < 60 and light > 180


def test_the_built_in_art_is_gray_and_names_real_ramps():
    images, ramps = Images(), Ramps()
    for name in images.names():
        picture = images.get(name, "all")
        assert np.ptp(picture.frames[..., :3], axis=-1).max() == 0
        assert images.own_ramp(name) in (None, *ramps.names())


SOURCES = [path for folder in ("components", "systems", "game", "tools") for path in (ROOT / folder).rglob("*.py")]


@pytest.mark.parametrize("path", sorted(str(it.relative_to(ROOT)) for it in SOURCES if ">>>" in it.read_text("utf-8")))
def test_docstring_examples(path):
    failed, tried = doctest.testmod(importlib.import_module(".".join(["rampfire", *Path(path).with_suffix("").parts])))
    assert tried and not failed


def test_an_error_that_quotes_a_huge_value_stays_readable():
    with pytest.raises(RampfireError, match="must be an image") as caught:
        Sprite(list(range(100_000)))
    assert len(str(caught.value)) < 5000


def test_a_new_default_works_or_says_why_not():
    class Undecorated(Hexed):
        strength: float = 0.3

    @dataclass
    class Unannotated(Hexed):
        strength = 0.3

    @dataclass
    class Right(Hexed):
        strength: float = 0.3

    @dataclass
    class Made(Hexed):
        strength: float = field(default_factory=lambda: 0.3)

    class Renamed(Right):
        priority = 2

    for kind in (Undecorated, Unannotated):
        with pytest.raises(RampfireError, match=rf"{kind.__name__}\.strength .*@dataclass"):
            kind()
    assert Right().strength == Made().strength == Renamed().strength == 0.3
