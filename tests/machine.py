"""A host that does anything in any order. Its moves are data, so that another host can make them again."""

import copy
import random

import esper
import numpy as np
from support import EFFECTS, as_image, image_widget, noise

from rampfire.components import Burning, Effect, Frozen, Gas, Light, Position, Sprite, Tile, TileMap
from rampfire.tools.testing import frame, fresh_world

SIDE = 6
IMAGES = ["orc", "rat", "bat", "slime", "wolf"]
WRITES = [
    (Position, "x", [0, 1.5, 4]),
    (Position, "y", [0.25, 2, 5]),
    (Sprite, "image", IMAGES),
    (Sprite, "angle", [0, 33, 90]),
    (Sprite, "color", ["white", "red", "#ffffff80"]),
    (Sprite, "layer", [0, 1]),
    (Sprite, "scale", [1, 2]),
    (Sprite, "ramp", [None, "gold", "ice"]),
    (Sprite, "visible", [True, False]),
    (Burning, "ramp", ["fire", "hellfire"]),
    (Frozen, "strength", [0.3, 1]),
    (Light, "color", ["red", "cyan"]),
]


def random_moves(seed):
    """Endless. Each is a method of `Host`, and its arguments; the first of those picks among the creatures."""
    rng = random.Random(seed)
    pick, kinds = rng.choice, [*EFFECTS, *[Burning, Frozen, Light] * 6]

    def write():
        kind, name, values = pick(WRITES)
        return "write", kind, name, pick(values)

    makers = {
        lambda: ("create", Position(rng.uniform(0, 5), rng.randrange(SIDE)), pick(IMAGES), pick(kinds)()): 6,
        lambda: ("add", pick(kinds)()): 6,
        lambda: ("add", Position(rng.randrange(SIDE), 2)): 1,
        lambda: ("strip",): 3,
        write: 8,
        lambda: ("delete", rng.random() < 0.5): 1.5,
        lambda: ("reap",): 1,
        lambda: ("shatter", pick(["burst", "ash", "ice"])): 1.5,
        lambda: ("summon",): 1.5,
        lambda: (
            "repaint",
            pick(["tiles", "visible", "explored", "density"]),
            rng.randrange(SIDE**2),
            pick([0, 1]),
        ): 6,
        lambda: ("start_over", pick([None, "#405080"])): 0.4,
        lambda: ("visit_another_world",): 1,
        lambda: ("resize", pick([(96, 96), (61, 130), (200, 80)]), pick([1, 2]), pick([(0, 0), (23, 9)])): 1,
        lambda: ("transition", rng.randrange(99), pick(["burn", "tiles_circle", "push_left", "hex_flip"])): 2,
    }
    while True:
        name, *arguments = rng.choices(list(makers), list(makers.values()))[0]()
        yield name, rng.randrange(1000), *arguments


class Host:
    def __init__(self, stage):
        self.stage, self.widget, self.view = stage, image_widget(noise(24, 24)), ((96, 96), 1, (0, 0))
        self.start_over(0, "#405080")

    def make(self, move):
        name, choice, *arguments = copy.deepcopy(move)
        living = sorted(entity for entity, _ in esper.get_component(Sprite) if esper.entity_exists(entity))
        if name not in ("add", "strip", "write", "delete", "shatter", "summon"):
            getattr(self, name)(choice, *arguments)
        elif living:
            getattr(self, name)(living[choice % len(living)], *arguments)

    def picture(self):
        size, zoom, corner = self.view
        return frame(lambda: (self.stage.draw(), self.widget.draw()), size, zoom=zoom, corner=corner)

    def checkpoint(self):
        """All that the picture may depend on, once nothing is playing."""
        self.stage.settle()
        self.widget.settle()
        entities = sorted(entity for kind in (Sprite, TileMap) for entity, _ in esper.get_component(kind))
        world = [esper.components_for_entity(entity) for entity in entities if esper.entity_exists(entity)]
        return copy.deepcopy(world), self.stage.clock.now, self.widget.image, self.view

    def restore(self, checkpoint):
        world, now, image, self.view = checkpoint
        esper.clear_database()
        for components in copy.deepcopy(world):
            esper.create_entity(*components)
        self.stage.clock.seek(now)
        self.widget.show(image)
        self.stage.settle()

    def update(self, _, delta_time):
        self.stage.update(delta_time)
        self.widget.update(delta_time)

    def create(self, seed, position, image, effect):
        esper.create_entity(position, Sprite(image, seed=seed), effect)

    def add(self, entity, component):
        esper.add_component(entity, component)

    def strip(self, entity):
        if worn := [type(it) for it in esper.components_for_entity(entity) if isinstance(it, Effect)]:
            esper.remove_component(entity, worn[0])

    def write(self, entity, kind, name, value):
        if component := esper.try_component(entity, kind):
            setattr(component, name, value)

    def delete(self, entity, immediate):
        esper.delete_entity(entity, immediate)

    def reap(self, _):
        esper.clear_dead_entities()

    def shatter(self, entity, style):
        self.stage.shatter(entity, style=style)
        esper.delete_entity(entity)

    def summon(self, entity):
        self.stage.summon(entity)

    def repaint(self, _, name, place, value):
        ((_, owner),) = esper.get_component(Gas if name == "density" else TileMap)
        getattr(owner, name).flat[place] = value

    def start_over(self, _, ambient):
        esper.clear_database()
        level = TileMap(np.zeros((SIDE, SIDE), int), ["floor", Tile("wall", opaque=True)], ambient=ambient)
        esper.create_entity(level, Gas(np.zeros((SIDE, SIDE))))

    def visit_another_world(self, _):
        with fresh_world():
            esper.create_entity(Position(1, 1), Sprite("skeleton"), Burning())
            self.stage.update(0)

    def resize(self, _, *view):
        self.view = view

    def transition(self, _, seed, kind):
        self.widget.show(as_image(noise(24, 24, seed=seed)), kind)
