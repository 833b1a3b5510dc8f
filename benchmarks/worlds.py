"""Layers and generated terrain beside plain tiles; and a Tiled city beside arcade's own loader."""

import itertools
import os
import statistics
from collections.abc import Iterator
from pathlib import Path

import arcade
import esper
import numpy as np
from harness import HAS_PIXELS, HEIGHT, WIDTH, Result, Rival, fresh_world, milliseconds, race
from maps import under

from rampfire.components import Light, Position, Sprite, Tile, TileLayer, TileMap
from rampfire.systems.stage import Stage
from rampfire.systems.tilemap import load_map

TILE, SIDE = 16, 200
CITY = Path(os.environ.get("RAMPFIRE_TEST_ART", "."), "maps", "city", "example-city.json")
"""Any large Tiled map will do. This one is 100x100, in four layers."""


def scrolling(rival: Rival, zoom: float) -> Rival:
    """The camera goes round a circle, at three screen pixels a frame."""
    camera, angles = arcade.Camera2D(zoom=zoom), itertools.count(0, 3 / 150 / zoom)

    def scroll() -> None:
        angle = next(angles)
        camera.position = round(800 + 150 * np.cos(angle)), round(800 + 150 * np.sin(angle))

    rival.change = scroll
    return under(camera, rival)


def cave(zoom: float, layers: int = 1, *, is_generated: bool = False) -> Rival:
    """Floor, rock and moving water under a flickering torch. Each further layer covers every cell."""
    fresh_world()
    random = np.random.default_rng(0)
    tiles = random.choice(3, (SIDE // 3 + 1,) * 2, p=(0.6, 0.25, 0.15)).repeat(3, 0).repeat(3, 1)[:SIDE, :SIDE]
    shore, wall = ({"edges": "organic"}, {"raised": True}) if is_generated else ({}, {})
    palette = [Tile("floor"), Tile("wall", opaque=True, **wall), Tile("water", **shore)]
    more = [TileLayer(random.integers(0, 2, tiles.shape), ["pebbles", "tufts"]) for _ in range(layers - 1)]
    esper.create_entity(TileMap(tiles, palette, ambient="#505878", layers=more))
    esper.create_entity(Position(50, 50), Sprite("valkyrie"), Light(tiles=9, flicker=0.3))
    stage = Stage(tile_size=TILE)
    return scrolling(Rival(stage.update, stage.draw), zoom)


def our_city() -> Rival:
    fresh_world()
    esper.create_entity(level := load_map(CITY))
    stage = Stage(tile_size=level.tile_size)
    return Rival(stage.update, stage.draw)


def stock_city() -> Rival:
    scene = arcade.Scene.from_tilemap(arcade.load_tilemap(CITY))
    return Rival(draw=lambda: scene.draw(pixelated=True))


def first_frame_ms(make: type[Rival]) -> float:
    def load() -> None:
        rival = make()
        rival.update(0)
        rival.draw()
        arcade.get_window().ctx.finish()

    return milliseconds(load)


def run() -> Iterator[Result]:
    for zoom in (1, 3):
        times = race({"one": cave(zoom), "four": cave(zoom, 4), "generated": cave(zoom, is_generated=True)}, 8)
        one, name = times["one"].frame_ms, f"scrolling at zoom {zoom} in {WIDTH}x{HEIGHT}"
        yield Result(f"four lit layers, {name}", times["four"].frame_ms, "one", one, HAS_PIXELS / 2.5 or None)
        yield Result(f"shores and walls, {name}", times["generated"].frame_ms, "plain tiles", one, HAS_PIXELS / 1.5 or None)
    if not CITY.exists():
        print(f"No city: set RAMPFIRE_TEST_ART to a folder that holds maps/city/{CITY.name}")
        return
    loads = [(first_frame_ms(our_city), first_frame_ms(stock_city)) for _ in range(5)]
    ours_ms, stock_ms = map(statistics.median, zip(*loads, strict=True))
    yield Result("a Tiled city: loading, to its first frame", ours_ms, "arcade", stock_ms, 1)
    times = race({"ours": scrolling(our_city(), 1), "arcade": scrolling(stock_city(), 1)}, 12)
    yield Result("the same: scrolling", times["ours"].frame_ms, "arcade", times["arcade"].frame_ms, None if HAS_PIXELS else 1)
