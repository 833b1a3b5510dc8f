"""10,000 creatures of 16 px, a third each burning, frozen and with an aura.

Stock is spared work that ours does: it has no embers, no depth order and no entrances, and all of its flames and
glows share one frame, so it swaps textures only when that frame changes.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import arcade
import esper
import floors
import numpy as np
from harness import HEIGHT, WIDTH, Result, Rival, fresh_world, race
from stock_art import glow_textures, textures

from rampfire.components import Aura, Burning, Frozen, Position, Sprite
from rampfire.systems.stage import Stage

COUNT, TILE = 10_000, 16
PLACES = np.random.default_rng(0).integers(0, (WIDTH // TILE, HEIGHT // TILE), (COUNT, 2))


@dataclass(slots=True)
class Place:
    x: float
    y: float


@dataclass(slots=True)
class Drawn:
    sprite: arcade.BasicSprite


class Flames(Drawn):
    pass


class Halo(Drawn):
    pass


class Frost:
    pass


class Stock:
    """esper tracks no changes, so it polls. arcade's setters skip a value that has not changed."""

    def __init__(self) -> None:
        self.halos, self.bodies, self.flames = arcade.SpriteList(), arcade.SpriteList(), arcade.SpriteList()
        self.flame_frames = textures("flame")
        self.halo_frames = glow_textures()
        self.halos.color = arcade.color.GOLD
        self.seconds, self.frame = 0.0, -1
        (orc,) = textures("orc")
        for index, (x, y) in enumerate(PLACES.tolist()):
            body = self._drawn(Drawn, orc, self.bodies)
            if index % 3 == 0:
                effect: object = self._drawn(Flames, self.flame_frames[0], self.flames)
            else:
                effect = Frost() if index % 3 == 1 else self._drawn(Halo, self.halo_frames[0], self.halos)
            esper.create_entity(Place(x, y), body, effect)

    def update(self, delta_time: float) -> None:
        self.seconds += delta_time
        before, self.frame = self.frame, int(self.seconds * 12) % 8
        for _, (place, body) in esper.get_components(Place, Drawn):
            body.sprite.position = ((place.x + 0.5) * TILE, (place.y + 0.5) * TILE)
        frost = arcade.color.LIGHT_BLUE
        for _, (body, _) in esper.get_components(Drawn, Frost):
            body.sprite.color = frost
        for kind, frames in ((Flames, self.flame_frames), (Halo, self.halo_frames)):
            for _, (body, overlay) in esper.get_components(Drawn, kind):
                overlay.sprite.position = body.sprite.position
                if self.frame != before:
                    overlay.sprite.texture = frames[self.frame]

    def draw(self) -> None:
        for sprites in (self.halos, self.bodies, self.flames):
            sprites.draw(pixelated=True)

    @staticmethod
    def _drawn(kind: type[Drawn], texture: arcade.Texture, sprites: arcade.SpriteList) -> Drawn:
        sprites.append(sprite := arcade.BasicSprite(texture))
        return kind(sprite)


def ours(times: int = 1) -> Stage:
    stage = Stage(tile_size=TILE)
    for (x, y), effect in zip(PLACES.tolist() * times, itertools.cycle((Burning, Frozen, Aura))):
        esper.create_entity(Position(x, y), Sprite("orc"), effect())
    stage.update(1)
    return stage


def mover(kind: type) -> Callable[[], None]:
    places = itertools.cycle([place for _, place in esper.get_component(kind)])

    def move() -> None:
        for place in itertools.islice(places, 100):
            place.x, place.y = (place.x + 1) % (WIDTH // TILE), (place.y + 1) % (HEIGHT // TILE)

    return move


def adder(kind: type) -> Callable[[], None]:
    burning = itertools.count(1, 3)
    return lambda: esper.add_component(next(burning), kind())


def floor() -> Rival:
    """Ours draws these quads: a body each, a flame and its embers or a glow for a third each."""
    centers = (PLACES + 0.5) * TILE
    embers = Burning().describe()[1].count
    groups = [(centers, 16), (centers[::3], 16), (centers[2::3], 16 + 2 * Aura().radius)]
    groups.append((np.repeat(centers[::3], embers, axis=0), 1.4))
    sizes = np.concatenate([np.full(group.shape, size) for group, size in groups])
    return floors.quads(np.concatenate([group for group, _ in groups]), sizes)


def grown(times: int) -> Rival:
    fresh_world()
    stage = ours(times)
    return Rival(stage.update, stage.draw)


def run() -> Iterator[Result]:
    fresh_world()
    stock = Stock()
    theirs, their_move = Rival(stock.update, stock.draw), mover(Place)
    fresh_world()
    stage = ours()
    mine, my_move = Rival(stage.update, stage.draw), mover(Position)

    idle = race({"ours": mine, "stock": theirs, "floor": floor()})
    yield Result("crowd, idle: update", idle["ours"].update_ms, "stock", idle["stock"].update_ms, 100)
    yield Result("crowd, idle: frame", idle["ours"].frame_ms, "stock", idle["stock"].frame_ms, 1)
    yield Result("crowd, idle: frame", idle["ours"].frame_ms, "floor", idle["floor"].frame_ms, 1 / 1.5)

    changes = (("100 moved", my_move, their_move, 15), ("1 component added", adder(Frozen), adder(Frost), 3))
    for name, mine.change, theirs.change, target in changes:
        busy = race({"ours": mine, "stock": theirs})
        yield Result(f"crowd, {name}: update", busy["ours"].update_ms, "stock", busy["stock"].update_ms, target)
        yield Result(f"crowd, {name}: frame", busy["ours"].frame_ms, "stock", busy["stock"].frame_ms)
    stage.close()
