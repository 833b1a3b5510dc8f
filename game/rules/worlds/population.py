"""Puts monsters and treasure on a level."""

from itertools import zip_longest
from random import Random

import numpy as np

from rampfire.game.rules import inventory
from rampfire.game.rules.catalog import BOSS, catalog
from rampfire.game.rules.combat import can_enter
from rampfire.game.rules.grid import UNREACHABLE, Spot, distances, mask_of, spots_in
from rampfire.game.rules.state import Container, Game
from rampfire.game.rules.statuses import RULES
from rampfire.game.rules.terrain import WALKABLE, Terrain
from rampfire.game.rules.worlds.overworld import towns_of
from rampfire.game.rules.worlds.rooms import Marks
from rampfire.game.rules.worlds.shapes import neighbor_sums

SAFE_TILES = 9
SLEEPING_CHANCE, ELITE_CHANCE_PER_DEPTH = 0.35, 0.025


def populate(game: Game, marks: Marks, random: Random) -> None:
    level, floor = game.level, game.level.floor
    walkable = WALKABLE[level.terrain]
    from_start = distances(mask_of(walkable.shape, level.start), walkable)
    is_plain = np.isin(level.terrain, (Terrain.FLOOR, Terrain.GRASS, Terrain.OIL, Terrain.MEADOW, Terrain.ROAD))
    is_free = (from_start < UNREACHABLE) & is_plain & (neighbor_sums(walkable) >= 7)
    spots = [it for it in spots_in(is_free) if it != level.start and it not in marks]
    random.shuffle(spots)

    # Chests go to the set pieces first, and the dark towns keep what their people left.
    places = [spot for spot, mark in marks.items() if mark == "chest"]
    places += [town.moved(1, 0) for town in towns_of(level.terrain) if town != level.start]
    for table, spot in zip_longest(floor.chests, places):
        stacks = inventory.roll(random, table or "common")
        inventory.add(stacks, *inventory.roll(random, "common"))
        level.containers.append(Container("chest", spot or spots.pop(), stacks))

    for spot, mark in marks.items():
        if mark == "monster":
            _spawn_group(game, random, random.choice(floor.monsters), spot)
        elif mark == "fragment" and floor.guardian == BOSS:
            game.spawn(BOSS, spot)
            level.fragment = None
        elif mark == "fragment" and floor.guardian:
            game.spawn(floor.guardian, spot.moved(0, 1), elite=random.choice(sorted(catalog().elites)))
        elif species := catalog().creatures.get(mark):
            game.spawn(mark, spot, is_friend=species.is_townsfolk)
    lairs = [it.spot for it in game.creatures if it.key == BOSS] + [level.start]
    remote = [spot for spot in spots if all(spot.steps_to(lair) >= SAFE_TILES for lair in lairs)]
    if floor.layout == "overworld" and level.stairs:
        # Near the way that she must go, or she would meet no one.
        detours = from_start.clip(0, 999) + distances(mask_of(walkable.shape, level.stairs), walkable).clip(0, 999)
        remote = random.sample(sorted(remote, key=lambda it: detours[it.cell])[:80], floor.groups)
    for spot in remote[: floor.groups]:
        _spawn_group(game, random, random.choice(floor.monsters), spot)


def _spawn_group(game: Game, random: Random, key: str, spot: Spot) -> None:
    behavior = catalog().creatures[key].behavior
    count = random.randint(2, 3) if behavior == "pack" else 1
    sleeps = behavior != "turret" and random.random() < SLEEPING_CHANCE
    for place in [place for place in (spot, *spot.neighbors()) if can_enter(game, key, place)][:count]:
        is_elite = behavior != "turret" and random.random() < ELITE_CHANCE_PER_DEPTH * game.level.depth
        creature = game.spawn(key, place, elite=random.choice(sorted(catalog().elites)) if is_elite else None)
        creature.faces_left = random.random() < 0.5
        if sleeps:
            creature.statuses["asleep"] = RULES["asleep"].rounds
