"""Offers boons, and lets those that she has chosen answer what happens in a turn."""

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import Boon, Status, catalog
from rampfire.game.rules.combat import heal, hurt
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game, Gift
from rampfire.game.rules.statuses import afflict

CHOICES = 3
GIVEN_ROUNDS = 4
_STATUSES_OF_SPELLS: dict[str, Status] = {
    "fire": "burning",
    "frost": "frozen",
    "spark": "shocked",
    "brazier": "shocked",
}


def owe(game: Game, *gifts: Gift) -> None:
    """Let her choose a spell or a boon, once she has chosen any that are already due."""
    game.owed += gifts
    while game.owed and not game.offer:
        game.offer = _offer(game, game.owed[0])
        game.owed = game.owed[not game.offer :]


def choose(game: Game, index: int) -> None:
    if 0 <= index < len(game.offer):
        game.boons.append(game.offer[index])
        game.cues.append(cues.Chose(game.hero, catalog().boons[game.offer[index]]))
        game.offer, game.owed = [], game.owed[1:]
        owe(game)


def react(game: Game, first_cue: int) -> None:
    """Go through the turn's cues from this one on. What a boon does may set off another, but each meets a foe once."""
    boons, done = [catalog().boons[key] for key in game.boons], set[tuple[Boon, Creature]]()
    while first_cue < len(game.cues) and game.hero.health > 0:
        cue, first_cue = game.cues[first_cue], first_cue + 1
        for boon in boons:
            if (foe := _set_off_by(game, boon, cue)) and not foe.is_friend and (boon, foe) not in done:
                done.add((boon, foe))
                _apply(game, boon, foe)


def _offer(game: Game, gift: Gift) -> list[str]:
    """Her first spell is one that harms. Later, two of the boons are ones that she could set off, if there are any."""
    boons = catalog().boons
    keys = [key for key, it in boons.items() if bool(it.teaches) == (gift == "spell") and key not in game.boons]
    if game.boons:
        game.random.shuffle(keys)
    weapon, spells = game.worn("weapon"), map(_STATUSES_OF_SPELLS.get, game.spells)
    causes = {None, *spells, weapon and weapon.status, *(boons[key].inflicts for key in game.boons)}
    usable = [key for key in keys if boons[key].status in causes][: CHOICES - 1]
    return [*usable, *(key for key in keys if key not in usable)][:CHOICES]


def _set_off_by(game: Game, boon: Boon, cue: cues.Cue) -> Creature | None:
    match boon.on, cue:
        case "gains", cues.StatusBegan(creature=foe, status=status) if status == boon.status:
            return foe
        case ("death", cues.Died(creature=foe)) | ("attack", cues.Struck(creature=foe, target=game.hero)):
            pass
        case "blow", cues.Struck(creature=game.hero, target=foe) if foe.health > 0:
            pass
        case _:
            return None
    return foe if boon.status is None or boon.status in foe.statuses else None


def _apply(game: Game, boon: Boon, foe: Creature) -> None:
    game.cues.append(cues.Reacted(foe, boon, foe.spot))
    near = [it for it in game.foes_in_sight() if it.spot.steps_to(foe.spot) <= boon.radius]
    for victim in near:
        if boon.inflicts:
            afflict(game, victim, boon.inflicts)
        if boon.damage:
            hurt(game, victim, boon.damage + game.fragments, boon.harm)
    heal(game, game.hero, boon.heals)
    if boon.gives:
        afflict(game, game.hero, boon.gives, GIVEN_ROUNDS)
    game.cooldowns = {it: rounds - boon.recharges for it, rounds in game.cooldowns.items() if rounds > boon.recharges}
