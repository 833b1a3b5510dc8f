"""A turn: the hero acts, then everyone else."""

from dataclasses import dataclass
from typing import Literal

from rampfire.game.rules import cues
from rampfire.game.rules.creatures import Creature
from rampfire.game.rules.grid import grown, mask_of, step_toward
from rampfire.game.rules.state import Game

Spell = Literal["fire", "frost", "wolf", "tower"]
COOLDOWN_TURNS: dict[Spell, int] = {"fire": 4, "frost": 7, "wolf": 20, "tower": 20}
BURN_DAMAGE = 2
POTION_HEALTH = 14


@dataclass(frozen=True)
class Walk:
    """A step, or a blow at whoever stands there. `Walk(0, 0)` waits."""

    dx: int
    dy: int


@dataclass(frozen=True)
class Cast:
    spell: Spell


Action = Walk | Cast


def take_turn(game: Game, action: Action) -> list[cues.Cue]:
    """Resolve a whole turn at once. An action that cannot be done changes nothing."""
    game.cues = []
    if game.outcome != "playing":
        return []
    took_time = _walk(game, action) if isinstance(action, Walk) else _cast(game, action.spell)
    if took_time:
        game.turns += 1
        game.cooldowns = {spell: turns - 1 for spell, turns in game.cooldowns.items() if turns > 1}
        for creature in list(game.creatures.values()):
            if creature.id in game.creatures and game.outcome == "playing":
                if creature is not game.hero and "frost" not in creature.statuses:
                    _act(game, creature)
                _suffer(game, creature)
    return game.cues


def _walk(game: Game, walk: Walk) -> bool:
    hero = game.hero
    spot = hero.spot.moved(walk.dx, walk.dy)
    other = game.creature_at(spot)
    if other is hero:
        return True
    if other and not other.is_friend:
        game.strike(hero, other)
        return True
    if not game.level.walkable[spot.cell]:
        return False

    # An ally gives way. A tower cannot, and crumbles, so that it never seals a corridor.
    if other and other.species.rooted:
        game.remove(other)
    elif other:
        game.move(other, hero.spot)
    game.move(hero, spot)
    if item := game.items.pop(spot, None):
        game.tell(cues.PickedUp, hero, item)
        if item == "potion":
            game.change_health(hero, POTION_HEALTH)
        else:
            game.explored |= grown(game.level.floor)
            game.tell(cues.Mapped, hero)
    return True


def _cast(game: Game, spell: Spell) -> bool:
    hero, foe = game.hero, game.nearest_foe(game.hero)
    if spell in game.cooldowns:
        return _refuse(game, "That spell is not ready.")
    if spell == "fire" or spell == "frost":
        if foe is None:
            return _refuse(game, "There is no foe in sight.")
        game.shoot(hero, foe, spell)
    else:
        spot = game.free_spot_beside(hero.spot, toward=(foe or hero).spot)
        if spot is None:
            return _refuse(game, "There is no room.")
        for earlier in [it for it in game.creatures.values() if it.species.key == spell]:
            game.remove(earlier)
        game.summon(spell, spot, is_friend=True)
    game.cooldowns[spell] = COOLDOWN_TURNS[spell]
    return True


def _refuse(game: Game, reason: str) -> bool:
    game.tell(cues.Refused, game.hero, reason)
    return False


def _act(game: Game, creature: Creature) -> None:
    species, foe = creature.species, game.nearest_foe(creature)
    creature.reloading = max(creature.reloading - 1, 0)
    if not creature.is_awake:
        # Waking takes a turn, which gives the hero the first move.
        creature.is_awake = creature.is_friend or foe is not None
    elif foe and species.bolt and creature.reloading == 0:
        creature.reloading = species.reload
        game.shoot(creature, foe, species.bolt)
        if species.summons and (spot := game.free_spot_beside(creature.spot, toward=foe.spot)):
            game.summon(species.summons, spot, is_friend=creature.is_friend)
    elif species.rooted:
        return
    elif foe and creature.spot.steps_to(foe.spot) == 1:
        game.strike(creature, foe)
    elif foe or creature.spot.steps_to(game.hero.spot) > 1:
        free = game.free_tiles()
        goal = (foe or game.hero).spot
        spot = step_toward(creature.spot, mask_of(free.shape, goal), free)
        if spot and free[spot.cell]:
            game.move(creature, spot)


def _suffer(game: Game, creature: Creature) -> None:
    for element in list(creature.statuses):
        creature.statuses[element] -= 1
        if element != "frost":
            game.change_health(creature, -BURN_DAMAGE)
        if creature.health > 0 and creature.statuses[element] == 0:
            game.end_status(creature, element)
