"""Cues that bring a body of their own: a *prop*, which no world ever holds."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Effect, Position, Sprite, cues, looks
from rampfire.components.cues import Place
from rampfire.components.ramp import RampSource
from rampfire.systems.assets import Picture, lettering, procedural
from rampfire.systems.assets.art import ART_TILE_PX
from rampfire.systems.comfort import SCREEN_FILLING_SIZE
from rampfire.systems.effects.actor import Actor
from rampfire.systems.timeline.act import Act, CueType, Spot

MAX_LINE_TILES = 200
SPLASH_SECONDS, NUMBER_SECONDS, COLLAPSE_SECONDS = 0.42, 0.85, 0.15
NUMBER_CLEARS_SECONDS = 0.4


@dataclass
class Prop(Effect):
    worn: tuple[looks.Look, ...] = ()

    entrance_seconds = 0
    exit_seconds = COLLAPSE_SECONDS

    def describe(self) -> list[looks.Look]:
        return list(self.worn)


class PropAct(Act[CueType]):
    is_prop = True
    _prop: Actor | None = None

    def finish(self) -> None:
        if prop := self._prop:
            self._prop = None
            self.venue.overrides.release(prop, self.venue.now)

    def _add(self, spot: Spot, image: Any, *worn: looks.Look, seconds: float | None = None, **sprite: Any) -> None:
        """Built-in art is scaled to the stage's tiles. With no image, the body is a clear tile."""
        image = image or "clear"
        scale = self.venue.ground.tile_size / ART_TILE_PX if self.venue.effects.images.is_built_in(image) else 1
        body = Sprite(image, scale=scale, **sprite)
        self._prop = self.venue.overrides.add_prop(
            Position(*spot), body, Prop(worn, seconds=seconds), now=self.venue.now
        )

    def _add_on_subject(self, image: Any, *worn: looks.Look, **more: Any) -> None:
        """It is seen whenever a subject that stands on several tiles is."""
        self._add(self.aim, image, *worn, span=self.aim_span, **more)

    def _drawn(self, key: Hashable, draw: Callable[[], Picture]) -> str:
        self._frames = self.venue.effects.images.drawn(key, draw)
        return self._frames.name

    def _light(self, ramp: RampSource, tiles: float, intensity: float) -> looks.Light:
        return looks.Light("white", min(tiles, looks.MAX_LIGHT_TILES), ramp=ramp, intensity=intensity)

    def _may_flash(self, light: looks.Light) -> bool:
        return self.venue.flashes.allows(self.venue.real_seconds, light.tiles, light.intensity)


class LineAct(PropAct[CueType]):
    """Only the last stretch of its line that can be seen is shown, and only that takes time."""

    blocks = True

    @property
    def doer(self) -> Place | None:
        return self.cause

    @property
    def subject(self) -> Place | None:
        return getattr(self.cue, "target", None)

    def _cut_to_sight(self) -> float:
        """Returns the stretch's length."""
        way = self.aim - self.origin
        length = float(np.hypot(*way))
        shares = np.linspace(
            max(1 - MAX_LINE_TILES / (length or 1), 0), 1, 4 * math.ceil(min(length, MAX_LINE_TILES)) + 1
        )
        self._line = self.origin + shares[:, np.newaxis] * way
        seen = self.sees(self._line)
        last = len(seen) - 1 - int(seen[::-1].argmax())
        first = int(np.flatnonzero(~seen[:last]).max(initial=-1)) + 1
        self._from, self._to = self._line[min(first, last)], self._line[last]
        self.is_shown = bool(seen.any())
        self._degrees = -math.degrees(math.atan2(way[1], way[0]))
        return float(np.hypot(*(self._to - self._from)))


class MissileAct(LineAct[cues.Missile]):
    landing_share = 1

    def check(self) -> None:
        super().check()
        self._picture = self.venue.effects.images.get(self.cue.image)

    def prepare(self) -> float:
        self._tiles = self._cut_to_sight()
        return 0.04 + self._tiles / self.cue.speed

    def struck_tiles(self) -> NDArray[np.float64]:
        return self.aim[np.newaxis]

    def begin(self) -> None:
        if not self.is_shown:
            return
        cue, worn = self.cue, []
        if cue.ramp is not None:
            # In body sizes, and short enough not to reach back past the caster for long.
            x, y = ((self._from - self._to) / (self._tiles or 1) * min(self._tiles, 2) * 7).tolist()
            trail = looks.Emitter(
                count=26, life_seconds=0.22, ramp=cue.ramp, size_px=(8, 1.5), grows=True, velocity=(x, y),
                spread=(2, 2), additive=0.4, behind=True,
            )  # fmt: skip
            worn = [trail, self._light(cue.ramp, 4, 1.8)]
        self._add(self._from, cue.image, *worn, ramp=cue.ramp, angle=self._degrees)

    def pose(self, progress: float) -> None:
        if self._prop:
            spot = self._from + (self._to - self._from) * progress
            self.venue.put(self._prop, spot, self.cue.arc * 4 * progress * (1 - progress))


class BeamAct(LineAct[cues.Beam]):
    landing_share = 0.15

    def prepare(self) -> float:
        self._tiles = self._cut_to_sight()
        return self.cue.seconds

    def struck_tiles(self) -> NDArray[np.float64]:
        return self._line

    def begin(self) -> None:
        if self.is_shown and self.end > self.start:
            drawing = (max(round(self._tiles * ART_TILE_PX), 1), self.cue.jagged, round(self.end - self.start, 3))
            image = self._drawn(("beam", drawing), lambda: procedural.beam(*drawing))
            light = self._light(self.cue.ramp, min(self._tiles / 2 + 2.5, SCREEN_FILLING_SIZE - 0.1), 1.8)
            held = max(self.end - self.start - COLLAPSE_SECONDS, 0)
            self._add((self._from + self._to) / 2, image, light, seconds=held, ramp=self.cue.ramp, angle=self._degrees)


class BlastAct(PropAct[cues.Blast]):
    landing_share = 0.2

    def prepare(self) -> float:
        self.is_shown = bool(self.sees(self.struck_tiles()).any())
        return self.cue.seconds

    def struck_tiles(self) -> NDArray[np.float64]:
        square = self._square().reshape(-1, 2)
        return np.asarray(square[np.hypot(*(square - self.aim).T) <= self.cue.radius + 0.75])

    def begin(self) -> None:
        cue, square = self.cue, self._square()
        if self.is_shown and self.end > self.start:
            light = self._light(cue.ramp, cue.radius + 3.5, 3)
            may_flash = self._may_flash(light)
            if not may_flash and cue.radius >= SCREEN_FILLING_SIZE / 2:
                return
            seen = self.sees(square.reshape(-1, 2)).reshape(square.shape[:2])
            seconds = round(self.end - self.start, 3)
            image = self._drawn(
                ("blast", cue.radius, seconds, seen.tobytes()), lambda: procedural.blast(cue.radius, seconds, seen)
            )
            self._add(
                self.aim, image, *[light] * may_flash, seconds=max(0.7 * seconds - COLLAPSE_SECONDS, 0), ramp=cue.ramp
            )
            # Its picture keeps to the tiles in sight by itself, so it may show though its middle does not.
            if self._prop and not self.sees(self.aim[np.newaxis])[0]:
                self._prop.body.write(fogged=False, presence=1, sight=0, light=1)

    def _square(self) -> NDArray[np.float64]:
        """The tiles around it, indexed [y, x]."""
        reach = math.ceil(self.cue.radius) + 1
        steps = np.arange(-reach, reach + 1)
        return np.asarray(self.aim + np.dstack(np.meshgrid(steps, steps)))


class FlareAct(PropAct[cues.Flare]):
    def prepare(self) -> float:
        return self.cue.seconds + COLLAPSE_SECONDS

    def begin(self) -> None:
        cue = self.cue
        light = looks.Light(cue.color, cue.radius, intensity=min(cue.strength, 16))
        if self.is_shown and self._may_flash(light):
            self._add_on_subject(None, light, seconds=max(self.end - self.start - COLLAPSE_SECONDS, 0))


class SplashAct(PropAct[cues.Splash]):
    def prepare(self) -> float:
        return SPLASH_SECONDS

    def begin(self) -> None:
        if self.is_shown:
            pace = SPLASH_SECONDS / max(self.end - self.start, 0.01)
            x, y = ((self.direction * 2.1 + (0, 1.7)) * pace).tolist()
            drops = looks.Emitter(
                count=self.cue.count, life_seconds=SPLASH_SECONDS / pace, once=True, ramp=self.cue.ramp,
                size_px=(2.6, 1.2), grows=True, area=(0.25, 0.25), velocity=(x, y), spread=(1.5 * pace, 1.3 * pace),
                acceleration=(0, -10 * pace * pace),
            )  # fmt: skip
            self._add_on_subject(None, drops)


class NumberAct(PropAct[cues.Number]):
    def check(self) -> None:
        text = f"{self.cue.text:.10g}" if isinstance(self.cue.text, float) else str(self.cue.text)
        self._image = self._drawn(("text", text), lambda: lettering.picture_of(text))

    def prepare(self) -> float:
        return NUMBER_SECONDS

    def begin(self) -> None:
        if not self.is_shown:
            return
        venue, (x, y) = self.venue, np.rint(self.aim).astype(int).tolist()
        venue.numbers = [it for it in venue.numbers if venue.now - it[1] < venue.comfort.seconds(NUMBER_CLEARS_SECONDS)]
        # Numbers on one tile stack up, and then stand side by side.
        column, row = divmod(sum(tile == (x, y) for tile, _ in venue.numbers), 3)
        self._offset = np.array([(0, -1.6, 1.6)[column % 3] + (0, 0.7, -0.7)[row], 0.7 + 0.65 * row])
        venue.numbers.append(((x, y), venue.now))
        self._add_on_subject(self._image, color=self.cue.color, layer=1)
        if self._prop:
            self._color = venue.effects.plan.bodies["color"][self._prop.body.row].copy()

    def pose(self, progress: float) -> None:
        if self._prop and not self._prop.body.is_released:
            rise = self.venue.comfort.swing(0.6) * (1 - (1 - progress) ** 3)
            shift = (self._offset + np.array([0, rise])) * self.venue.ground.tile_size
            color = self._color * (1, 1, 1, min(4 * (1 - progress), 1))
            self.venue.effects.plan.bodies.adjust(self._prop.body.row, shift=shift, color=color)
