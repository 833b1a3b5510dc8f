"""Puts monsters and treasure on a level."""

from random import Random

from rampfire.game.rules import inventory
from rampfire.game.rules.catalog import BOSS, catalog
from rampfire.game.rules.combat import can_enter
from rampfire.game.rules.grid import UNREACHABLE, Spot, distances, mask_of, spots_in
from rampfire.game.rules.state import Container, Game, Stack
from rampfire.game.rules.statuses import RULES
from rampfire.game.rules.terrain import WALKABLE, Terrain
from rampfire.game.rules.worlds.overworld import towns_of
from rampfire.game.rules.worlds.shapes import neighbor_sums

SAFE_TILES = 10
SLEEPING_CHANCE, ELITE_CHANCE_PER_DEPTH = 0.35, 0.025
PILES = 3


def populate(game: Game, random: Random) -> None:
    level, floor = game.level, game.level.floor
    walkable = WALKABLE[level.terrain]
    reachable = distances(mask_of(walkable.shape, level.start), walkable) < UNREACHABLE
    is_plain = (level.terrain != Terrain.STAIRS) & (level.terrain != Terrain.WATER) & (level.terrain != Terrain.TOWN)
    spots = [
        it
        for it in spots_in(reachable & is_plain & (neighbor_sums(walkable) >= 7))
        if it not in (level.start, level.fragment)
    ]
    random.shuffle(spots)

    if floor.layout == "overworld":
        _stock_towns(game, random)
    else:
        level.containers += [Container("chest", spots.pop(), _chest(random, table)) for table in floor.chests]
        level.containers += [
            Container("pile", spots.pop(), inventory.roll(random, "common", 1 + (it == 0))) for it in range(PILES)
        ]

    if floor.guardian == BOSS and level.fragment:
        game.spawn(BOSS, level.fragment)
        level.fragment = None
    elif floor.guardian and level.fragment:
        game.spawn(floor.guardian, level.fragment.moved(0, 1), elite=random.choice(sorted(catalog().elites)))
    lairs = [it.spot for it in game.creatures if it.key in (BOSS, game.hero.key)]
    remote = [spot for spot in spots if all(spot.steps_to(lair) >= SAFE_TILES for lair in lairs)]
    for spot in remote[: floor.groups]:
        _spawn_group(game, random, random.choice(floor.monsters), spot)


def _stock_towns(game: Game, random: Random) -> None:
    """Home has a chest by its gate. The dark towns keep what their people left."""
    level = game.level
    home, other = level.floor.chests
    for town in towns_of(level.terrain):
        level.containers.append(
            Container("chest", town.moved(1, 0), _chest(random, home if town == level.start else other))
        )


def _chest(random: Random, table: str) -> list[Stack]:
    stacks = inventory.roll(random, table)
    for stack in inventory.roll(random, "common", 2):
        inventory.add(stacks, stack)
    return stacks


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
