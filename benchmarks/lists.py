"""A host's own SpriteList of 10,000, all adopted, with none and with 100 of them under effects."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import arcade
import esper
from crowd import COUNT, PLACES, TILE
from harness import Result, Rival, fresh_world, race
from stock_art import textures

from rampfire.components import Aura, Burning, Frozen
from rampfire.systems.stage import Stage

AFFECTED = 100


@dataclass
class Renderable:
    sprite: arcade.Sprite


def sprite_list(times: int = 1) -> arcade.SpriteList:
    (orc,), sprites = textures("orc"), arcade.SpriteList(capacity=COUNT * times)
    sprites.extend(arcade.Sprite(orc, 1, *center) for center in ((PLACES + 0.5) * TILE).tolist() * times)
    return sprites


def ours(affected: int, times: int = 1, *, pixelated: bool) -> Rival:
    fresh_world()
    stage, sprites = Stage(tile_size=TILE), sprite_list(times)
    stage.adopt(Renderable, "sprite")
    entities = [esper.create_entity(Renderable(sprite)) for sprite in sprites]
    for entity, effect in zip(entities[:: COUNT // AFFECTED][:affected], itertools.cycle((Burning, Frozen, Aura))):
        esper.add_component(entity, effect())
    stage.update(1)
    return Rival(stage.update, lambda: stage.draw_list(sprites, pixelated=pixelated))


def grown(times: int) -> Rival:
    return ours(AFFECTED * times, times, pixelated=True)


def run() -> Iterator[Result]:
    for name, pixelated in (("pixelated", True), ("smooth", False)):
        sprites = sprite_list()
        stock = Rival(draw=lambda sprites=sprites, pixelated=pixelated: sprites.draw(pixelated=pixelated))
        times = race(
            {"stock": stock, "none": ours(0, pixelated=pixelated), "some": ours(AFFECTED, pixelated=pixelated)}, 20
        )
        stock_ms = times["stock"].frame_ms
        yield Result(f"a host's list, {name}: frame", times["none"].frame_ms, "SpriteList.draw", stock_ms, 1 / 1.2)
        yield Result("the same, 100 affected: frame", times["some"].frame_ms, "SpriteList.draw", stock_ms, 1 / 1.5)
