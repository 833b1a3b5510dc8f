"""Which effect each status is, and which of the timeline's cues show each of the rules'."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from rampfire import components as fx
from rampfire.components import cues as show
from rampfire.game.effects import Allied, Blaze, Bobbing, Mighty
from rampfire.game.rules import cues
from rampfire.game.rules.catalog import BOSS, HERO, Harm, Status, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain
from rampfire.game.show import spells

STATUSES: Mapping[Status, type[fx.Effect]] = {
    "burning": fx.Burning, "frozen": fx.Frozen, "chilled": fx.Chilled, "wet": fx.Wet, "shocked": fx.Shocked,
    "poisoned": fx.Poisoned, "bleeding": fx.Bleeding, "stunned": fx.Stunned, "asleep": fx.Asleep,
    "confused": fx.Confused, "rooted": fx.Rooted, "marked": fx.Marked, "cursed": fx.Cursed, "hasted": fx.Hasted,
    "shielded": fx.Shielded, "healing": fx.Healing, "enraged": fx.Enraged, "invisible": fx.Invisible,
}  # fmt: skip
DEATHS: Mapping[Harm, str] = {
    "blow": "blow",
    "fire": "ash",
    "frost": "ice",
    "spark": "burst",
}
NUMBERS: Mapping[Harm | None, show.NumberKind] = {
    "fire": "fire",
    "frost": "frost",
    "poison": "poison",
    "curse": "magic",
}
HERO_HURT, GOLD, ALLY = "#ff6858", "#ffd860", "#58e8a0"
LEAST_SHOWN_HEALING = 3
"""A trickle shows on her bar alone, since in a crowd every number hides someone."""


# Nothing writes to these effects, so creatures can share them, and a turn need not make them anew.
_shared: Callable[..., fx.Effect] = lru_cache(1024)(lambda kind, *fields, **named: kind(*fields, **named))


def effect_for(status: Status) -> fx.Effect:
    """The effect that shows a status. Those that color the body are weaker, so that a creature keeps its own colors."""
    if status == "frozen":
        return _shared(fx.Frozen, crystals=True)
    return _shared(STATUSES[status], 0.5) if status in ("poisoned", "chilled") else _shared(STATUSES[status])


def effects_of(game: Game, creature: Creature) -> Iterator[fx.Effect]:
    species = creature.species
    is_wading = game.level.terrain[creature.spot.cell] == Terrain.WATER and not species.flies
    yield from (effect_for(status) for status in creature.statuses if not (is_wading and status == "wet"))
    yield _shared(fx.Submerged, 0.3) if is_wading else _shared(fx.Shadow)
    if species.flies:
        yield _shared(Bobbing)
    if creature.key == "brazier":
        yield _shared(Blaze)
    if creature.key == HERO:
        yield _shared(fx.Light, "#ffc880", 6.5 + game.fragments / 2, intensity=0.85)
    elif creature.health < creature.most_health and creature.key != BOSS:
        yield _shared(fx.HealthBar, creature.health / creature.most_health, ALLY if creature.is_friend else HERO_HURT)
    if creature.is_friend and creature.key != HERO and species.behavior not in ("inert", "townsfolk"):
        yield _shared(Allied, ALLY)
    if species.glow:
        tiles = 6 if species.behavior == "turret" and creature.is_friend else 3
        yield _shared(fx.Light, species.glow, tiles, intensity=tiles / 6, flicker=0.2)
    if creature.elite:
        rank = catalog().elites[creature.elite]
        yield from (_shared(fx.Recolored, rank.ramp, 0.8), _shared(Mighty, rank.aura, radius=3))
    if creature.phase.aura:
        yield _shared(Mighty, creature.phase.aura, radius=2)


def cues_for(cue: cues.Cue, entity_of: Callable[[Creature], int]) -> Iterator[show.Cue]:
    who, it = cue.creature, entity_of(cue.creature)
    match cue:
        case cues.Moved():
            yield show.Step(it, cue.to)
        case cues.Struck():
            yield show.Lunge(it, entity_of(cue.target))
        case cues.Shot():
            yield spells.Bolt(it, cue.bolt, cue.target)
        case cues.Sprang():
            yield spells.Burst(cue.bolt, cue.spot)
        case cues.Arced():
            yield show.Beam(cue.start, it, seconds=0.22)
        case cues.Exploded():
            yield from (show.Area(cue.spots, cue.origin, speed=16, strength=2.5), show.Shake(0.3, at=cue.origin))
        case cues.WoundUp() if who.key == BOSS:
            yield show.Animate(it, "crouch")
        case cues.Unleashed():
            yield spells.GreatBlow(it, cue.attack, cue.start, tuple(cue.spots))
        case cues.Reacted():
            yield spells.Reaction(cue.boon, cue.spot)
        case cues.HealthChanged():
            yield from _health_changed(cue, it, entity_of(cue.source) if cue.source else None)
        case cues.StatusBegan():
            yield show.Gain(it, effect_for(cue.status))
        case cues.StatusEnded():
            yield show.Lose(it, STATUSES[cue.status])
        case cues.Summoned():
            yield show.Summon(it, "crumble" if who.species.is_built else "burst", entity_of(cue.by))
        case cues.Died() if who.key == BOSS:
            yield from (show.Lose(it, kind) for kind in (*map(STATUSES.__getitem__, who.statuses), Mighty))
            yield spells.SunSetFree(it, who.spot)
        case cues.Died():
            killer, style = entity_of(cue.source) if cue.source else None, DEATHS.get(cue.harm, "crumble")
            yield show.Shatter(it, style, killer, seconds=2 if who.key == HERO else 0.55)
            if cue.harm != "age":
                yield spells.fallen(show.Stain(it, "scorch" if cue.harm == "fire" else "remains"))
        case cues.PhaseBegan() if who.key == BOSS:
            yield show.OnLanding(
                show.Animate(it, "howl"), show.Flare(it, who.phase.aura or GOLD, 8), show.Shake(0.45, 0.6)
            )
        case cues.FragmentTaken():
            yield spells.Blessing(it, who.spot, "holy")
        case cues.Chose():
            yield spells.Blessing(it, who.spot, cue.boon.ramp)


def _health_changed(cue: cues.HealthChanged, it: int, source: int | None) -> Iterator[show.Cue]:
    is_hero, bleeds = cue.creature.key == HERO, "ice" if cue.harm == "frost" else cue.creature.species.bleeds
    # All that hurts the hero is of one kind, so that it adds up to one number.
    color, kind = HERO_HURT if is_hero else None, NUMBERS.get(None if is_hero else cue.harm, "damage")
    if cue.harm is None:
        yield from [show.Number(it, f"+{cue.change}", kind="heal")] * (cue.change >= LEAST_SHOWN_HEALING)
    elif source is None:
        yield show.Number(it, -cue.change, color, kind=kind)
    else:
        yield show.Hit(it, -cue.change, source, color=color, kind=kind, ramp=bleeds)
        yield from [show.Shake(min(-cue.change / 40, 0.3), 0.2)] * is_hero
    if cue.harm in ("blow", "bleeding") and bleeds in ("blood", "poison"):
        yield spells.fallen(show.Stain(it, ramp=bleeds, radius=min(0.25 - cue.change / 30, 0.6)))
