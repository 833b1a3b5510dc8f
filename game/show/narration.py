"""Puts cues into words."""

from rampfire.game.rules import cues
from rampfire.game.rules.catalog import HERO, Harm
from rampfire.game.rules.state import FRAGMENTS, Game

DEATHS: dict[Harm, str] = {"fire": "burns to ash", "frost": "shatters", "age": "fades away"}
WOUNDS: dict[Harm, str] = {
    "fire": "The fire burns you",
    "frost": "The cold bites you",
    "poison": "The poison sickens you",
    "bleeding": "You bleed",
}
"""For harm that no one deals."""


def words_for(game: Game, cue: cues.Cue) -> str | None:
    creature = cue.creature
    name, is_hero = creature.name.capitalize(), creature.key == HERO
    match cue:
        case cues.Told():
            return cue.words
        case cues.HealthChanged() if is_hero and cue.change < 0:
            wound = f"{cue.source.name.capitalize()} hurts you" if cue.source else WOUNDS.get(cue.harm or "blow")
            return f"{wound or 'You are hurt'} for {-cue.change}."
        case cues.WoundUp():
            return f"{name} {cue.attack.words}!"
        case cues.Sprang():
            return f"{name} {'spring' if is_hero else 'springs'} a trap."
        case cues.Chose():
            return f"You {'learn' if cue.boon.teaches else 'take the boon'} {cue.boon.name}."
        case cues.StatusBegan(status="wet"):
            return None
        case cues.StatusBegan():
            return f"{name} {'are' if is_hero else 'is'} {cue.status}."
        case cues.Summoned() if not creature.is_friend:
            return f"{cue.by.name.capitalize()} {'splits' if cue.by.key == creature.key else 'calls for help'}."
        case cues.Died() if creature.species.behavior != "inert":
            return "You fall." if is_hero else f"{name} {DEATHS.get(cue.harm, 'falls')}."
        case cues.PhaseBegan():
            return creature.species.phases[cue.number].words or None
        case cues.BossMet():
            return "The wolf that ate the sun lifts his head."
        case cues.FragmentTaken():
            return f"A fragment of the sun! You hold {game.fragments} of {FRAGMENTS}, and grow stronger."
        case cues.Descended():
            return f"You go down into {game.level.floor.name.replace('The', 'the', 1)}."
    return None
