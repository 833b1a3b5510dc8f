"""Auto-actions (travel, explore, rest): the hero goes on by herself, a step at a time, until she must stop."""

from collections.abc import Callable, Iterator

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.systems.comfort import Comfort

AutoAction = Iterator[Action]
"""Yields the next action for as long as it should go on."""
MOST_REST_TURNS = 300
STEP_SECONDS, REST_SECONDS = 0.09, 0.004


class Runner:
    """Takes an auto-action's steps at a pace that can be watched."""

    def __init__(self, act: Callable[[Action], None], comfort: Comfort) -> None:
        self._act, self._comfort = act, comfort
        self._auto_action: AutoAction | None = None
        self._until_step = 0.0

    def start(self, auto_action: AutoAction) -> bool:
        """Its first step is taken at once. Returns whether there was one."""
        self._auto_action = auto_action
        return self._step(auto_action)

    def stop(self) -> None:
        self._auto_action = None

    def update(self, delta_time: float, may_step: Callable[[], bool]) -> None:
        self._until_step -= delta_time
        while self._auto_action and self._until_step <= 0 and may_step():
            self._step(self._auto_action)
        self._until_step = max(self._until_step, 0)

    def _step(self, auto_action: AutoAction) -> bool:
        if (action := next(auto_action, None)) is None:
            self.stop()
            return False
        self._until_step += REST_SECONDS if action == WAIT else max(self._comfort.seconds(STEP_SECONDS), 0.01)
        self._act(action)
        return True


def travel(game: Game, goal: Spot) -> AutoAction:
    """With a foe in sight it is one step, or one blow."""
    return _while_safe(game, iter(lambda: guide.walk_toward(game, goal), None))


def explore(game: Game) -> AutoAction:
    return _while_safe(game, iter(lambda: guide.explore(game), None))


def rest(game: Game) -> AutoAction:
    hero = game.hero
    return _while_safe(game, (WAIT for _ in range(MOST_REST_TURNS) if hero.health < hero.most_health or game.cooldowns))


def _while_safe(game: Game, actions: Iterator[Action]) -> AutoAction:
    for action in actions:
        health, had_foes = game.hero.health, bool(game.foes_in_sight())
        yield action
        if had_foes or game.foes_in_sight() or game.hero.health < health:
            return
