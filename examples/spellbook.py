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
    Effect,
    Frozen,
    Light,
    Poisoned,
    Position,
    Shadow,
    Sprite,
    Tether,
    Tile,
    TileMap,
    cues,
    looks,
)
from rampfire.components.cues import Cue, Spot
from rampfire.systems.render import Bloom
from rampfire.systems.stage import Stage


def tiles_near(center: Spot, radius: float, hole: float = -1) -> list[Spot]:
    """A disc of tiles or, with a `hole`, a ring."""
    steps = itertools.product(range(-int(radius), int(radius) + 1), repeat=2)
    return [(center[0] + x, center[1] + y) for x, y in steps if hole < math.hypot(x, y) <= radius]


@dataclass
class Sparks(Effect):
    """Particles that stay behind, for whatever a spell sends flying."""

    ramp: str = "fire"
    size_px: float = 3
    count: int = 30

    def describe(self) -> list[looks.Look]:
        size = (self.size_px, 1)
        return [
            looks.Emitter(count=self.count, life_seconds=0.35, ramp=self.ramp, size_px=size, stays=True, grows=True)
        ]


@dataclass(frozen=True)
class FireCone(Cue):
    origin: Spot
    toward: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        (x, y), (to_x, to_y) = self.origin, self.toward
        aim = complex(to_x - x, to_y - y) or 1
        cone = [
            it for it in tiles_near(self.origin, 6.5, 0) if abs(np.angle(complex(it[0] - x, it[1] - y) / aim)) < 0.5
        ]
        burns = [cue for it in self.victims for cue in (cues.Hit(it, 6, kind="fire"), cues.Gain(it, Burning()))]
        return [cues.Area(cone, self.origin, ramp="fire", seconds=0.6), *burns]


@dataclass(frozen=True)
class Meteor(Cue):
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        sky, crater = (self.at[0] - 3, self.at[1] + 5), tiles_near(self.at, 2.3)
        rock = Sprite("orb", ramp="fire", scale=2.5)
        fall = cues.Show(rock, sky, [self.at], effects=[Sparks("fire", 9, 70), Light("#ffa050", 5)], seconds=0.35)
        landing = cues.Blast(self.at, 2.3), cues.Stain(self.at, "scorch", radius=1.9), cues.Shake(0.3, at=self.at)
        return [
            cues.Together(
                cues.Area(crater, style="warning", seconds=0.75), cues.After(0.4, cues.OnLanding(fall, *landing))
            ),
            *(cues.Hit(it, 20, self.at, kind="critical") for it in self.victims),
        ]


@dataclass(frozen=True)
class ChainLightning(Cue):
    caster: int
    victims: tuple[int, ...]

    def describe(self) -> list[Cue]:
        links = itertools.pairwise((self.caster, *self.victims))
        return [
            cues.After(
                0.06, cues.OnLanding(cues.Beam(one, other), cues.Hit(other, 8, one, kind="frost", ramp="lightning"))
            )
            for one, other in links
        ]


@dataclass(frozen=True)
class LifeDrain(Cue):
    caster: int
    victim: int

    def describe(self) -> list[Cue]:
        thread = cues.Show(None, self.caster, effects=Tether(self.victim, "blood", flow=-6), seconds=1.2)
        mote = cues.Show(Sprite("orb", ramp="blood"), self.victim, [self.caster], effects=Sparks("blood"), speed=9)
        sip = cues.OnLanding(mote, cues.Flash(self.caster, "#ff8080"), cues.Number(self.caster, "+3", kind="heal"))
        sips = (cues.After(0.1 + 0.3 * it, cues.Together(cues.Hit(self.victim, 3), sip)) for it in range(2))
        return [cues.Together(thread, *sips)]


@dataclass(frozen=True)
class Teleport(Cue):
    caster: int
    to: Spot

    def describe(self) -> list[Cue]:
        wisp = cues.Show(Sprite("orb", ramp="amethyst"), self.caster, [self.to], effects=Sparks("amethyst"), arc=1.5)
        leave = cues.Shatter(self.caster, "ash", seconds=0.4), cues.Flare(self.caster, "#c080ff", 3), wisp
        ring = cues.Area(tiles_near(self.to, 1.5), self.to, ramp="amethyst", style="wave", speed=5)
        return [
            cues.OnLanding(cues.Together(*leave), cues.Step(self.caster, self.to, seconds=0), ring),
            cues.Summon(self.caster, seconds=0.4),
        ]


@dataclass(frozen=True)
class FrostNova(Cue):
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        ring = tiles_near(self.at, 4.5, 0)
        return [
            cues.Area(ring, self.at, ramp="ice", style="wave", speed=9, seconds=0.7),
            *(cues.Stain(it, "frost", radius=0.6) for it in ring[::3]),
            *(
                cue
                for it in self.victims
                for cue in (cues.Hit(it, 4, kind="frost", ramp="ice"), cues.Gain(it, Frozen()))
            ),
        ]


@dataclass(frozen=True)
class PoisonCloud(Cue):
    caster: int
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        flask = cues.Show(Sprite("potion", ramp="poison"), self.caster, [self.at], arc=1.5, spin=720, turns=False)
        cloud = cues.Area(tiles_near(self.at, 2.9), self.at, ramp="poison", style="cloud", speed=5, seconds=1.1)
        return [
            cues.OnLanding(
                flask, cues.Splash(self.at, ramp="poison", count=20), cues.Stain(self.at, ramp="poison"), cloud
            ),
            *(cues.Gain(it, Poisoned()) for it in self.victims),
        ]


@dataclass(frozen=True)
class Whirlwind(Cue):
    at: Spot
    victims: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        def blade(turn: float) -> Cue:
            spiral = (0.6 + 1.2 * np.sin(np.linspace(0, np.pi, 40))) * np.exp(1j * (turn + np.linspace(0, 13, 40)))
            first, *rest = [(self.at[0] + it.real, self.at[1] + 0.7 * it.imag) for it in spiral]
            return cues.Show("sword", first, rest, effects=Sparks("silver", 2.5, 60), seconds=1.1, fade=0.1)

        cuts = [(0.3 + 0.25 * beat, it) for beat in range(3) for it in self.victims]
        hits = (cues.After(when, cues.Hit(it, 3, self.at)) for when, it in cuts)
        return [cues.Together(*map(blade, (0, 2.1, 4.2)), *hits)]


@dataclass(frozen=True)
class HealingCircle(Cue):
    at: Spot
    friends: tuple[int, ...] = ()

    def describe(self) -> list[Cue]:
        disc = tiles_near(self.at, 2.5)
        pulse = cues.Area(disc, self.at, ramp="emerald", style="wave", speed=4, seconds=0.6)
        glows = [cues.Show(None, it, effects=Sparks("emerald", 2, 4), seconds=1) for it in disc]
        heals = [cue for it in self.friends for cue in (cues.Flash(it, "#b0ffb0"), cues.Number(it, "+12", kind="heal"))]
        return [pulse, *glows, *heals, cues.After(0.1, pulse)]


@dataclass(frozen=True)
class Volley(Cue):
    archer: int
    victims: tuple[int, ...]

    def describe(self) -> list[Cue]:
        def shot(number: int, victim: int) -> Cue:
            arrow = cues.Show("arrow", self.archer, [victim], arc=1 + number % 3 * 0.6, effects=Sparks("silver", 1, 14))
            return cues.After(
                0.07 * number, cues.OnLanding(arrow, cues.Hit(victim, 2, self.archer), cues.Stain(victim))
            )

        return [cues.Together(*itertools.starmap(shot, enumerate(self.victims * 3)))]


@dataclass(frozen=True)
class Summoning(Cue):
    summoned: int
    at: Spot

    def describe(self) -> list[Cue]:
        circle = cues.Area(tiles_near(self.at, 1.5), ramp="spirit", style="warning", seconds=0.5)
        flames = cues.Area(tiles_near(self.at, 1.5, 0), self.at, ramp="spirit", speed=20, seconds=0.7)
        arrival = cues.Summon(self.summoned, "ash", seconds=0.7), cues.Flare(self.at, "#90e0ff", 4, seconds=0.4)
        return [cues.OnLanding(circle, flames, *arrival), cues.Gain(self.summoned, Aura("#90e0ff"))]


@dataclass(frozen=True)
class BossDeath(Cue):
    boss: int
    at: Spot

    def describe(self) -> list[Cue]:
        boss, (x, y) = self.boss, self.at
        rays = [(x + 3 * math.cos(2.4 * it), y + 3 * math.sin(2.4 * it)) for it in range(1, 6)]
        cracks = [cues.Together(cues.Beam(boss, it, ramp="holy", jagged=False), cues.Flinch(boss)) for it in rays]
        wave = cues.Area(tiles_near(self.at, 6), self.at, ramp="holy", style="wave")
        end = cues.Shatter(boss, seconds=1.2), cues.Blast(boss, 1.8, ramp="holy"), wave, cues.Shake(0.4, 0.6, at=boss)
        throes = [cues.After(0.13 * number, it) for number, it in enumerate(cracks)]
        return [cues.Together(*throes, cues.After(0.8, cues.Together(*end, cues.Stain(boss, "remains"))))]


def set_scene(hero: Sprite, foe: Sprite) -> list[Cue]:
    """Fill the world with a room, a hero and three foes, and return every spell as it would be cast there."""
    esper.clear_database()
    tiles = np.pad(np.zeros((9, 13), int), 1, constant_values=1)
    tiles[6:8, 10] = 1
    esper.create_entity(TileMap(tiles, [Tile("floor"), Tile("wall", opaque=True, raised=True)], ambient="#8890b0"))
    here, there = (4, 5), [(7, 5), (8, 3), (8, 6)]
    mage = esper.create_entity(Position(*here), hero, Shadow(), Light("#ffe0b0", 6))
    foes = tuple(esper.create_entity(Position(*it), foe, Shadow()) for it in there)
    return [
        FireCone(here, (9, 5), foes),
        Meteor((8, 5), foes),
        ChainLightning(mage, foes),
        LifeDrain(mage, foes[1]),
        Teleport(mage, (11, 3)),
        FrostNova(here, foes),
        PoisonCloud(mage, (8, 5), foes),
        Whirlwind((6, 5), foes[:1]),
        HealingCircle(here, (mage,)),
        Volley(mage, foes),
        Summoning(foes[0], there[0]),
        BossDeath(foes[0], there[0]),
    ]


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
            self.stage.timeline.play(spell)


if __name__ == "__main__":
    Demo().run()
