"""Scenes in which things change every frame. The host's own writes count, as do the update and the draw."""

import itertools
import statistics
from collections.abc import Callable, Iterator

import arcade
import crowd
import esper
import numpy as np
from harness import HEIGHT, WIDTH, Result, Rival, fresh_world, race, time_frame
from PIL import Image
from stock_art import textures

from rampfire.components import Aura, Burning, Position, Sprite, cues
from rampfire.systems.stage import Stage

BODIES, MONSTERS, HITS, TILE = 5000, 300, 100, 16
PLACES = np.random.default_rng(0).integers(1, (WIDTH // TILE - 1, HEIGHT // TILE - 1), (BODIES, 2))
_luck = np.random.default_rng(1)


def frames_of(values: np.ndarray) -> Iterator[list]:
    """Each frame's values, worked out beforehand. No body has another's, nor the one that it had a frame ago."""
    return itertools.cycle([[tuple(it) if np.ndim(it) else it for it in frame] for frame in values.tolist()])


TRACKS = PLACES + _luck.uniform(-0.5, 0.5, (8, BODIES, 2))
COLORS, SCALES = _luck.integers(64, 256, (8, BODIES, 3)), _luck.uniform(0.7, 1.3, (8, BODIES))


def stock(change: Callable[[arcade.SpriteList, list], None], values: np.ndarray) -> Rival:
    (orc,), sprites, frames = textures("orc"), arcade.SpriteList(capacity=BODIES), frames_of(values)
    sprites.extend(arcade.Sprite(orc, 1, *center) for center in ((PLACES + 0.5) * TILE).tolist())
    return Rival(draw=lambda: sprites.draw(pixelated=True), change=lambda: change(sprites, next(frames)))


def populated(count: int, *effects: type) -> tuple[Stage, list[int]]:
    fresh_world()
    stage = Stage(tile_size=TILE)
    places = PLACES[:count].tolist()
    entities = [esper.create_entity(Position(*it), Sprite("orc"), *(kind() for kind in effects)) for it in places]
    stage.update(1)
    stage.draw()
    return stage, entities


def ours(change: Callable[[list, list], None], values: np.ndarray, kind: type) -> Rival:
    stage, entities = populated(values.shape[1], *[kind] * (kind not in (Position, Sprite)))
    components, frames = [esper.component_for_entity(it, kind) for it in entities], frames_of(values)
    return Rival(stage.update, stage.draw, lambda: change(components, next(frames)))


def set_centers(sprites: arcade.SpriteList, places: list) -> None:
    for sprite, (x, y) in zip(sprites, places, strict=True):
        sprite.center_x, sprite.center_y = x, y


def set_places(positions: list, places: list) -> None:
    for position, (x, y) in zip(positions, places, strict=True):
        position.x, position.y = x, y


def setter(name: str) -> Callable[[list, list], None]:
    def set_all(things: list, values: list) -> None:
        for thing, value in zip(things, values, strict=True):
            setattr(thing, name, value)

    return set_all


def slowest_frame(make: Callable[[], Rival], frames: int, yardstick: Rival) -> tuple[float, float]:
    """The middle one of seven fresh scenes, each timed beside the yardstick."""
    passes = []
    for _ in range(7):
        rival = make()
        slowest = max(time_frame(rival)[1] for _ in range(frames))
        passes.append((slowest, race({"yardstick": yardstick}, rounds=1)["yardstick"].frame_ms))
    ours_ms, yardstick_ms = map(statistics.median, zip(*passes, strict=True))
    return ours_ms, yardstick_ms


def steps(count: int = MONSTERS) -> Rival:
    stage, entities = populated(count)
    monsters, frames = [(it, esper.component_for_entity(it, Position)) for it in entities], itertools.count()

    def turn() -> None:
        if (frame := next(frames)) % 4 == 0:
            for entity, position in monsters:
                position.x += -1 if frame % 8 else 1
                stage.timeline.play(cues.Step(entity))

    return Rival(stage.update, stage.draw, turn)


def hits() -> Rival:
    """Each shows a number of its own."""
    stage, entities = populated(HITS)
    turns = iter([entities])

    def turn() -> None:
        if struck := next(turns, None):
            stage.timeline.play(*(cues.Hit(it, it) for it in struck))

    return Rival(stage.update, stage.draw, turn)


def first_aura() -> Rival:
    fresh_world()
    stage, disc = Stage(tile_size=512), np.hypot(*np.indices((512, 512)) - 255.5) < 240
    stage.images.add("giant", Image.fromarray(np.dstack([disc * np.uint8(255)] * 4)))
    giants = iter([esper.create_entity(Position(0.7, 0.2), Sprite("giant"))])
    stage.prepare(Aura)
    stage.update(1)
    stage.draw()
    return Rival(stage.update, stage.draw, lambda: (giant := next(giants, None)) and esper.add_component(giant, Aura()))


def run(*, has_targets: bool) -> Iterator[Result]:
    """The targets are for our own cost, which is what is left without pixels."""

    def result(
        scene: str, ours_ms: float, peer: str, peer_ms: float, target: float | None, aim: float | None
    ) -> Result:
        return Result(scene, ours_ms, peer, peer_ms, *(target, aim) * has_targets)

    centers = (TRACKS + 0.5) * TILE
    yardstick = stock(set_centers, centers)
    moved = race(
        {"ours": ours(set_places, TRACKS, Position), "x, y": yardstick, "pair": stock(setter("position"), centers)}
    )
    scene = "5,000 bodies, all moved"
    yield result(scene, moved["ours"].frame_ms, "arcade: the yardstick", moved["x, y"].frame_ms, 1, 2)
    yield result(scene, moved["ours"].frame_ms, "arcade, one `position` each", moved["pair"].frame_ms, None, None)

    for scene, name, values in (("the same, all recolored", "color", COLORS), ("all rescaled", "scale", SCALES)):
        times = race({"ours": ours(setter(name), values, Sprite), "stock": stock(setter(name), values)})
        yield result(scene, times["ours"].frame_ms, "arcade", times["stock"].frame_ms, 1 / 1.25, 1)

    for scene, kind, name, values, target, aim in (
        ("`Burning.strength` written on 300", Burning, "strength", _luck.uniform(0.2, 1, (64, MONSTERS)), 1, 2),
        ("`Aura.radius` written on 300", Aura, "radius", _luck.uniform(2, 7, (64, MONSTERS)), 1, 2),
        ("300 fields written with the values they have", Burning, "strength", np.ones((2, MONSTERS)), 10, None),
    ):
        times = race({"ours": ours(setter(name), values, kind), "yardstick": yardstick})
        yield result(scene, times["ours"].frame_ms, "the yardstick", times["yardstick"].frame_ms, target, aim)

    for scene, make, frames in (
        ("300 monsters step, a `play` each: slowest frame", steps, 24),
        ("100 `Hit`s at once: slowest frame", hits, 56),
        ("the first aura on a 512 px sprite: slowest frame", first_aura, 8),
    ):
        ours_ms, yardstick_ms = slowest_frame(make, frames, yardstick)
        yield result(scene, ours_ms, "the yardstick", yardstick_ms, 1 / 2, 1)

    times = race({"ours": crowd.grown(1), "yardstick": yardstick})
    yield result(
        "10,000 under effects, idle", times["ours"].frame_ms, "the yardstick", times["yardstick"].frame_ms, None, None
    )
