"""Which effect each status is, and which of the timeline's cues show each of the rules'."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from rampfire import components as fx
from rampfire.components import HealthBar
from rampfire.components import cues as show
from rampfire.game.effects import Blaze, Bobbing
from rampfire.game.rules import cues
from rampfire.game.rules.catalog import BOSS, HERO, Bolt, Status, catalog
from rampfire.game.rules.creature import Creature
from rampfire.game.rules.state import Game
from rampfire.game.rules.terrain import Terrain

STATUSES: Mapping[Status, type[fx.Effect]] = {
    "burning": fx.Burning, "frozen": fx.Frozen, "chilled": fx.Chilled, "wet": fx.Wet, "shocked": fx.Shocked,
    "poisoned": fx.Poisoned, "bleeding": fx.Bleeding, "stunned": fx.Stunned, "asleep": fx.Asleep,
    "confused": fx.Confused, "rooted": fx.Rooted, "marked": fx.Marked, "cursed": fx.Cursed, "hasted": fx.Hasted,
    "shielded": fx.Shielded, "healing": fx.Healing, "enraged": fx.Enraged, "invisible": fx.Invisible,
}  # fmt: skip
BOLT_RAMPS: Mapping[Bolt, str] = {
    "fire": "fire",
    "frost": "frostfire",
    "web": "bone",
    "curse": "hellfire",
    "spores": "poison",
}
DEATHS: Mapping[cues.Harm, str] = {
    "blow": "blow",
    "fire": "ash",
    "frost": "ice",
    "spark": "burst",
    "sickness": "crumble",
    "age": "crumble",
}
HURT, HERO_HURT, HEALED, GOLD = "#ffe8c8", "#ff6858", "#88ff88", "#ffd860"


# Nothing writes to these effects, so creatures can share them, and a turn need not make them anew.
_shared: Callable[..., fx.Effect] = lru_cache(1024)(lambda kind, *fields, **named: kind(*fields, **named))


def effects_of(game: Game, creature: Creature) -> Iterator[fx.Effect]:
    species = creature.species
    is_wading = game.level.terrain[creature.spot.cell] == Terrain.WATER and not species.flies
    yield from (_shared(STATUSES[status]) for status in creature.statuses if not (is_wading and status == "wet"))
    yield _shared(fx.Submerged, 0.3) if is_wading else _shared(fx.Shadow)
    if species.flies:
        yield _shared(Bobbing)
    if creature.key == "brazier":
        yield _shared(Blaze)
    if creature.key == HERO:
        yield _shared(fx.Light, "#ffc880", 6.5 + game.fragments / 2, intensity=0.85)
    elif creature.health < creature.most_health:
        yield _shared(HealthBar, creature.health / creature.most_health)
    if species.glow:
        tiles = 6 if species.behavior == "turret" and creature.is_friend else 3
        yield _shared(fx.Light, species.glow, tiles, flicker=0.2)
    if creature.elite:
        rank = catalog().elites[creature.elite]
        yield from (_shared(fx.Recolored, rank.ramp, 0.8), _shared(fx.Aura, rank.aura, radius=3))
    if creature.phase.aura:
        yield _shared(fx.Aura, creature.phase.aura, radius=5)


def cues_for(cue: cues.Cue, entity_of: Callable[[Creature], int]) -> Iterator[show.Cue]:
    who, it = cue.creature, entity_of(cue.creature)
    is_great = who.key in (HERO, BOSS)
    match cue:
        case cues.Moved():
            yield show.Step(it, cue.to)
        case cues.Struck():
            yield show.Lunge(it, entity_of(cue.target))
        case cues.Shot(bolt="spark"):
            yield show.Beam(it, cue.target)
        case cues.Shot(bolt="arrow"):
            yield show.Missile(it, cue.target, image="arrow", ramp=None, speed=22, arc=0.2)
        case cues.Shot():
            yield show.Missile(it, cue.target, ramp=BOLT_RAMPS[cue.bolt], arc=0.6 * (cue.bolt == "spores"))
            if cue.radius:
                yield show.Blast(cue.target, cue.radius, ramp=BOLT_RAMPS[cue.bolt], seconds=0.4)
        case cues.Arced():
            yield show.Beam(cue.start, it, seconds=0.22)
        case cues.HealthChanged(harm=None):
            yield show.Number(it, f"+{cue.change}", HEALED)
        case cues.HealthChanged(source=None):
            yield show.Number(it, -cue.change, HERO_HURT if who.key == HERO else HURT)
        case cues.HealthChanged(source=Creature() as source):
            color, ramp = HERO_HURT if who.key == HERO else HURT, "ice" if cue.harm == "frost" else who.species.bleeds
            yield show.Hit(it, -cue.change, entity_of(source), color=color, ramp=ramp)
            if who.key == HERO:
                yield show.Shake(min(-cue.change / 40, 0.3), 0.2)
        case cues.StatusBegan():
            yield show.Gain(it, _shared(STATUSES[cue.status]))
        case cues.StatusEnded():
            yield show.Lose(it, STATUSES[cue.status])
        case cues.Summoned():
            yield show.Summon(it, "crumble" if who.species.is_built else "burst", entity_of(cue.by))
        case cues.Died():
            killer = entity_of(cue.source) if cue.source else None
            yield show.Shatter(it, DEATHS[cue.harm], killer, seconds=2 if is_great else 0.9)
            yield from [show.Shake(0.5, 0.8), show.ScreenFlash("#ffe0a0a0", 0.7)] * (who.key == BOSS)
        case cues.PhaseBegan() if who.key == BOSS:
            yield from (show.Flare(it, who.phase.aura or GOLD, 8), show.Shake(0.45, 0.6))
        case cues.FragmentTaken():
            yield from (
                show.Flare(it, GOLD, 6, seconds=0.4),
                show.Splash(it, ramp="holy", count=40),
                show.Flash(it, GOLD),
            )
