"""A player for demos and tests. It takes only a player's actions, and reads only what the screen would show."""

from rampfire.game.rules import guide
from rampfire.game.rules.actions import WAIT, Action, Cast, Choose, Descend, Take, Use, Walk
from rampfire.game.rules.catalog import BOSS, Item, Spell, Status, catalog
from rampfire.game.rules.combat import blow_of
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import UNREACHABLE, Spot, distances, grown, mask_of
from rampfire.game.rules.spells import objection
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import TRAPS, Terrain

DRINKS_BELOW, BOOSTS_BELOW, RESTS_BELOW = 0.3, 0.65, 0.8
BUILDS: dict[str, Status] = {"fire": "burning", "frost": "frozen", "spark": "shocked"}
"""By its first spell, the status that it builds on."""


class Bot:
    def __init__(self) -> None:
        # It follows a foe to where it was last seen, or it would dither at the edge of sight.
        self._last_seen: tuple[int, Spot] | None = None

    def choose(self, game: Game) -> Action:
        hero, level = game.hero, game.level
        if game.offer:
            return _best_boon(game)
        if (here := level.container_at(hero.spot)) and here.stacks:
            return Take(0, here.stacks[0].count)
        foes = game.foes_in_sight()
        if action := _dodge(game, foes) or _drink(game, foes):
            return action
        if hero.statuses.get("invisible", 0) > 1 and hero.health < hero.most_health:
            return WAIT
        if foes and (blow := self._fight(game, foes)):
            return blow
        is_safe = not (level.fire[hero.spot.cell] or level.gas[hero.spot.cell] or foes or "poisoned" in hero.statuses)
        if is_safe and (hero.health < RESTS_BELOW * hero.most_health or "bleeding" in hero.statuses):
            return WAIT
        depth, spot = self._last_seen or (-1, hero.spot)
        if depth == level.depth and (walk := guide.walk_toward(game, spot)):
            return walk
        self._last_seen = None
        going = _better_gear(game) or _read_map(game) or guide.explore(game)
        return going or (Descend() if hero.spot == level.stairs else WAIT)

    def _fight(self, game: Game, foes: list[Creature]) -> Action | None:
        hero, nearest = game.hero, foes[0].steps_to(game.hero)
        # Of those that are nearest, one that will shatter, or else the weakest.
        near = [it for it in foes if it.steps_to(hero) == nearest]
        foe = min(near, key=lambda it: ("frozen" not in it.statuses, it.health))
        is_dire = any(it.elite or it.key == BOSS for it in foes) or sum(it.is_alert for it in foes) >= 3
        if is_dire and nearest <= 2 and hero.health < BOOSTS_BELOW * hero.most_health:
            boosts: tuple[Status, ...] = ("shielded", "enraged", "hasted", "confused")
            if action := next(filter(None, (_use(game, it) for it in boosts if it not in foe.statuses)), None):
                return action

        beside = min(hero.spot.neighbors(), key=lambda it: (bool(objection(game, "wolf", it)), it.steps_to(foe.spot)))
        strongest, is_frozen = max(near, key=lambda it: it.health), "frozen" in foe.statuses
        wishes: list[tuple[Spell, Spot, bool]] = [
            ("wolf", beside, is_dire),
            ("brazier", beside, is_dire),
            ("fire", foe.spot, not {"wet", "frozen", "burning"} & foe.statuses.keys() and _may_burn(game, foe.spot)),
            ("frost", strongest.spot, nearest == 1 and not is_frozen and "burning" not in strongest.statuses),
            ("spark", foe.spot, not (is_frozen and nearest == 1)),
        ]
        for spell, target, is_wise in wishes:
            if is_wise and not objection(game, spell, target):
                return Cast(spell, target)
        if nearest == 1:
            spot = next(filter(foe.fills, hero.spot.neighbors()))
            return Walk.between(hero.spot, spot)
        if walk := guide.walk_toward(game, foe.spot):
            self._last_seen = (game.level.depth, foe.spot)
        return walk


def _dodge(game: Game, foes: list[Creature]) -> Walk | None:
    """Out of the way of a blow that is coming, or else stay out of it."""
    hero, shape = game.hero.spot, game.level.terrain.shape
    threatened = mask_of(shape, *(spot for it in foes if it.threat for spot in it.threat.spots))
    if not threatened[hero.cell]:
        is_idle = grown(threatened)[hero.cell] and foes[0].steps_to(game.hero) > 1
        return WAIT if is_idle else None
    free = (
        guide.known_ground(game)
        & ~TRAPS[game.level.known]
        & ~mask_of(shape, *(spot for it in foes for spot in (it.spot, *it.spot.neighbors()) if it.fills(spot)))
    )
    costs = distances(free & ~threatened, free)
    spot = min(hero.neighbors(), key=lambda it: (costs[it.cell], it.steps_to(foes[0].spot)))
    can_go = costs[spot.cell] < UNREACHABLE and "rooted" not in game.hero.statuses
    return Walk.between(hero, spot) if can_go else None


def _drink(game: Game, foes: list[Creature]) -> Use | None:
    """When she is low or the next turn could kill her, whether or not she is healing already."""
    hero = game.hero
    coming = sum(blow_of(game, it) + 1 for it in foes if it.phase.bolt or it.steps_to(hero) == 1)
    coming += 2 * len({"burning", "poisoned", "bleeding"} & hero.statuses.keys())
    if hero.health > max(coming * (1 + ("chilled" in hero.statuses)), DRINKS_BELOW * hero.most_health * bool(foes)):
        return None
    healing = (Use(index) for index, it in enumerate(game.pack) if it.item.status == "healing")
    return next(healing, _use(game, "invisible") if foes else None)


def _may_burn(game: Game, target: Spot) -> bool:
    """Is it safe to cast fire there? Not if she stands in oil, gas or grass that the fire could reach."""
    level, cell = game.level, game.hero.spot.cell
    is_grass_near = level.known[cell] == Terrain.GRASS and target.steps_to(game.hero.spot) <= 4
    return not (is_grass_near or level.known[cell] == Terrain.OIL or level.gas[cell])


def _best_boon(game: Game) -> Choose:
    """The bot's choice from an offer. Its first spell goes by the seed, so that its games try each build."""
    if not game.boons:
        return Choose(game.seed % len(game.offer))
    status, offered = BUILDS.get(game.spells[0]), [catalog().boons[key] for key in game.offer]
    worth = [(it.teaches != "wall", it.status == status, it.status is None) for it in offered]
    return Choose(worth.index(max(worth)))


def _use(game: Game, status: Status) -> Use | None:
    usable = (
        at for at, it in enumerate(game.pack) if it.item.kind in ("potion", "scroll") and it.item.status == status
    )
    index = next(usable, None)
    return None if index is None or status in game.hero.statuses else Use(index)


def _read_map(game: Game) -> Use | None:
    """The reading of a map scroll, if she has one and has just arrived, which is when it tells the most."""
    is_new = game.level.depth > 0 and game.hero.spot == game.level.start and game.level.explored.mean() < 0.2
    return next((Use(index) for index, it in enumerate(game.pack) if it.item.maps and is_new), None)


def _better_gear(game: Game) -> Use | None:
    """A weapon is worth more if it inflicts what her boons build on."""
    wanted = [catalog().boons[key].status for key in game.boons]

    def worth(item: Item | None) -> float:
        fits = item and item.kind == "weapon" and item.status and 0.5 + wanted.count(item.status)
        return item.power - 0.4 * item.recharge + (fits or 0) if item else 0

    gear = ((index, it.item, it.item.kind) for index, it in enumerate(game.pack))
    for index, item, kind in gear:
        if (kind == "weapon" or kind == "armor" or kind == "charm") and worth(item) > worth(game.worn(kind)):
            return Use(index)
    return None
