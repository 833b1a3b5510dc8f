"""What to say about a tile that is pointed at."""

from rampfire.game.rules import inventory
from rampfire.game.rules.combat import blow_of
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain
from rampfire.game.ui.pen import FADED, GOLD, GREEN, INK, RED
from rampfire.game.ui.tips import Tip
from rampfire.game.ui.vitals import status_tip, turns

GROUND = {
    Terrain.WATER: "Water. It puts out fire, and carries sparks.",
    Terrain.GRASS: "Grass. It burns.",
    Terrain.LAVA: "Lava. Only fliers can cross it.",
    Terrain.ICE: "Ice. Fire melts it.",
    Terrain.STAIRS: "The way down.",
    Terrain.DOOR: "A door.",
    Terrain.TOWN: "A town.",
    Terrain.OIL: "Oil. At a touch of fire, the whole pool goes up.",
    Terrain.VENT: "A vent. Now and then it breathes out gas, which poisons and explodes.",
    Terrain.FIRE_TRAP: "A fire trap. It bursts into flame under whoever treads on it.",
    Terrain.GAS_TRAP: "A gas trap. It lets out poison round whoever treads on it.",
    Terrain.FROST_TRAP: "A frost trap. It freezes whoever treads on it.",
    Terrain.SPENT_TRAP: "A trap that has been sprung. It is harmless.",
    Terrain.HOUSE: "The wall of a house.",
    Terrain.FURNITURE: "Furniture. It blocks steps, but not sight.",
    Terrain.PILLAR: "A pillar. It blocks steps, but not sight.",
    Terrain.LAMP: "A lamp.",
    Terrain.SEA: "Deep water. Only fliers can cross it.",
}


def describe(game: Game, creature: Creature) -> Tip:
    species = creature.species
    name = f"{creature.elite or ''} {species.name}".strip().capitalize()
    if species.is_townsfolk:
        return [(name, GREEN), (f'"{species.lore}"', INK)]
    tip: Tip = [(name, GREEN if creature.is_friend else GOLD), *[(species.lore, FADED)] * bool(species.lore)]
    tip += [(f"Health {creature.health}/{creature.most_health}, damage {blow_of(game, creature)}", INK)]
    if threat := creature.threat:
        tip += [(f"{threat.key.capitalize()} in {turns(threat.rounds)}, for {threat.attack.damage}.", RED)]
    return tip + [line for status in creature.statuses for line in status_tip(status)]


def inspect(game: Game, spot: Spot) -> Tip:
    level, tip = game.level, Tip()
    if not (level.holds(spot) and level.explored[spot.cell]):
        return tip
    if game.visible[spot.cell] and (creature := game.creature_at(spot)):
        tip += describe(game, creature)
    for threat in (it.threat for it in game.foes_in_sight() if it.threat and spot in it.threat.spots):
        tip += [(f"A blow of {threat.attack.damage} falls here in {turns(threat.rounds)}!", RED)]
    if spot == level.fragment:
        tip += [("A fragment of the sun", GOLD)]
    if (container := level.container_at(spot)) and container.was_seen:
        is_shut = container.kind == "chest" and not container.was_opened
        tip += [
            ("A chest" if is_shut else ", ".join(map(inventory.describe, container.stacks)) or "An empty chest", INK)
        ]
    if game.visible[spot.cell] and (level.fire[spot.cell] or level.gas[spot.cell]):
        tip += [("Fire!" if level.fire[spot.cell] else "Poisonous gas. Fire sets it off.", RED)]
    elif words := GROUND.get(Terrain(level.known[spot.cell])):
        tip += [(words, FADED)]
    return tip
