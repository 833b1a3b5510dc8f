"""One step."""

from rampfire.game.rules import cues
from rampfire.game.rules.combat import hurt
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.elements import spring_trap, touch_ground
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain

BLEED_DAMAGE = 2


def move(game: Game, creature: Creature, spot: Spot) -> None:
    creature.face(spot)
    creature.spot = spot
    game.cues.append(cues.Moved(creature, spot))
    if game.level.terrain[spot.cell] == Terrain.DOOR:
        game.level.terrain[spot.cell] = Terrain.OPEN_DOOR
    spring_trap(game, creature)
    touch_ground(game, creature)
    if "bleeding" in creature.statuses:
        hurt(game, creature, BLEED_DAMAGE, "bleeding")
