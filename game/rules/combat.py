"""Blows, wounds and deaths."""

from rampfire.game.rules import cues, inventory
from rampfire.game.rules.catalog import BOSS, Harm, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.grid import Spot
from rampfire.game.rules.state import Game
from rampfire.game.rules.statuses import afflict, relieve
from rampfire.game.rules.terrain import FLYABLE, WALKABLE

INFLICT_CHANCE, DROP_CHANCE = 0.4, 0.05
FIST_DAMAGE, ELITE_DAMAGE = 2, 2
SMALLEST_TO_SPLIT = 6


def strike(game: Game, attacker: Creature, target: Creature) -> None:
    attacker.face(target.spot)
    game.cues.append(cues.Struck(attacker, target))
    relieve(game, attacker, "invisible")
    damage = max(blow_of(game, attacker) + game.random.randint(-1, 1), 1) + ("marked" in target.statuses)
    if attacker.species.behavior == "pack":
        damage += sum(it.key == attacker.key and it.spot.steps_to(target.spot) == 1 for it in game.creatures) - 1
    if "frozen" in target.statuses:
        hurt(game, target, damage * (1 if target is game.hero else 3), "frost", attacker, is_blow=True)
        if target.health > 0:
            relieve(game, target, "frozen")
    else:
        hurt(game, target, damage * (2 if "asleep" in target.statuses else 1), "blow", attacker, is_blow=True)

    weapon = game.worn("weapon") if attacker is game.hero else None
    rank = catalog().elites[attacker.elite] if attacker.elite else None
    for status in (weapon and weapon.status, attacker.species.inflicts, rank and rank.inflicts):
        if isinstance(status, str) and game.random.random() < INFLICT_CHANCE:
            afflict(game, target, status)
    if target.species.behavior == "splitter" and target.health >= SMALLEST_TO_SPLIT:
        _split(game, target)


def blow_of(game: Game, creature: Creature) -> int:
    """The usual damage of a creature's blow."""
    damage = creature.species.damage + ELITE_DAMAGE * bool(creature.elite)
    if creature is game.hero:
        damage = (weapon.power if (weapon := game.worn("weapon")) else FIST_DAMAGE) + game.fragments
    damage += damage // 2 * ("enraged" in creature.statuses)
    return damage // 2 if "shocked" in creature.statuses else damage


def hurt(
    game: Game, target: Creature, damage: int, harm: Harm, source: Creature | None = None, *, is_blow: bool = False
) -> None:
    if target.health <= 0 or target.species.is_townsfolk:
        return
    if is_blow and target is game.hero and (armor := game.worn("armor")):
        damage -= armor.power
    damage = max(damage // 2 if "shielded" in target.statuses else damage, 1)
    target.health, target.is_alert = max(target.health - damage, 0), True
    game.cues.append(cues.HealthChanged(target, -damage, target.health, harm, source))
    relieve(game, target, "asleep")
    if target.health == 0:
        kill(game, target, harm, source)
        return
    phases = target.species.phases
    while (
        target.phase_number + 1 < len(phases)
        and target.health <= phases[target.phase_number + 1].below * target.most_health
    ):
        target.phase_number, target.reloading = target.phase_number + 1, 1
        game.cues.append(cues.PhaseBegan(target, target.phase_number))


def heal(game: Game, creature: Creature, amount: int) -> None:
    if amount := min(amount, creature.most_health - creature.health):
        creature.health += amount
        game.cues.append(cues.HealthChanged(creature, amount, creature.health, None, None))


def kill(game: Game, creature: Creature, harm: Harm, source: Creature | None = None) -> None:
    creature.health = 0
    game.cues.append(cues.Died(creature, harm, source))
    if creature is game.hero:
        game.killer = (
            source.name if source else {"fire": "fire", "poison": "poison", "frost": "the cold"}.get(harm, "her wounds")
        )
        return
    game.creatures.remove(creature)
    if creature.is_friend:
        return
    game.kills += 1
    if creature.key == BOSS:
        game.level.fragment = creature.spot
        for follower in [it for it in game.creatures if not it.is_friend and it.is_alert]:
            kill(game, follower, "age")
    elif WALKABLE[game.level.terrain[creature.spot.cell]] and game.random.random() < DROP_CHANCE * (
        8 if creature.elite else 1
    ):
        for stack in inventory.roll(game.random, "elite" if creature.elite else "common"):
            inventory.add(inventory.container_for(game, creature.spot).stacks, stack)


def can_enter(game: Game, key: str, spot: Spot) -> bool:
    species = catalog().creatures[key]
    if not (game.level.holds(spot) and (FLYABLE if species.flies else WALKABLE)[game.level.terrain[spot.cell]]):
        return False
    # One with any bulk is the only one of its kind, and is not in its own way.
    others = (it for it in game.creatures if not (species.bulk and it.key == key))
    return all(it.spot.steps_to(spot) > it.species.bulk + species.bulk for it in others)


def summon(game: Game, by: Creature, key: str, spot: Spot) -> Creature:
    creature = game.spawn(key, spot, is_friend=by.is_friend)
    creature.is_alert, creature.reloading, creature.faces_left = True, 1, by.faces_left
    game.cues.append(cues.Summoned(creature, spot, by))
    return creature


def room_beside(game: Game, key: str, spot: Spot, steps: int = 1) -> Spot | None:
    free = [other for other in spot.neighbors(steps) if can_enter(game, key, other)]
    return game.random.choice(free) if free else None


def _split(game: Game, slime: Creature) -> None:
    if spot := room_beside(game, slime.key, slime.spot):
        half = summon(game, slime, slime.key, spot)
        half.health = half.most_health = slime.health // 2
        slime.health = slime.most_health = slime.health - half.health
