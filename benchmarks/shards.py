"""100,000 live shards of 2 px, from 391 fully opaque bodies of 32 px. None has faded yet when it is timed."""

import statistics
from collections.abc import Iterator

import arcade
import esper
import floors
import numpy as np
import pygame
from arcade import particles
from harness import BACKGROUND, HEIGHT, WIDTH, Result, Rival, fresh_world, milliseconds, race
from PIL import Image

from rampfire.components import Position, Sprite
from rampfire.systems.stage import Stage

BODY_PX, SHARD_PX, SECONDS = 32, 2, 10
PER_BODY = (BODY_PX // SHARD_PX) ** 2
BODIES = -(-100_000 // PER_BODY)

_random = np.random.default_rng(0)
PIXELS = np.dstack([_random.integers(60, 256, (BODY_PX, BODY_PX, 3)), np.full((BODY_PX,) * 2, 255)]).astype(np.uint8)
CENTERS = _random.uniform(40, (WIDTH - 40, HEIGHT - 40), (BODIES, 2))
CELLS = np.argwhere(np.ones((BODY_PX // SHARD_PX,) * 2)) * SHARD_PX
HOMES = (CENTERS[:, np.newaxis] + CELLS - BODY_PX / 2).reshape(-1, 2)
VELOCITIES = _random.uniform(-4, 4, HOMES.shape)


def start_ours(times: int = 1) -> tuple[Stage, float]:
    """Starting runs from the first call to the end of the update that follows."""
    fresh_world()
    stage = Stage(tile_size=BODY_PX)
    stage.images.add("block", Image.fromarray(PIXELS))
    places = (CENTERS / BODY_PX - 0.5).tolist() * times
    bodies = [esper.create_entity(Position(*place), Sprite("block")) for place in places]
    stage.update(0)

    def start() -> None:
        for body in bodies:
            stage.shatter(body, seconds=SECONDS, shard_px=SHARD_PX)
        stage.update(0.5)

    return stage, milliseconds(start)


def start_arcade() -> tuple[particles.Emitter, float]:
    """One emitter, so one draw call. Its 256 textures are cut beforehand."""
    box = arcade.hitbox.algo_bounding_box
    cuts = [PIXELS[y : y + SHARD_PX, x : x + SHARD_PX].copy() for y, x in CELLS]
    textures = [arcade.Texture(Image.fromarray(cut), hit_box_algorithm=box) for cut in cuts]
    shards = zip(textures * BODIES, (VELOCITIES / 60).tolist(), HOMES.tolist(), strict=True)

    def make(_emitter: particles.Emitter) -> particles.Particle:
        texture, velocity, home = next(shards)
        return particles.FadeParticle(texture, tuple(velocity), SECONDS, tuple(home))

    emitter = particles.Emitter((0, 0), particles.EmitBurst(len(HOMES)), make)
    return emitter, milliseconds(emitter.update)


def pygame_with_numpy() -> Rival:
    """numpy moves the shards, and one `fblits` call draws them from 256 shared, fading surfaces."""
    screen = pygame.Surface((WIDTH, HEIGHT))
    cuts = [pygame.surfarray.make_surface(PIXELS[y : y + SHARD_PX, x : x + SHARD_PX, :3]) for y, x in CELLS]
    surfaces, places, age = cuts * BODIES, HOMES.copy(), np.zeros(1)

    def update(delta_time: float) -> None:
        places[:] += VELOCITIES * delta_time
        age[0] += delta_time
        for cut in cuts:
            cut.set_alpha(int(254 * (1 - age[0] / SECONDS)))

    def draw() -> None:
        screen.fill(BACKGROUND)
        screen.fblits(zip(surfaces, zip(*places.astype(int).T.tolist(), strict=True), strict=True))

    return Rival(update, draw, clears=False)


def grown(times: int) -> Rival:
    stage, _ = start_ours(times)
    return Rival(stage.update, stage.draw)


def run() -> Iterator[Result]:
    starts = [start_ours() for _ in range(5)]
    stage = starts[-1][0]
    emitter, arcade_start_ms = start_arcade()
    yield Result("shards: start", statistics.median(ms for _, ms in starts), "arcade.particles", arcade_start_ms, 100)

    timings = race(
        {
            "ours": Rival(stage.update, stage.draw),
            "arcade.particles": Rival(emitter.update, emitter.draw),
            "pygame-ce": pygame_with_numpy(),
            "floor, quads": floors.quads(HOMES, np.full(HOMES.shape, SHARD_PX)),
        },
        rounds=4,
        frames=4,
    )
    ours_ms = timings.pop("ours").frame_ms
    for peer, timing in timings.items():
        yield Result(
            "shards: frame",
            ours_ms,
            peer,
            timing.frame_ms,
            {"arcade.particles": 12, "floor, quads": 1 / 1.25}.get(peer),
        )
    for stage, _ in starts:
        stage.close()
