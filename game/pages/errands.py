"""What the hero goes on doing by herself, a step at a time, until there is reason to stop."""

from collections.abc import Callable, Iterator

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.systems.comfort import Comfort

Errand = Iterator[Action]
MOST_REST_TURNS = 300
STEP_SECONDS, REST_SECONDS = 0.09, 0.004


class Runner:
    """Takes an errand's actions at a pace that can be watched."""

    def __init__(self, act: Callable[[Action], None], comfort: Comfort) -> None:
        self._act, self._comfort = act, comfort
        self._errand: Errand | None = None
        self._until_step = 0.0

    def start(self, errand: Errand) -> bool:
        """Its first step is taken at once. Returns whether there was one."""
        self._errand = errand
        return self._step(errand)

    def stop(self) -> None:
        self._errand = None

    def update(self, delta_time: float, may_step: Callable[[], bool]) -> None:
        self._until_step -= delta_time
        while self._errand and self._until_step <= 0 and may_step():
            self._step(self._errand)
        self._until_step = max(self._until_step, 0)

    def _step(self, errand: Errand) -> bool:
        if (action := next(errand, None)) is None:
            self.stop()
            return False
        self._until_step += REST_SECONDS if action == WAIT else max(self._comfort.seconds(STEP_SECONDS), 0.01)
        self._act(action)
        return True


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
