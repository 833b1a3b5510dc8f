"""Makes a new game, and each level as the hero comes to it. A level depends on the seed and its depth alone."""

from random import Random

import numpy as np

from rampfire.game.rules import boons
from rampfire.game.rules.catalog import HERO, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game, Level, Stack
from rampfire.game.rules.worlds.dungeon import dungeon
from rampfire.game.rules.worlds.overworld import overworld
from rampfire.game.rules.worlds.population import populate
from rampfire.game.rules.worlds.rooms import Marks


def new_game(seed: int) -> Game:
    (level, marks), health = _level(seed, 0), catalog().creatures[HERO].health
    hero = Creature(1, HERO, level.start, health, health, is_friend=True)
    game = Game(seed, Random(seed), level, [hero], [Stack("healing")], {"weapon": "spear"})
    game.look_around()
    populate(game, marks, Random(f"{seed} 0"))
    boons.owe(game, "spell")
    game.look_around()
    return game


def enter(game: Game, depth: int) -> None:
    game.level, marks = _level(game.seed, depth)
    game.hero.spot, game.creatures = game.level.start, [game.hero]
    game.look_around()
    populate(game, marks, Random(f"{game.seed} {depth}"))
    game.look_around()


def _level(seed: int, depth: int) -> tuple[Level, Marks]:
    random = np.random.default_rng([seed % 2**64, depth])
    return overworld(random) if catalog().floors[depth].layout == "overworld" else dungeon(random, depth)
