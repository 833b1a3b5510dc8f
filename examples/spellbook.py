"""Twelve spells, each one class that describes itself as other cues. Space casts the next; B turns bloom on."""

import itertools
import math
from dataclasses import dataclass

import arcade
import esper
import numpy as np

from rampfire.components import (
    Aura,
    Burning,
    BurstStyle,
    Effect,
    Frozen,
    Light,
    Poisoned,
    Position,
    Ramp,
    Shadow,
    Sprite,
    Tile,
    TileMap,
    cues,
    looks,
)
from rampfire.components.cues import Cue, Spot
from rampfire.systems.render import Bloom
from rampfire.systems.stage import Stage

CRIMSON = Ramp.from_stops({0: "#200418", 0.5: "#700828", 0.8: "#d01038", 1: "#ff5868"})
DARK_RED = Ramp.from_stops({0: "#200418", 1: "#d02050"})


def tiles_near(center: Spot, radius: float, hole: float = -1) -> list[Spot]:
    """A disc of tiles or, with a `hole`, a ring."""
    steps = itertools.product(range(-int(radius), int(radius) + 1), repeat=2)
    return [(center[0] + x, center[1] + y) for x, y in steps if hole < math.hypot(x, y) <= radius]


@dataclass
class Trail(Effect):
    """Particles that stay behind, for whatever a spell sends flying. With no `drift` they make a clean line."""

    ramp: str | Ramp = "fire"
    size_px: float = 3
    count: int = 40
    drift: float = 0.5
    last_px: float = 1

    def describe(self) -> list[looks.Look]:
        drift = (self.drift, self.drift)
        return [
            looks.Emitter(
                count=self.count, life_seconds=0.3, ramp=self.ramp, size_px=(self.size_px, self.last_px), stays=True,
                grows=True, area=drift, spread=drift, velocity=(0, self.drift), behind=True,
            )
        ]  # fmt: skip


@dataclass
class Siphon(Effect):
    """Two strands that twist round each other, and flow from another entity to this one."""

    source: int

    def describe(self) -> list[looks.Look]:
        strands = [looks.Tether(self.source, CRIMSON, flow=-5, waver=it) for it in (-0.3, 0.3)]
        return [*strands, looks.Light("#ff4060", 4)]


@dataclass(frozen=True)
class FireCone(Cue):
    origin: Spot
    toward: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        start, aim = complex(*self.origin), complex(*self.toward) - complex(*self.origin)
        near = tiles_near(self.origin, 6.4, hole=0)
        cone = [it for it in near if abs(np.angle((complex(*it) - start) * aim.conjugate())) < 0.5]
        hits = [cues.Hit(it, 6, kind="fire", ramp=None) for it in self.victims]
        soot = [cues.Stain(it, "scorch", radius=0.8) for it in cone[3::4]]
        burns = [cues.Gain(it, Burning()) for it in self.victims]
        return [cues.Area(cone, self.origin, ramp="fire", seconds=0.6), *soot, *hits, *burns]


@dataclass(frozen=True)
class Meteor(Cue):
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        sky, flames = (self.at[0] - 3, self.at[1] + 5), [Aura("#ff9020", 6), Trail("fire", 3, 700, drift=0.8)]
        fall = cues.Show("boulder", sky, [self.at], effects=flames, seconds=0.33, turns=False)
        smoke = cues.Area(tiles_near(self.at, 1.5), ramp="smoke", style="cloud", seconds=1.4, strength=0)
        scorch = cues.After(0.15, cues.Stain(self.at, "scorch", radius=2))
        crater = cues.Blast(self.at, 2.3), cues.Splash(self.at, ramp="lava", count=30), cues.Shake(0.3), scorch
        warning = cues.Area(tiles_near(self.at, 2.3), ramp="blood", style="warning", seconds=0.7)
        hits = [cues.Hit(it, 20, self.at, kind="critical") for it in self.victims]
        return [cues.Together(warning, cues.After(0.35, cues.OnLanding(fall, *crater))), *hits, smoke]


@dataclass(frozen=True)
class ChainLightning(Cue):
    caster: int
    victims: tuple[int, ...]

    def describe(self) -> list[Cue]:
        def link(one: int, other: int) -> Cue:
            hit = cues.Hit(other, 8, one, color="#fff8a0", ramp="lightning")
            scorch = cues.Stain(other, "scorch", radius=0.7)
            return cues.After(0.08, cues.OnLanding(cues.Beam(one, other, seconds=0.45), hit, scorch))

        return list(itertools.starmap(link, itertools.pairwise((self.caster, *self.victims))))


@dataclass(frozen=True)
class LifeDrain(Cue):
    caster: int
    victim: int
    at: Spot

    def describe(self) -> list[Cue]:
        strands = cues.Show(None, self.caster, effects=Siphon(self.victim), seconds=1.3)
        mote = cues.Show(Sprite("orb", ramp=CRIMSON), self.victim, [self.caster], effects=Trail(CRIMSON), speed=9)
        seal = cues.Area(tiles_near(self.at, 1), ramp=DARK_RED, style="sigil", seconds=1.4, strength=0)
        sip = cues.OnLanding(mote, cues.Flash(self.caster, "#ff6070"), cues.Number(self.caster, 3, kind="heal"))
        pang = cues.Flinch(self.victim, "#804870", source=self.caster), cues.Number(self.victim, 3, "#ff6070")
        sips = (cues.After(0.1 + 0.22 * it, cues.Together(*pang, sip)) for it in range(3))
        return [cues.Together(strands, seal, *sips)]


@dataclass(frozen=True)
class Teleport(Cue):
    caster: int
    to: Spot

    def describe(self) -> list[Cue]:
        rise, glow = BurstStyle(jitter=0.15, lift=2.2, stagger=0.5, glinting=1, lasting=0.7), Light("#c080ff", 3)
        orb = Sprite("orb", ramp="amethyst")
        wisp = cues.Show(orb, self.caster, [self.to], effects=[Trail("amethyst", 4, 70), glow], arc=2, speed=16)
        leave = cues.Together(cues.Shatter(self.caster, rise, seconds=0.45), cues.Flare(self.caster, "#c080ff"), wisp)
        ring = cues.Area(tiles_near(self.to, 2), ramp="amethyst", style="rays", seconds=0.6)
        arrive = cues.Step(self.caster, self.to, seconds=0), ring, cues.Summon(self.caster, rise, seconds=0.45)
        return [cues.OnLanding(leave, *arrive)]


@dataclass(frozen=True)
class FrostNova(Cue):
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        ring = cues.Area(tiles_near(self.at, 4.5), self.at, ramp="ice", style="wave", speed=9, seconds=0.6)
        rime = cues.After(0.3, cues.Stain(self.at, "frost", radius=3.2))
        hits = [cues.Hit(it, 4, self.at, kind="frost", ramp="ice") for it in self.victims]
        return [ring, rime, *hits, *(cues.Gain(it, Frozen(crystals=True)) for it in self.victims)]


@dataclass(frozen=True)
class PoisonCloud(Cue):
    caster: int
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        flask = cues.Show(Sprite("potion", ramp="poison"), self.caster, [self.at], arc=1.5, spin=720, turns=False)
        spill = cues.Splash(self.at, ramp="poison", count=24), cues.Stain(self.at, ramp="poison", radius=0.6)
        cloud = cues.Area(tiles_near(self.at, 2.4), self.at, ramp="poison", style="cloud", speed=6, seconds=1.6)
        glass = cues.Show(Sprite("sparkle", ramp="silver"), self.at, seconds=0.15, scale=(1, 3), fade=0.6)
        return [cues.OnLanding(flask, glass, *spill, cloud), *(cues.Gain(it, Poisoned(0.6)) for it in self.victims)]


@dataclass(frozen=True)
class Whirlwind(Cue):
    start: Spot
    to: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        def gust(level: int) -> Cue:
            turns, radius = np.linspace(0, 26, 90) + 2.4 * level, 0.22 + 0.007 * level**2 + 0.035 * level
            air = Trail("silver", 2 - level % 2, 260, drift=0) if level else Trail("smoke", 1, 60, drift=1.1)
            x, y = radius * np.cos(turns) + level / 30 * np.sin(turns / 3 - 1.2 * level), 0.3 * radius * np.sin(turns)
            first, *rest = (np.linspace(self.start, self.to, 90) + np.transpose([x, y + 0.24 * level - 0.45])).tolist()
            return cues.Show(None, first, rest, effects=air, seconds=1.3, fade=0.15)

        hits = [cues.Hit(it, 3, color="gold", ramp=None) for it in self.victims]
        return [cues.Together(*map(gust, range(11)), *(cues.After(0.4 + 0.2 * beat, *hits) for beat in range(4)))]


@dataclass(frozen=True)
class HealingCircle(Cue):
    at: Spot
    friends: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        def mote(number: int) -> Cue:
            x, y = self.at[0] + 1.6 * math.cos(2.4 * number), self.at[1] + 1.3 * math.sin(2.4 * number)
            spark = Sprite("sparkle", ramp="holy")
            return cues.After(0.06 * number, cues.Show(spark, (x, y), [(x, y + 2)], speed=3, fade=0.4))

        circle = cues.Area(tiles_near(self.at, 2), ramp="emerald", style="sigil", seconds=1.7, strength=1.5)
        pulse = cues.Area(tiles_near(self.at, 2.4), self.at, ramp="emerald", style="wave", speed=5, seconds=0.25)
        heals = [cues.Together(cues.Flash(it, "#b0ffb0"), cues.Number(it, "+12", kind="heal")) for it in self.friends]
        return [cues.Together(circle, *map(mote, range(16)), cues.After(0.35, cues.Together(pulse, *heals)))]


@dataclass(frozen=True)
class Volley(Cue):
    archer: int
    victims: tuple[int, ...]

    def describe(self) -> list[Cue]:
        def shot(number: int, victim: int) -> Cue:
            streak = Trail("stone", 1.2, 200, drift=0, last_px=0.5)
            arrow = cues.Show("arrow", self.archer, [victim], arc=0.8 + number % 4 * 0.5, effects=streak, speed=10)
            wound = cues.Hit(victim, 2, self.archer), cues.Stain(victim, radius=0.6)
            return cues.After(0.06 * number, cues.OnLanding(arrow, *wound))

        return [cues.Together(*itertools.starmap(shot, enumerate(self.victims * 3)))]


@dataclass(frozen=True)
class Summoning(Cue):
    summoned: int
    at: Spot

    def describe(self) -> list[Cue]:
        def streak(number: int) -> Cue:
            x, y = self.at[0] + (-1) ** number * (0.7 + number % 5 / 7), self.at[1] + 0.7 * math.sin(2.4 * number)
            rise = cues.Show(None, (x, y), [(x, y + 3)], effects=Trail("hellfire", 1, 60, drift=0), speed=7, fade=0.7)
            return cues.After(0.2 + 0.035 * number, rise)

        circle = cues.Area(tiles_near(self.at, 1), ramp="amethyst", style="sigil", seconds=1.6, strength=2.5)
        body = cues.Summon(self.summoned, BurstStyle(jitter=0.3, lift=0.9, glinting=1, lasting=1), seconds=0.55)
        ring = cues.Area(tiles_near(self.at, 2.4), self.at, ramp="hellfire", style="wave", speed=6, seconds=0.2)
        arrival = cues.After(0.3, body), cues.After(0.85, cues.Together(ring, cues.Flash(self.summoned, "#f0d0ff")))
        return [cues.Together(circle, *map(streak, range(18)), *arrival), cues.Gain(self.summoned, Aura("#d090ff"))]


@dataclass(frozen=True)
class BossDeath(Cue):
    boss: int
    at: Spot

    def describe(self) -> list[Cue]:
        rays = cues.Area(tiles_near(self.at, 4), ramp="holy", style="rays", seconds=0.95, strength=2)
        throes = [cues.Flinch(self.boss, "#ffffff90", source=it) for it in tiles_near(self.at, 1, 0)]
        pieces = BurstStyle(shard_px=4, outward=3.5, jitter=1, lift=4, gravity=6, lands=True, spin=9, lasting=1)
        ring = cues.Area(tiles_near(self.at, 4.4), self.at, ramp="holy", style="wave", speed=9, seconds=0.3)
        end = cues.Shatter(self.boss, pieces, seconds=1.3), cues.Blast(self.boss, 1.6), cues.Shake(0.4)
        marks = cues.Stain(self.boss, "scorch", radius=1.3), cues.Stain(self.boss, "remains")
        agony = (cues.After(0.2 * beat, it) for beat, it in enumerate(throes))
        return [cues.Together(rays, *agony, cues.After(0.8, cues.Together(*end, ring, *marks)))]


def set_scene(hero: Sprite, foe: Sprite) -> list[Cue]:
    """Fill the world with a room, a hero and three foes, and return every spell as it would be cast there."""
    esper.clear_database()
    tiles = np.pad(np.zeros((9, 13), int), 1, constant_values=1)
    tiles[6:8, 10] = 1
    esper.create_entity(TileMap(tiles, [Tile("floor"), Tile("wall", opaque=True, raised=True)], ambient="#9094b0"))
    here, there = (4, 5), [(7, 5), (8, 3), (9, 6)]
    mage = esper.create_entity(Position(*here), hero, Shadow(), Light("#ffe0b0", 6))
    foes = tuple(esper.create_entity(Position(*it), foe, Shadow()) for it in there)
    return [
        FireCone(here, (9, 5), foes),
        Meteor((8, 5), foes),
        ChainLightning(mage, foes),
        LifeDrain(mage, foes[1], there[1]),
        Teleport(mage, (11, 3)),
        FrostNova(here, foes[:2]),
        PoisonCloud(mage, (8, 5), foes),
        Whirlwind((5.5, 5), (8, 5), foes[:1]),
        HealingCircle(here, (mage,)),
        Volley(mage, foes),
        Summoning(foes[0], there[0]),
        BossDeath(foes[0], there[0]),
    ]


def apply_rules(cue: Cue) -> None:
    """Stands in for a game's rules. Cues only show what has happened, so the world must be made to agree."""
    if isinstance(cue, cues.Gain):
        esper.add_component(cue.entity, cue.effect)
    elif isinstance(cue, Teleport):
        esper.add_component(cue.caster, Position(*cue.to))
    for part in getattr(cue, "cues", None) or cue.describe():
        if part is not cue:
            apply_rules(part)


class Demo(arcade.Window):
    def __init__(self) -> None:
        super().__init__(960, 704, "A spellbook", antialiasing=False)
        self.stage, self.casts = Stage(tile_size=16), 0
        self.camera = arcade.Camera2D(position=self.stage.center_of(7, 5), zoom=4)
        set_scene(Sprite("valkyrie"), Sprite("orc"))

    def on_update(self, delta_time: float) -> None:
        self.stage.update(delta_time)

    def on_draw(self) -> None:
        self.clear()
        with self.camera.activate():
            self.stage.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.B:
            self.stage.post_passes[:] = [] if self.stage.post_passes else [Bloom()]
        elif symbol == arcade.key.SPACE:
            spells = set_scene(Sprite("valkyrie"), Sprite("orc"))
            spell, self.casts = spells[self.casts % len(spells)], self.casts + 1
            self.set_caption(type(spell).__name__)
            self.stage.update(0)
            self.stage.timeline.play(spell)
            apply_rules(spell)


if __name__ == "__main__":
    Demo().run()
