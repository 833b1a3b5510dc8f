"""Bolts, and what fire, frost, sparks and gas do to the ground and to those on it."""

import numpy as np

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import Bolt
from rampfire.game.rules.combat import hurt
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot, cells_between, distances, grown, mask_of
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import afflict, relieve
from rampfire.game.rules.terrain import CLEAR, Terrain

FIRE_ROUNDS, GAS_ROUNDS = 4, 6
SPREAD_CHANCE = 0.55
CONDUCTS_TILES = 5
RADII: dict[Bolt, int] = {"fire": 1, "spores": 1}


def shoot(game: Game, caster: Creature, bolt: Bolt, target: Spot, damage: int) -> None:
    """Fire spares its caster, but no one else."""
    level, radius = game.level, RADII.get(bolt, 0)
    caster.face(target)
    game.cues.append(cues.Shot(caster, bolt, target, radius))
    relieve(game, caster, "invisible")
    spots = [target, *target.neighbors()][: 9 if radius else 1]
    area = mask_of(level.terrain.shape, *filter(level.holds, spots))
    struck = [it for it in game.creatures if area[it.spot.cell] and it is not caster]

    if bolt == "fire":
        level.terrain[area & (level.terrain == Terrain.ICE)] = Terrain.WATER
        level.fire[area & (level.terrain == Terrain.GRASS)] = FIRE_ROUNDS
    elif bolt == "frost":
        level.terrain[grown(area) & (level.terrain == Terrain.WATER)] = Terrain.ICE
        level.fire[grown(area)] = 0
    elif bolt == "spores":
        level.gas[area & CLEAR[level.terrain]] = GAS_ROUNDS
    elif bolt == "spark":
        struck += _conducted_to(game, target, caster)

    for victim in struck:
        if bolt == "spark" and victim.spot != target:
            game.cues.append(cues.Arced(victim, target))
        _land(game, caster, bolt, victim, damage)


def _land(game: Game, caster: Creature, bolt: Bolt, victim: Creature, damage: int) -> None:
    match bolt:
        case "arrow":
            hurt(game, victim, damage, "blow", caster, is_blow=True)
            afflict(game, victim, "marked")
        case "fire":
            afflict(game, victim, "burning")
            hurt(game, victim, damage, "fire", caster)
        case "frost":
            afflict(game, victim, "frozen" if caster is game.hero else "chilled")
            hurt(game, victim, damage, "frost", caster)
        case "spark":
            afflict(game, victim, "shocked")
            hurt(game, victim, damage * (2 if "wet" in victim.statuses else 1), "spark", caster)
        case "web":
            afflict(game, victim, "rooted")
        case "curse":
            afflict(game, victim, "cursed")
            hurt(game, victim, damage, "sickness", caster)


def _conducted_to(game: Game, target: Spot, caster: Creature) -> list[Creature]:
    """Everyone else who stands in the same water."""
    water = game.level.terrain == Terrain.WATER
    if not water[target.cell]:
        return []
    costs = distances(mask_of(water.shape, target), water)
    waders = (it for it in game.creatures if it is not caster and not it.species.flies)
    return [it for it in waders if 0 < costs[it.spot.cell] <= 2 * CONDUCTS_TILES]


def touch_ground(game: Game, creature: Creature) -> None:
    level, cell = game.level, creature.spot.cell
    if level.gas[cell]:
        afflict(game, creature, "poisoned")
    if creature.species.flies:
        return
    if level.terrain[cell] == Terrain.WATER and "frozen" not in creature.statuses:
        afflict(game, creature, "wet")
    elif level.fire[cell]:
        afflict(game, creature, "burning")
    elif level.terrain[cell] == Terrain.GRASS and "burning" in creature.statuses:
        level.fire[cell] = FIRE_ROUNDS


def age_ground(game: Game) -> None:
    """Fire runs through grass and leaves ash, and gas thins away."""
    level = game.level
    if level.fire.any():
        for y, x in np.argwhere(grown(level.fire > 0) & (level.fire == 0) & (level.terrain == Terrain.GRASS)).tolist():
            level.fire[y, x] = (FIRE_ROUNDS + 1) * (game.random.random() < SPREAD_CHANCE)
        level.terrain[(level.fire == 1) & (level.terrain == Terrain.GRASS)] = Terrain.ASH
        level.gas[level.fire > 0] = 0
        level.fire -= level.fire > 0
    level.gas -= level.gas > 0


def has_line(game: Game, start: Spot, end: Spot) -> bool:
    between = cells_between(start, end)
    return bool(CLEAR[game.level.terrain[tuple(between.T)]].all())
