"""What the hero goes on doing by herself, a step at a time, until there is reason to stop."""

from collections.abc import Iterator

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game

Errand = Iterator[Action]
MOST_REST_TURNS = 300


def travel(game: Game, goal: Spot) -> Errand:
    """With a foe in sight it is one step, or one blow."""
    return _while_safe(game, iter(lambda: guide.walk_toward(game, goal), None))


def explore(game: Game) -> Errand:
    return _while_safe(game, iter(lambda: guide.explore(game), None))


def rest(game: Game) -> Errand:
    hero = game.hero
    return _while_safe(game, (WAIT for _ in range(MOST_REST_TURNS) if hero.health < hero.most_health or game.cooldowns))


def _while_safe(game: Game, actions: Iterator[Action]) -> Errand:
    for action in actions:
        health, had_foes = game.hero.health, bool(game.foes_in_sight())
        yield action
        if had_foes or game.foes_in_sight() or game.hero.health < health:
            return
