"""How statuses begin, end and meet one another."""

from collections.abc import Mapping
from typing import NamedTuple

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import Status, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game


class Rule(NamedTuple):
    rounds: int
    meaning: str


RULES: Mapping[Status, Rule] = {
    "burning": Rule(4, "2 damage a turn. It spreads, and thaws."),
    "frozen": Rule(4, "Cannot act. A blow breaks the ice, for triple on a foe."),
    "chilled": Rule(5, "Slow. More cold freezes it."),
    "wet": Rule(5, "Will not burn. Freezes, and conducts sparks."),
    "shocked": Rule(3, "Its blows do half damage."),
    "poisoned": Rule(7, "1 damage a turn, and no mending."),
    "bleeding": Rule(5, "Each step costs 2 health."),
    "stunned": Rule(2, "Cannot act."),
    "asleep": Rule(9999, "A blow does double damage."),
    "confused": Rule(5, "Half its steps go astray."),
    "rooted": Rule(4, "Cannot walk. Fire frees it."),
    "marked": Rule(6, "Takes 1 more from every blow."),
    "cursed": Rule(7, "Spells do not recharge."),
    "hasted": Rule(10, "Acts twice as often."),
    "shielded": Rule(10, "Takes half damage."),
    "healing": Rule(6, "Gains 2 health a turn."),
    "enraged": Rule(10, "Its blows do half as much again."),
    "invisible": Rule(12, "Unseen, until it attacks."),
}
HELPLESS: frozenset[Status] = frozenset({"frozen", "stunned", "asleep"})
# What each does away with as it begins.
_ENDS: Mapping[Status, tuple[Status, ...]] = {
    "burning": ("chilled", "rooted", "invisible"),
    "wet": ("burning",),
    "frozen": ("chilled", "wet"),
    "healing": ("poisoned", "bleeding"),
}


def afflict(game: Game, creature: Creature, status: Status, rounds: int | None = None) -> None:
    has = creature.statuses
    if creature.health <= 0:
        return
    if status == "burning" and "frozen" in has:
        relieve(game, creature, "frozen")
        status = "wet"
    elif status == "burning" and "wet" in has:
        relieve(game, creature, "wet")
        return
    elif status in ("chilled", "frozen") and "burning" in has:
        relieve(game, creature, "burning")
        return
    elif status == "chilled" and ("wet" in has or "chilled" in has):
        status = "frozen"
    if status == "frozen" and _is_immune(game, creature, status):
        status = "chilled"
    if _is_immune(game, creature, status) or (status == "chilled" and "frozen" in has):
        return

    for other in _ENDS.get(status, ()):
        relieve(game, creature, other)
    if status in HELPLESS:
        creature.threat = None
    if status not in has:
        game.cues.append(cues.StatusBegan(creature, status))
    has[status] = max(has.get(status, 0), rounds or RULES[status].rounds)


def relieve(game: Game, creature: Creature, status: Status) -> None:
    if creature.statuses.pop(status, None) is not None:
        game.cues.append(cues.StatusEnded(creature, status))


def is_helpless(creature: Creature) -> bool:
    return not HELPLESS.isdisjoint(creature.statuses)


def _is_immune(game: Game, creature: Creature, status: Status) -> bool:
    charm = game.worn("charm") if creature is game.hero else None
    by_rank = catalog().elites[creature.elite].immune if creature.elite else frozenset()
    is_thing = creature.species.behavior == "inert" or creature.species.is_townsfolk
    return is_thing or status in creature.species.immune | by_rank or bool(charm and charm.status == status)
