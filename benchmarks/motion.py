"""Scenes in which things change every frame. The host's own writes count, as do the update and the draw."""

import itertools
import statistics
from collections.abc import Callable, Iterator
from functools import partial

import arcade
import crowd
import esper
import numpy as np
from harness import HAS_PIXELS, HEIGHT, WIDTH, Result, Rival, fresh_world, race, time_frame
from PIL import Image
from stock_art import textures

from rampfire.components import Aura, Burning, Clip, Clips, Position, Sprite, cues
from rampfire.systems.stage import Stage
from rampfire.tools.canvas import Canvas

BODIES, FIGURES, MONSTERS, HITS, TILE = 5000, 2000, 300, 100, 16
PLACES = np.random.default_rng(0).integers(1, (WIDTH // TILE - 1, HEIGHT // TILE - 1), (BODIES, 2))
_random = np.random.default_rng(1)


def frames_of(values: np.ndarray) -> Iterator[list]:
    """Each frame's values, worked out beforehand. No body has another's, nor the one that it had a frame ago."""
    return itertools.cycle([[tuple(it) if np.ndim(it) else it for it in frame] for frame in values.tolist()])


TRACKS = PLACES + _random.uniform(-0.5, 0.5, (8, BODIES, 2))
COLORS, SCALES = _random.integers(64, 256, (8, BODIES, 3)), _random.uniform(0.7, 1.3, (8, BODIES))
ONES = np.ones((2, MONSTERS))
FIELDS = {
    "the same, all recolored": (Sprite, "color", COLORS),
    "the same, all rescaled": (Sprite, "scale", SCALES),
    "`Burning.strength` written on 300": (Burning, "strength", _random.uniform(0.2, 1, (64, MONSTERS))),
    "`Aura.radius` written on 300": (Aura, "radius", _random.uniform(2, 7, (64, MONSTERS))),
}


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


def hits(amounts: int = 12) -> Rival:
    """They do from 1 to `amounts` of damage, and each amount is a picture to make."""
    stage, entities = populated(HITS)
    turns = iter([entities])

    def turn() -> None:
        if struck := next(turns, None):
            stage.timeline.play(*(cues.Hit(it, 1 + it % amounts) for it in struck))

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


def figure_cells() -> list[Image.Image]:
    """Eight frames of an orc that bobs, in cells of 48 pixels, as a bought pack has them."""
    orc = np.asarray(textures("orc")[0].image)
    return [Image.fromarray(np.pad(orc, ((16 + it, 16 - it), (16, 16), (0, 0)))) for it in (0, 1, 2, 3, 4, 3, 2, 1)]


def our_figures() -> Rival:
    """They are out of step, so some change frame in every update."""
    fresh_world()
    stage = Stage(tile_size=TILE)
    for number, cell in enumerate(cells := figure_cells()):
        stage.images.add(f"cell {number}", cell)
    clips = Clips(idle=Clip([f"cell {number}" for number in range(len(cells))], fps=12))
    for group in np.array_split(PLACES[:FIGURES], 20):
        for place in group.tolist():
            esper.create_entity(Position(*place), Sprite(clips))
        stage.update(1 / 30)
    return Rival(stage.update, stage.draw)


def stock_figures() -> Rival:
    keyframes = [arcade.TextureKeyframe(arcade.Texture(it), 83) for it in figure_cells()]
    sprites, animation = arcade.SpriteList(capacity=FIGURES), arcade.TextureAnimation(keyframes)
    for group in np.array_split((PLACES[:FIGURES] + 0.5) * TILE, 20):
        sprites.extend(arcade.TextureAnimationSprite(x, y, animation=animation) for x, y in group.tolist())
        sprites.update_animation(1 / 30)
    return Rival(sprites.update_animation, lambda: sprites.draw(pixelated=True))


def check_with_pixels() -> None:
    """Each scene's picture must differ from that of a twin whose host writes nothing, or it would time nothing."""
    scenes = [partial(ours, set_places, TRACKS, Position), steps, hits, first_aura]
    scenes += [partial(ours, setter(name), values, kind) for kind, name, values in FIELDS.values()]
    for make in scenes:
        pictures = []
        for writes in (True, False):
            rival = make()
            if writes:
                rival.change()
            rival.update(0.05)
            pictures.append(Canvas(WIDTH, HEIGHT).capture(rival.draw))
        assert not np.array_equal(*pictures), make
    for rival in (our_figures(), stock_figures()):
        pictures = [(rival.update(0.1), Canvas(WIDTH, HEIGHT).capture(rival.draw))[1] for _ in range(2)]
        assert not np.array_equal(*pictures)


def result(scene: str, ours_ms: float, peer: str, peer_ms: float, *goals: float) -> Result:
    """The goals are for our own cost, which is what is left without pixels."""
    return Result(scene, ours_ms, peer, peer_ms, *(() if HAS_PIXELS else goals))


def run() -> Iterator[Result]:
    if HAS_PIXELS:
        check_with_pixels()
    centers = (TRACKS + 0.5) * TILE
    yardstick = stock(set_centers, centers)
    moved = race(
        {"ours": ours(set_places, TRACKS, Position), "x, y": yardstick, "pair": stock(setter("position"), centers)}
    )
    scene = "5,000 bodies, all moved"
    yield result(scene, moved["ours"].frame_ms, "arcade: the yardstick", moved["x, y"].frame_ms, 1, 2)
    yield result(scene, moved["ours"].frame_ms, "arcade, one `position` each", moved["pair"].frame_ms)

    for scene, (kind, name, values) in FIELDS.items():
        peer, goals = ("arcade", (1 / 1.25, 1)) if kind is Sprite else ("the yardstick", (1, 2))
        rival = stock(setter(name), values) if kind is Sprite else yardstick
        times = race({"ours": ours(setter(name), values, kind), peer: rival})
        yield result(scene, times["ours"].frame_ms, peer, times[peer].frame_ms, *goals)

    times = race({"ours": our_figures(), "arcade": stock_figures()})
    yield result("2,000 animated figures", times["ours"].frame_ms, "arcade", times["arcade"].frame_ms, 1, 2)

    for scene, rival, goals in (
        ("300 fields written with the values they have", ours(setter("strength"), ONES, Burning), [10]),
        ("10,000 under effects, idle", crowd.grown(1), []),
    ):
        times = race({"ours": rival, "yardstick": yardstick})
        yield result(scene, times["ours"].frame_ms, "the yardstick", times["yardstick"].frame_ms, *goals)

    for scene, make, frames, goals in (
        ("300 monsters step, a `play` each: slowest frame", steps, 24, (1 / 2, 1)),
        ("100 `Hit`s at once: slowest frame", hits, 56, (1 / 2, 1)),
        ("the same, no two numbers alike", partial(hits, HITS), 56, ()),
        ("the first aura on a 512 px sprite: slowest frame", first_aura, 8, (1 / 2, 1)),
    ):
        ours_ms, yardstick_ms = slowest_frame(make, frames, yardstick)
        yield result(scene, ours_ms, "the yardstick", yardstick_ms, *goals)
