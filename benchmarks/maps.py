"""Revealing a whole 256x256 map, all of it on screen; and walking on a small map and a huge one."""

import itertools
from collections.abc import Iterator

import arcade
import esper
import floors
import numpy as np
from harness import HEIGHT, WIDTH, Result, Rival, fresh_world, race
from stock_art import textures

from rampfire.components import Tile, TileMap
from rampfire.systems.stage import Stage

TILE, SIDE, SECONDS = 16, 256, 1.5
NAMES = ("floor", "wall", "grass")


def make_map(side: int) -> tuple[Stage, TileMap]:
    fresh_world()
    tiles = np.random.default_rng(0).integers(0, len(NAMES), (side, side))
    level = TileMap(tiles, [Tile(name) for name in NAMES], visible=np.zeros(tiles.shape, bool))
    level.explored[:] = True
    esper.create_entity(level)
    return Stage(tile_size=TILE), level


def under(camera: arcade.Camera2D, rival: Rival) -> Rival:
    draw = rival.draw

    def draw_under_camera() -> None:
        with camera.activate():
            draw()

    rival.draw = draw_under_camera
    return rival


def whole(side: int) -> arcade.Camera2D:
    return arcade.Camera2D(position=(side * TILE / 2,) * 2, zoom=HEIGHT / (side * TILE))


def grown(times: int) -> Rival:
    stage, level = make_map(side := round(SIDE * times**0.5))
    stage.reveal(level.explored, (side / 2, side / 2), SECONDS)
    return under(whole(side), Rival(stage.update, stage.draw))


def stock_reveal() -> Rival:
    """numpy works out every tile's fade, and only the sprites whose alpha changed are touched."""
    kinds = [textures(name)[0] for name in NAMES]
    tiles = np.random.default_rng(0).integers(0, len(NAMES), (SIDE, SIDE))
    sprites = arcade.SpriteList(capacity=SIDE * SIDE)
    for (y, x), kind in np.ndenumerate(tiles):
        sprites.append(sprite := arcade.BasicSprite(kinds[kind], 1, (x + 0.5) * TILE, (y + 0.5) * TILE))
        sprite.color = (76, 92, 143, 0)
    distance = np.hypot(*(np.indices(tiles.shape) - SIDE / 2)).ravel()
    start, alphas, now = distance / distance.max() * SECONDS * 0.7, np.zeros(tiles.size, int), np.zeros(1)

    def update(delta_time: float) -> None:
        now[0] += delta_time
        fresh = (np.clip((now - start) / (SECONDS * 0.3), 0, 1) * 255).astype(int)
        changed = np.flatnonzero(fresh != alphas)
        for index, alpha in zip(changed.tolist(), fresh[changed].tolist(), strict=True):
            sprites[index].alpha = alpha
        alphas[:] = fresh

    return Rival(update, lambda: sprites.draw(pixelated=True))


def walk(side: int) -> Rival:
    """The field of view moves every frame."""
    stage, level = make_map(side)
    steps = itertools.cycle(range(20, 30))

    def step() -> None:
        x = next(steps)
        level.visible[24:40, 20:46] = False
        level.visible[24:40, x : x + 16] = True

    # At zoom 2, both maps fill the screen.
    return under(arcade.Camera2D(position=(32 * TILE, 32 * TILE), zoom=2), Rival(stage.update, stage.draw, step))


def run() -> Iterator[Result]:
    floor = floors.quads(np.array([[WIDTH / 2, HEIGHT / 2]]), np.array([[HEIGHT, HEIGHT]]))
    # 12 rounds of 7 frames span the reveal. That is over in a moment, so this takes the middle one of five.
    races = [
        race({"ours": grown(1), "stock": under(whole(SIDE), stock_reveal()), "floor": floor}, 12) for _ in range(5)
    ]
    reveal = sorted(races, key=lambda it: it["stock"].frame_ms / it["ours"].frame_ms)[2]
    yield Result("256x256 reveal: frame", reveal["ours"].frame_ms, "stock", reveal["stock"].frame_ms, 12)
    yield Result("256x256 reveal: frame", reveal["ours"].frame_ms, "floor", reveal["floor"].frame_ms)

    sizes = race({"small": walk(64), "huge": walk(1024)}, 12)
    yield Result("1024x1024 map: frame", sizes["huge"].frame_ms, "ours at 64x64", sizes["small"].frame_ms, 1 / 1.25)
