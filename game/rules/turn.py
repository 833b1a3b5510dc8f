"""A turn: the hero acts, and then everyone else."""

from rampfire.game.rules import boons, cues, spells, worlds
from rampfire.game.rules.actions import Action, Cast, Choose, Descend, Take, Walk
from rampfire.game.rules.behavior import Round
from rampfire.game.rules.catalog import BOSS
from rampfire.game.rules.combat import can_enter, heal, hurt, kill, room_beside, strike
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.elements import age_ground, touch_ground
from rampfire.game.rules.handling import handle
from rampfire.game.rules.movement import move
from rampfire.game.rules.state import HEALTH_PER_FRAGMENT, Game
from rampfire.game.rules.statuses import HELPLESS, afflict, is_helpless, relieve

BURN_DAMAGE, CATCHING_CHANCE = 2, 0.25
MENDS_IN_ROUNDS = 16
"""With no foe after her in sight, she mends about all of her health in this many."""
# However many foes freeze or stun her, she misses no more than this many turns in a row.
MOST_TURNS_LOST = 1


def take_turn(game: Game, action: Action) -> list[cues.Cue]:
    """Resolve a whole turn at once. An action that cannot be done changes nothing."""
    game.cues = []
    if game.outcome == "playing" and _perform(game, action):
        game.turns += 1
        boons.react(game, 0)
        hero, is_odd = game.hero, game.turns % 2
        rounds = 1 - is_odd * ("hasted" in hero.statuses) + is_odd * ("chilled" in hero.statuses)
        for _ in range(rounds):
            _play_round(game)
        for _ in range(MOST_TURNS_LOST):
            if is_helpless(hero):
                _play_round(game)
        for status in sorted(HELPLESS):
            relieve(game, hero, status)
        game.look_around()
        _meet_boss(game)
    return game.cues


def _perform(game: Game, action: Action) -> bool:
    """Returns whether it took a turn."""
    match action:
        case Walk():
            return _walk(game, action)
        case Cast(spell, target):
            if reason := spells.objection(game, spell, target):
                return _refuse(game, reason)
            spells.cast(game, spell, target)
            return True
        case Choose(index):
            boons.choose(game, index)
            return False
        case Descend():
            return _descend(game)
    return handle(game, action)


def _walk(game: Game, walk: Walk) -> bool:
    hero = game.hero
    if max(abs(walk.dx), abs(walk.dy)) != 1:
        return walk.dx == walk.dy == 0
    spot = hero.spot.moved(walk.dx, walk.dy)
    other = game.creature_at(spot)
    if not (other or can_enter(game, hero.key, spot)):
        return False
    if other and not other.is_friend:
        strike(game, hero, other)
    elif "rooted" in hero.statuses:
        game.cues.append(cues.Told(hero, "You tear at the webs."))
    else:
        if "confused" in hero.statuses and game.random.random() < 0.5:
            spot, other = room_beside(game, hero.key, hero.spot) or hero.spot, None
        # An ally gives way. What she has built crumbles, so that it never seals her in.
        if other and other.species.is_built:
            kill(game, other, "age")
        elif other:
            game.cues += [
                cues.Told(other, f"{other.name.capitalize()}: {other.species.lore}")
            ] * other.species.is_townsfolk
            move(game, other, hero.spot)
        move(game, hero, spot)
        _arrive(game)
    return True


def _arrive(game: Game) -> None:
    hero, level = game.hero, game.level
    if hero.health <= 0:
        return
    if level.fragment == hero.spot:
        level.fragment = None
        game.fragments += 1
        hero.most_health += HEALTH_PER_FRAGMENT
        game.cues.append(cues.FragmentTaken(hero))
        heal(game, hero, 2 * HEALTH_PER_FRAGMENT)
        if game.outcome == "playing":
            boons.owe(game, "boon")
    if (here := level.container_at(hero.spot)) and not here.was_opened:
        here.was_opened = True
        if here.kind == "pile" and len(here.stacks) == 1:
            handle(game, Take(0, here.stacks[0].count))
        else:
            game.cues.append(cues.Opened(hero))
    if level.stairs == hero.spot:
        game.cues.append(cues.Told(hero, "Stairs lead down."))


def _descend(game: Game) -> bool:
    if game.hero.spot != game.level.stairs:
        return _refuse(game, "There are no stairs here.")
    if game.level.fragment:
        return _refuse(game, "The way is too dark. Find this floor's fragment first.")
    worlds.enter(game, game.level.depth + 1)
    game.turns += 1
    game.cues.append(cues.Descended(game.hero))
    return False


def _refuse(game: Game, reason: str) -> bool:
    game.cues.append(cues.Told(game.hero, reason))
    return False


def _play_round(game: Game) -> None:
    if game.outcome != "playing":
        return
    game.rounds += 1
    game.look_around()
    if "cursed" not in game.hero.statuses:
        game.cooldowns = {spell: rounds - 1 for spell, rounds in game.cooldowns.items() if rounds > 1}
    this_round, first_cue = Round(game), len(game.cues)
    for creature in game.creatures[1:]:
        if "asleep" in creature.statuses and creature.health > 0:
            this_round.stir(creature)
            continue
        moves = 1 + ("hasted" in creature.statuses) - game.rounds % 2 * ("chilled" in creature.statuses)
        for _ in range(moves):
            if creature.health > 0 and game.hero.health > 0 and not is_helpless(creature):
                this_round.act(creature)
    age_ground(game)
    for creature in list(game.creatures):
        if creature.health > 0:
            _suffer(game, creature)
    boons.react(game, first_cue)

    hero = game.hero
    if hero.health > 0 and "poisoned" not in hero.statuses and not any(it.is_alert for it in game.foes_in_sight()):
        hero.health = min(hero.health + hero.most_health // MENDS_IN_ROUNDS, hero.most_health)


def _suffer(game: Game, creature: Creature) -> None:
    statuses = creature.statuses
    if "burning" in statuses:
        hurt(game, creature, BURN_DAMAGE, "fire")
        for other in [it for it in game.creatures if it.spot.steps_to(creature.spot) == 1]:
            if "burning" not in other.statuses and game.random.random() < CATCHING_CHANCE:
                afflict(game, other, "burning", statuses.get("burning", 1))
    if "poisoned" in statuses:
        hurt(game, creature, 1, "poison")
    if creature.health <= 0:
        return
    if "healing" in statuses:
        heal(game, creature, 2)
    for status in list(statuses):
        statuses[status] -= 1
        if statuses[status] == 0:
            relieve(game, creature, status)
    touch_ground(game, creature)
    creature.age += 1
    if creature.age == creature.species.lasts:
        kill(game, creature, "age")


def _meet_boss(game: Game) -> None:
    for boss in (it for it in game.foes_in_sight() if it.key == BOSS and not game.has_met_boss):
        game.has_met_boss = boss.is_alert = True
        game.cues.append(cues.BossMet(boss))
