"""Ways over the ground that the player knows. Travel, auto-explore and the bot all use them."""

import numpy as np

from rampfire.game.rules.actions import Walk
from rampfire.game.rules.grid import Mask, Spot, grown, mask_of, step_toward
from rampfire.game.rules.state import MAPPED, Game
from rampfire.game.rules.terrain import TRAPS, WALKABLE


def known_ground(game: Game) -> Mask:
    return np.asarray(WALKABLE[game.level.known] & (game.level.explored > 0))


def walk_toward(game: Game, goals: Mask | Spot) -> Walk | None:
    """The first step to the nearest goal. If it can, it goes round traps, fire, gas and what she has built."""
    level, hero, ground = game.level, game.hero.spot, known_ground(game)
    goals = mask_of(ground.shape, goals) if isinstance(goals, Spot) else goals
    if not goals.any():
        return None
    dangers = game.visible & ((level.fire > 0) | (level.gas > 0)) | TRAPS[level.known]
    dangers |= mask_of(ground.shape, *(it.spot for it in game.creatures if it.is_friend and it.species.is_built))
    spot = step_toward(hero, goals, ground & ~dangers) if dangers.any() else None
    spot = spot or step_toward(hero, goals, ground)
    return Walk.between(hero, spot) if spot and (ground[spot.cell] or game.creature_at(spot)) else None


def explore(game: Game) -> Walk | None:
    """A step toward what has been seen and not taken; else the unknown; and once the way is open, the stairs."""
    level, shape = game.level, game.level.terrain.shape
    prizes = [it.spot for it in level.containers if it.was_seen and not it.was_opened]
    prizes += [level.fragment] if level.fragment and level.explored[level.fragment.cell] else []
    stairs = [level.stairs] if level.stairs and level.explored[level.stairs.cell] and not level.fragment else []
    if walk := walk_toward(game, mask_of(shape, *(spot for spot in prizes if spot != game.hero.spot))):
        return walk
    if stairs and ((walk := walk_toward(game, stairs[0])) or stairs[0] == game.hero.spot):
        return walk
    return walk_toward(game, known_ground(game) & grown(level.explored == 0)) or walk_toward(
        game, known_ground(game) & (level.explored == MAPPED)
    )
