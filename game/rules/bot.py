"""A player for demos and tests. It takes only a player's actions, and reads only what the screen would show."""

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action, Cast, Descend, Take, Use, Walk
from rampfire.game.rules.catalog import BOSS, Status
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.handling import is_better
from rampfire.game.rules.spells import objection
from rampfire.game.rules.state import Game, Spell

DRINKS_BELOW, RESTS_BELOW = 0.4, 0.85


class Bot:
    def __init__(self) -> None:
        # It follows a foe to where it was last seen, or it would dither at the edge of sight.
        self._last_seen: tuple[int, Spot] | None = None

    def choose(self, game: Game) -> Action:
        hero, level = game.hero, game.level
        if (here := level.container_at(hero.spot)) and here.stacks:
            return Take(0, here.stacks[0].count)
        if (foes := game.foes_in_sight()) and (action := self._fight(game, foes)):
            return action
        if (
            self._last_seen
            and self._last_seen[0] == level.depth
            and (walk := guide.walk_toward(game, self._last_seen[1]))
        ):
            return walk
        self._last_seen = None
        if action := _better_gear(game) or _read_map(game):
            return action
        is_safe = not (level.fire[hero.spot.cell] or level.gas[hero.spot.cell] or foes)
        if is_safe and hero.health < RESTS_BELOW * hero.most_health:
            return WAIT
        if walk := guide.explore(game):
            return walk
        return Descend() if hero.spot == level.stairs else WAIT

    def _fight(self, game: Game, foes: list[Creature]) -> Action | None:
        hero, foe = game.hero, foes[0]
        steps = hero.spot.steps_to(foe.spot)
        is_dire = any(it.elite or it.key == BOSS for it in foes) or sum(it.is_alert for it in foes) >= 3
        if hero.health < DRINKS_BELOW * hero.most_health and (action := _use(game, "healing")):
            return action
        if is_dire and steps <= 2 and (foe.key == BOSS or hero.health < 0.6 * hero.most_health):
            boosts: tuple[Status, ...] = ("shielded", "enraged", "hasted", "confused")
            if action := next(filter(None, (_use(game, it) for it in boosts if it not in foe.statuses)), None):
                return action

        beside = min(
            hero.spot.neighbors(), key=lambda spot: (bool(objection(game, "wolf", spot)), spot.steps_to(foe.spot))
        )
        wishes: list[tuple[Spell, Spot, bool]] = [
            ("wolf", beside, is_dire),
            ("brazier", beside, is_dire),
            ("fire", foe.spot, steps > 2 and not {"wet", "frozen"} & foe.statuses.keys()),
            ("frost", foe.spot, steps == 1 and foe.health > 10 and not {"burning", "frozen"} & foe.statuses.keys()),
            ("spark", foe.spot, steps > 1 or "wet" in foe.statuses),
        ]
        for spell, target, is_wise in wishes:
            if is_wise and not objection(game, spell, target):
                return Cast(spell, target)
        if steps == 1:
            return Walk(foe.spot.x - hero.spot.x, foe.spot.y - hero.spot.y)
        if walk := guide.walk_toward(game, foe.spot):
            self._last_seen = (game.level.depth, foe.spot)
        return walk


def _use(game: Game, status: Status) -> Use | None:
    usable = (
        index for index, it in enumerate(game.pack) if it.item.kind in ("potion", "scroll") and it.item.status == status
    )
    index = next(usable, None)
    return None if index is None or status in game.hero.statuses else Use(index)


def _read_map(game: Game) -> Use | None:
    """Only on arrival, when it tells the most."""
    is_new = game.level.depth > 0 and game.hero.spot == game.level.start and game.level.explored.mean() < 0.2
    return next((Use(index) for index, it in enumerate(game.pack) if it.item.maps and is_new), None)


def _better_gear(game: Game) -> Use | None:
    return next((Use(index) for index, it in enumerate(game.pack) if is_better(game, it.item)), None)
