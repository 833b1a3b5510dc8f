"""The sample's own cues, each described as the library's, as any user's would be."""

from collections.abc import Mapping
from dataclasses import dataclass

from rampfire.components import BurstStyle, Light, Sprite, cues
from rampfire.components.cues import Cue
from rampfire.game.effects import Sparkles, Trail
from rampfire.game.rules import catalog
from rampfire.game.rules.grid import Spot

RAMPS: Mapping[str, str] = {
    "fire": "fire",
    "frost": "frostfire",
    "web": "bone",
    "curse": "hellfire",
    "spores": "poison",
}


def square(middle: Spot, radius: int) -> list[Spot]:
    steps = range(-radius, radius + 1)
    return [middle.moved(x, y) for x in steps for y in steps]


def fallen(stain: cues.Stain) -> Cue:
    """A stain that is left a moment after its cause, when the drops or the ashes have come down."""
    return cues.After(0.1, stain)


@dataclass(frozen=True)
class Bolt(Cue):
    caster: int
    bolt: catalog.Bolt
    at: Spot

    def describe(self) -> list[Cue]:
        if self.bolt == "spark":
            return [cues.Beam(self.caster, self.at), fallen(cues.Stain(self.at, "scorch", radius=0.45))]
        if self.bolt == "arrow":
            return [cues.Missile(self.caster, self.at, image="arrow", ramp=None, speed=22, arc=0.2)]
        arc = 0.8 * (self.bolt in ("spores", "web"))
        return [cues.Missile(self.caster, self.at, ramp=RAMPS[self.bolt], arc=arc), Burst(self.bolt, self.at)]


@dataclass(frozen=True)
class Burst(Cue):
    """What a bolt does where it lands, and a trap where it is sprung."""

    bolt: catalog.Bolt
    at: Spot

    def describe(self) -> list[Cue]:
        at, near = self.at, square(self.at, 1)
        match self.bolt:
            case "fire":
                return [cues.Blast(at, 1.2, seconds=0.4), cues.Stain(at, "scorch", radius=1.2)]
            case "frost":
                ring = cues.Area(near, at, ramp="frostfire", style="wave", speed=7, seconds=0.25, strength=0.8)
                return [ring, cues.Stain(at, "frost", radius=1.1)]
            case "spores":
                return [cues.Area(near, at, ramp="poison", style="cloud", seconds=0.6, strength=0.6)]
            case "curse":
                return [cues.After(0, cues.Area(near, ramp="hellfire", style="sigil", seconds=0.7, strength=1))]
        return []


@dataclass(frozen=True)
class GreatBlow(Cue):
    """An attack that was wound up."""

    attacker: int
    attack: catalog.Attack
    start: Spot
    spots: tuple[Spot, ...]

    def describe(self) -> list[Cue]:
        is_fire, first = self.attack.harm == "fire", self.spots[0]
        if is_fire:
            area = cues.Area(self.spots, self.start, ramp="holy" if self.attack.shape == "line" else "fire", speed=20)
        else:
            area = cues.Area(self.spots, self.start, ramp="bone", style="wave", speed=12, seconds=0.3, strength=0)
        marks = [cues.Stain(it, "scorch", radius=0.7) for it in self.spots[:: 3 if is_fire else len(self.spots)]]
        swing = cues.Animate(self.attacker, "cast" if is_fire else "attack", first)
        return [cues.OnLanding(swing, area, cues.Shake(0.3, at=first)), *marks]


@dataclass(frozen=True)
class Reaction(Cue):
    """A boon that takes effect."""

    boon: catalog.Boon
    at: Spot

    def describe(self) -> list[Cue]:
        boon = self.boon
        if not boon.radius:
            return [cues.Splash(self.at, ramp=boon.ramp, count=12)]
        tiles = square(self.at, boon.radius)
        if boon.harm == "fire":
            return [cues.Area(tiles, self.at, ramp=boon.ramp, speed=14, seconds=0.3)]
        return [cues.Area(tiles, self.at, ramp=boon.ramp, style="wave", speed=14, seconds=0.25, strength=0.7)]


@dataclass(frozen=True)
class Blessing(Cue):
    """A circle of light round the hero, for a fragment or a boon."""

    hero: int
    at: Spot
    ramp: str

    def describe(self) -> list[Cue]:
        circle = cues.Area(square(self.at, 1), ramp=self.ramp, style="sigil", seconds=1.3, strength=2)
        sparkles = cues.Show(None, self.hero, effects=Sparkles(self.ramp, 14), seconds=1.1)
        return [cues.Flash(self.hero, "#ffe8a0"), cues.Together(circle, sparkles)]


@dataclass(frozen=True)
class SunSetFree(Cue):
    """The wolf's death. Light breaks out of him as he falls, and then he goes up in it."""

    wolf: int
    at: Spot

    def describe(self) -> list[Cue]:
        def ray(number: int) -> Cue:
            far = self.at.x + (number * 7 % 9 - 4) * 1.2, self.at.y + 3 + number * 5 % 3
            mote, worn = Sprite("orb", ramp="holy", scale=0.5), [Trail("holy", 3, 0), Light("#ffd890", 3, 0.7)]
            return cues.After(0.1 * number, cues.Show(mote, self.at, [far], effects=worn, speed=7, fade=0.4))

        embers = BurstStyle(shard_px=1, outward=1.4, jitter=0.6, lift=0.8, gravity=-1, stagger=0.3, charring=1)
        wave = cues.Area(square(self.at, 7), self.at, ramp="holy", style="wave", speed=10, strength=3)
        end = cues.Blast(self.at, 2, ramp="holy"), wave, cues.Shake(0.5, 0.9), cues.ScreenFlash("#ffe0a0a0", 0.7)
        shafts = cues.Area(square(self.at, 5), ramp="holy", style="rays", seconds=1.9, strength=0)
        rays = cues.Together(cues.Flinch(self.wolf), shafts, *map(ray, range(13)))
        burst = cues.Shatter(self.wolf, embers, seconds=2)
        return [rays, cues.OnLanding(burst, *end), cues.Stain(self.wolf, "scorch", radius=2.2)]
