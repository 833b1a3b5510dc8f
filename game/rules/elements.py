"""Bolts and traps, and what fire, frost, sparks, oil and gas do to the ground and to those on it."""

import numpy as np

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import Bolt
from rampfire.game.rules.combat import hurt
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import UNREACHABLE, Mask, Spot, cells_between, distances, grown, mask_of, spots_in
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import afflict, relieve
from rampfire.game.rules.terrain import CLEAR, Terrain

FIRE_ROUNDS, GAS_ROUNDS, VENTS_EVERY_ROUNDS = 4, 6, 9
SPREAD_CHANCE = 0.55
CONDUCTS_TILES = 5
TRAP_DAMAGE, EXPLOSION_DAMAGE = 4, 8
RADII: dict[Bolt, int] = {"fire": 1, "spores": 1}
BOLTS_OF_TRAPS: dict[int, Bolt] = {Terrain.FIRE_TRAP: "fire", Terrain.GAS_TRAP: "spores", Terrain.FROST_TRAP: "frost"}


def shoot(game: Game, caster: Creature, bolt: Bolt, target: Spot, damage: int) -> None:
    """Fire spares its caster, but no one else."""
    caster.face(target)
    game.cues.append(cues.Shot(caster, bolt, target, RADII.get(bolt, 0)))
    relieve(game, caster, "invisible")
    _burst(game, caster, bolt, target, damage)


def spring_trap(game: Game, creature: Creature) -> None:
    """Traps lie in plain sight, and only foes are careless of them."""
    terrain, spot = game.level.terrain, creature.spot
    if not creature.species.flies and (bolt := BOLTS_OF_TRAPS.get(terrain[spot.cell])):
        terrain[spot.cell] = Terrain.SPENT_TRAP
        game.cues.append(cues.Sprang(creature, bolt, spot))
        _burst(game, None, bolt, spot, TRAP_DAMAGE)


def ignite(game: Game, area: Mask) -> None:
    """Grass there catches fire. Oil and gas go up at once, as far as they reach."""
    level = game.level
    level.terrain[area & (level.terrain == Terrain.ICE)] = Terrain.WATER
    level.fire[area & (level.terrain == Terrain.GRASS) & (level.fire == 0)] = FIRE_ROUNDS
    is_oil = level.terrain == Terrain.OIL
    if not (lit := area & (is_volatile := is_oil | (level.gas > 0))).any():
        return
    blast = distances(lit, is_volatile) < UNREACHABLE
    game.cues.append(cues.Exploded(game.hero, spots_in(lit)[0], spots_in(blast)))
    level.gas[blast], level.terrain[blast & is_oil], level.fire[blast & is_oil] = 0, Terrain.ASH, FIRE_ROUNDS
    for victim in [it for it in game.creatures if blast[it.spot.cell]]:
        afflict(game, victim, "burning")
        hurt(game, victim, EXPLOSION_DAMAGE, "fire")


def _burst(game: Game, caster: Creature | None, bolt: Bolt, target: Spot, damage: int) -> None:
    level, spots = game.level, [target, *target.neighbors()][: 9 if bolt in RADII else 1]
    area = mask_of(level.terrain.shape, *filter(level.holds, spots))
    struck = [it for it in game.creatures if any(map(it.fills, spots)) and it is not caster]

    if bolt == "frost":
        level.terrain[grown(area) & (level.terrain == Terrain.WATER)] = Terrain.ICE
        level.fire[grown(area)] = 0
    elif bolt == "spores":
        level.gas[area & CLEAR[level.terrain]] = GAS_ROUNDS
    elif bolt == "spark":
        struck += _conducted_to(game, target, caster)

    for victim in struck:
        if bolt == "spark" and not victim.fills(target):
            game.cues.append(cues.Arced(victim, target))
        _land(game, caster, bolt, victim, damage)
    if bolt == "fire":
        ignite(game, area)


def _land(game: Game, caster: Creature | None, bolt: Bolt, victim: Creature, damage: int) -> None:
    match bolt:
        case "arrow":
            hurt(game, victim, damage, "blow", caster, is_blow=True)
            afflict(game, victim, "marked")
        case "fire":
            afflict(game, victim, "burning")
            hurt(game, victim, damage, "fire", caster)
        case "frost":
            afflict(game, victim, "chilled" if caster and not caster.is_friend else "frozen")
            hurt(game, victim, damage, "frost", caster)
        case "spark":
            afflict(game, victim, "shocked")
            hurt(game, victim, damage * (2 if "wet" in victim.statuses else 1), "spark", caster)
        case "web":
            afflict(game, victim, "rooted")
        case "curse":
            afflict(game, victim, "cursed")
            hurt(game, victim, damage, "curse", caster)


def _conducted_to(game: Game, target: Spot, caster: Creature | None) -> list[Creature]:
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
    elif "burning" in creature.statuses:
        ignite(game, mask_of(level.terrain.shape, creature.spot))


def age_ground(game: Game) -> None:
    """Fire runs through grass and leaves ash, gas thins away, and vents breathe out more."""
    level = game.level
    if level.fire.any():
        for y, x in np.argwhere(grown(level.fire > 0) & (level.fire == 0) & (level.terrain == Terrain.GRASS)).tolist():
            level.fire[y, x] = (FIRE_ROUNDS + 1) * (game.random.random() < SPREAD_CHANCE)
        level.terrain[(level.fire == 1) & (level.terrain == Terrain.GRASS)] = Terrain.ASH
        ignite(game, grown(level.fire > 1) & ((level.terrain == Terrain.OIL) | (level.gas > 0)))
        level.fire -= level.fire > 0
    level.gas -= level.gas > 0
    if game.rounds % VENTS_EVERY_ROUNDS == 0:
        level.gas[grown(level.terrain == Terrain.VENT) & CLEAR[level.terrain]] = GAS_ROUNDS


def has_line(game: Game, start: Spot, end: Spot) -> bool:
    between = cells_between(start, end)
    return bool(CLEAR[game.level.terrain[tuple(between.T)]].all())
