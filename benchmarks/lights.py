"""200 flickering torches on a walled map that fills the screen, with none and with ten of them moving."""

import itertools
from collections.abc import Iterator

import arcade
import esper
import numpy as np
import tcod
from harness import HEIGHT, WIDTH, Result, Rival, fresh_world, race
from stock_art import textures

from rampfire.components import Light, Position, Tile, TileMap
from rampfire.systems.stage import Stage

COUNT, MOVING, TILE, RADIUS = 200, 10, 16, 6
_random = np.random.default_rng(0)
WALLS = _random.random((HEIGHT // TILE, WIDTH // TILE)) < 0.12
PLACES = _random.permutation(np.argwhere(~WALLS))[:COUNT, ::-1].tolist()
COLORS = _random.integers(40, 160, (COUNT, 3)).tolist()


def ours(*, moving: int = 0, ambient: str | None = "#202840", times: int = 1) -> Rival:
    fresh_world()
    esper.create_entity(TileMap(WALLS.astype(int), ["floor", Tile("wall", opaque=True)], ambient=ambient))
    positions = [Position(*place) for place in PLACES * times]
    for position, color in zip(positions, COLORS * times, strict=True):
        esper.create_entity(position, Light(color, RADIUS, flicker=0.3))
    stage, frames = Stage(tile_size=TILE), itertools.count()
    stage.update(1)

    def move() -> None:
        # They never come back to a place, so nothing that was worked out before can serve again.
        drift = next(frames) * 0.07
        for position, (x, _) in zip(positions[:moving], PLACES, strict=False):
            position.x = (x + drift) % WALLS.shape[1]

    return Rival(stage.update, stage.draw, move)


def floor_sprites() -> arcade.SpriteList:
    kinds, sprites = [textures(name)[0] for name in ("floor", "wall")], arcade.SpriteList()
    for (y, x), is_wall in np.ndenumerate(WALLS):
        sprites.append(arcade.BasicSprite(kinds[int(is_wall)], 1, (x + 0.5) * TILE, (y + 0.5) * TILE))
    return sprites


def tinted_sprites() -> Rival:
    """Each pool is worked out once; a frame sums them in numpy and tints every tile's sprite."""
    sprites, (y, x), now = floor_sprites(), np.indices(WALLS.shape), np.zeros(1)
    pools = [
        tcod.map.compute_fov(~WALLS, (row, column), RADIUS) * np.maximum(1 - np.hypot(x - column, y - row) / RADIUS, 0)
        for column, row in PLACES
    ]
    weights = np.reshape(pools, (COUNT, -1)).T.astype(np.float32)

    def update(delta_time: float) -> None:
        now[0] += delta_time
        colors = np.float32(COLORS) * (0.85 + 0.15 * np.sin(9 * now + np.arange(COUNT)))[:, np.newaxis].astype("f4")
        for sprite, color in zip(sprites, np.minimum(weights @ colors + 40, 255).astype(int).tolist(), strict=True):
            sprite.color = color

    return Rival(update, lambda: sprites.draw(pixelated=True))


def grown(times: int) -> Rival:
    return ours(times=times)


def run() -> Iterator[Result]:
    rivals = {"still": ours(), "moving": ours(moving=MOVING), "ours, unlit": ours(ambient=None)}
    times = race(rivals | {"tinted sprites": tinted_sprites()}, 10)
    for peer in ("ours, unlit", "tinted sprites"):
        yield Result("200 lights: frame", times["still"].frame_ms, peer, times[peer].frame_ms)
    yield Result("200 lights, 10 moving: frame", times["moving"].frame_ms, "ours, still", times["still"].frame_ms)
