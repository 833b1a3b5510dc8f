"""Ten thousand stains, and weather over the whole screen, each beside the bare map and beside stock arcade."""

from collections.abc import Iterator

import arcade
import esper
import numpy as np
from harness import DELTA_TIME, HEIGHT, WIDTH, Result, Rival, fresh_world, milliseconds, race

from rampfire.components import TileMap, Weather, cues
from rampfire.systems.render import Bloom
from rampfire.systems.stage import Stage

TILE, STAINS = 16, 10_000
SHAPE = HEIGHT // TILE, WIDTH // TILE
SPOTS = np.random.default_rng(0).uniform(0, SHAPE[::-1], (STAINS, 2))
DROPS = 3 * SHAPE[0] * SHAPE[1] // 2
"""As many as our heaviest rain has in the air."""


def field(*components: object) -> tuple[Stage, Rival]:
    fresh_world()
    esper.create_entity(TileMap(np.zeros(SHAPE, int), ["grass"]), *components)
    stage = Stage(tile_size=TILE)
    return stage, Rival(stage.update, stage.draw)


def with_sprites(texture: arcade.Texture, places: np.ndarray, fall_px: float = 0) -> Rival:
    """Our bare map, and over it what a user of arcade would write."""
    stage, rival = field()
    sprites = arcade.SpriteList[arcade.BasicSprite]()
    sprites.extend(arcade.BasicSprite(texture, 1, *it) for it in (places * TILE).tolist())

    def fall() -> None:
        for it in sprites:
            it.center_y = (it.center_y - fall_px) % HEIGHT

    rival.draw, rival.change = lambda: (stage.draw(), sprites.draw(pixelated=True)), fall if fall_px else rival.change
    return rival


def run() -> Iterator[Result]:
    stage, stained = field()
    stains = [cues.Stain(tuple(it)) for it in SPOTS.tolist()]
    halves = [
        milliseconds(lambda half=half: (stage.timeline.play(*half), stage.update(DELTA_TIME)))
        for half in (stains[: STAINS // 2], stains[STAINS // 2 :])
    ]
    yield Result("laying the second 5,000 stains", halves[1], "the first", halves[0], 0.8)
    stage, bloomed = field()
    stage.post_passes.append(Bloom())
    times = race(
        {
            "bare": field()[1],
            "stained": stained,
            "sprites": with_sprites(arcade.make_circle_texture(TILE, arcade.color.RED), SPOTS),
            "rain": field(Weather("rain", 1))[1],
            "drops": with_sprites(arcade.Texture.create_empty("drop", (2, 8), arcade.color.WHITE), SPOTS[:DROPS], 4),
            "bloomed": bloomed,
        }
    )
    bare, stained_ms, rain_ms = (times[it].frame_ms for it in ("bare", "stained", "rain"))
    yield Result("10,000 stains in view: frame", stained_ms, "the bare map", bare, 0.8)
    yield Result("the same", stained_ms, "a sprite for each", times["sprites"].frame_ms)
    yield Result("the heaviest rain, over the whole screen: frame", rain_ms, "the bare map", bare)
    yield Result("the same", rain_ms, "a sprite for each drop", times["drops"].frame_ms, 1)
    yield Result("bloom: frame", times["bloomed"].frame_ms, "the bare map", bare)
