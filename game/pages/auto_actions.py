"""Auto-actions (travel, explore, rest): the hero goes on by herself, a step at a time, until she must stop."""

from collections.abc import Callable, Generator, Iterator

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action, Walk
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import TRAPS
from rampfire.systems.comfort import Comfort

AutoAction = Generator[Action, None, str | None]
"""Yields the next action for as long as it should go on. Then it returns why it stops, unless that is plain to see."""
MOST_REST_TURNS = 300
STEP_SECONDS, REST_SECONDS = 0.09, 0.004


class Runner:
    """Takes an auto-action's steps at a pace that can be watched."""

    def __init__(self, act: Callable[[Action], None], say: Callable[[str], None], comfort: Comfort) -> None:
        self._act, self._say, self._comfort = act, say, comfort
        self._auto_action: AutoAction | None = None
        self._until_step = 0.0

    def start(self, auto_action: AutoAction) -> None:
        """Begin an auto-action, and take its first step at once."""
        self._auto_action = auto_action
        self._step(auto_action)

    def stop(self) -> None:
        self._auto_action = None

    def update(self, delta_time: float, may_step: Callable[[], bool]) -> None:
        self._until_step -= delta_time
        while self._auto_action and self._until_step <= 0 and may_step():
            self._step(self._auto_action)
        self._until_step = max(self._until_step, 0)

    def _step(self, auto_action: AutoAction) -> None:
        try:
            action = next(auto_action)
        except StopIteration as end:
            self.stop()
            if end.value:
                self._say(end.value)
            return
        self._until_step += REST_SECONDS if action == WAIT else max(self._comfort.seconds(STEP_SECONDS), 0.01)
        self._act(action)


def travel(game: Game, goal: Spot) -> AutoAction:
    """Walk to a tile. With a foe in sight that is one step. A click on the next tile is obeyed whatever lies there."""
    hero, foes = game.hero, game.foes_in_sight()
    if hero.spot.steps_to(goal) == 1 and (guide.known_ground(game)[goal.cell] or game.creature_at(goal)):
        yield Walk.between(hero.spot, goal)
        return None
    if foes and (walk := guide.walk_toward(game, goal)) and not danger_of(game, walk):
        yield walk
        return f"With {foes[0].name} in sight, you go a step at a time."
    reason = yield from _while_safe(game, iter(lambda: guide.walk_toward(game, goal), None))
    return reason or (None if hero.spot == goal else "You know no way there.")


def explore(game: Game) -> AutoAction:
    if foes := game.foes_in_sight():
        return f"You cannot explore with {foes[0].name} in sight."
    reason = yield from _while_safe(game, iter(lambda: guide.explore(game), None))
    has_arrived = game.hero.spot == game.level.stairs and not game.level.fragment
    return reason or ("You stand at the way down." if has_arrived else "There is nowhere left to go.")


def rest(game: Game) -> AutoAction:
    if foes := game.foes_in_sight():
        return f"You cannot rest with {foes[0].name} in sight."
    hero = game.hero
    waits = (WAIT for _ in range(MOST_REST_TURNS) if hero.health < hero.most_health or game.cooldowns)
    return (yield from _while_safe(game, waits)) or "You are rested."


def sighting(game: Game) -> str | None:
    """The reason to stop, if a foe is in sight."""
    foes = game.foes_in_sight()
    return f"You stop: {foes[0].name} is in sight." if foes else None


def danger_of(game: Game, walk: Walk) -> str | None:
    """Why she should not take this step unless she is asked to. If she is confused, it may lead to any side."""
    level, here = game.level, game.hero.spot
    astray = here.neighbors() if "confused" in game.hero.statuses and walk != WAIT else ()
    for spot in filter(level.holds, (here.moved(walk.dx, walk.dy), *astray)):
        if any(it.threat and spot in it.threat.spots for it in game.creatures):
            return "You stop: a blow is about to fall there."
        if spot != here and TRAPS[level.known[spot.cell]]:
            return "You stop: a trap is in the way."
        # From inside a fire or a cloud, the way out may lead through more of it.
        for name, rounds in (("fire", level.fire), ("gas", level.gas)):
            if rounds[spot.cell] and game.visible[spot.cell] and not rounds[here.cell]:
                return f"You stop: {name} is in the way."
    return None


def _while_safe(game: Game, walks: Iterator[Walk]) -> AutoAction:
    for walk in walks:
        if danger := danger_of(game, walk):
            return danger
        health = game.hero.health
        yield walk
        if reason := sighting(game) or ("You stop: you are hurt." if game.hero.health < health else None):
            return reason
    return None
