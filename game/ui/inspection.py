"""What to say about a tile that is pointed at."""

from rampfire.game.rules import inventory
from rampfire.game.rules.combat import blow_of
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import RULES
from rampfire.game.rules.terrain import Terrain
from rampfire.game.ui.hud import Tip
from rampfire.game.ui.pen import FADED, GOLD, GREEN, INK, RED

GROUND = {
    Terrain.WATER: "Water. It puts out fire, and carries sparks.",
    Terrain.GRASS: "Grass. It burns.",
    Terrain.LAVA: "Lava. Only fliers can cross it.",
    Terrain.ICE: "Ice. Fire melts it.",
    Terrain.STAIRS: "The way down.",
    Terrain.DOOR: "A door.",
    Terrain.TOWN: "A town.",
}


def inspect(game: Game, spot: Spot) -> Tip:
    level, tip = game.level, Tip()
    if not (level.holds(spot) and level.explored[spot.cell]):
        return tip
    if game.visible[spot.cell] and (creature := game.creature_at(spot)):
        name = f"{creature.elite or ''} {creature.species.name}".strip().capitalize()
        tip += [(name, GREEN if creature.is_friend else GOLD), (creature.species.lore, FADED)]
        tip += [(f"Health {creature.health} / {creature.most_health}, damage {blow_of(game, creature)}", INK)]
        tip += [(f"{status.capitalize()}: {RULES[status].meaning}", RED) for status in creature.statuses]
    if spot == level.fragment:
        tip += [("A fragment of the sun", GOLD)]
    if (container := level.container_at(spot)) and container.was_seen:
        is_shut = container.kind == "chest" and not container.was_opened
        tip += [
            ("A chest" if is_shut else ", ".join(map(inventory.describe, container.stacks)) or "An empty chest", INK)
        ]
    if game.visible[spot.cell] and (level.fire[spot.cell] or level.gas[spot.cell]):
        tip += [("Fire!" if level.fire[spot.cell] else "Poisonous spores.", RED)]
    elif words := GROUND.get(Terrain(level.known[spot.cell])):
        tip += [(words, FADED)]
    return tip
