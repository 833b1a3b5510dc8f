"""Cues that bring a body of their own: a *prop*, which no world ever holds."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from rampfire.components import Effect, cues, looks
from rampfire.components.color import to_unit
from rampfire.components.cues import Spot
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.components.looks.look import MAX_LIGHT_TILES
from rampfire.components.ramp import RampSource
from rampfire.systems.assets import lettering, procedural
from rampfire.systems.comfort import DIMMED_LIGHT, DIMMED_OPACITY
from rampfire.systems.figures.figure import BLANK, Figure
from rampfire.systems.plan import Group
from rampfire.systems.scene import RenderEntity, mix_seeds
from rampfire.systems.timeline.clip_players import CastPlayer, has_clip
from rampfire.systems.timeline.player import CuePlayer, CueType, tile_of
from rampfire.systems.timeline.sight import MAX_LINE_TILES

SPLASH_SECONDS, NUMBER_SECONDS, COLLAPSE_SECONDS = 0.42, 0.85, 0.15
NUMBER_CLEARS_SECONDS = 0.4
# Just short of a light that counts as a flash.
MAX_BEAM_LIGHT_TILES = 5.9


class Prop(Effect):
    """The effect that a prop's looks belong to, which gives them their entrance and their exit."""

    entrance_seconds = 0
    exit_seconds = COLLAPSE_SECONDS


class PropPlayer(CuePlayer[CueType]):
    """Plays a cue by adding a prop, which it takes away at its end."""

    is_prop = True
    prop: RenderEntity | None = None

    def read_cue(self, cue: Any) -> None:
        """Its subject is the cue's place."""
        self.subject = cue.at

    def finish(self) -> None:
        """Take the prop away."""
        if self.prop:
            self.context.scene.world.remove(self.prop)
            self.context.poses.clear(self.prop)

    def add_prop(
        self, spot: Spot, figure: Figure, *worn: looks.Look, seconds: float = math.inf, ramp: RampSource | None = None,
        span: tuple[float, float] = (1, 1), pixel: tuple[float, float] | None = None, shows_sprite: bool = True,
        angle: float = 0, tint: Sequence[float] = (1, 1, 1, 1), layer: float = 0, fogged: bool = True,
    ) -> None:  # fmt: skip
        """Show a figure and these looks, which last `seconds`. By default 16 of its pixels make a tile."""
        scene, now = self.context.scene, self.context.clock.now
        self.prop = prop = scene.world.add()
        prop.figure, prop.span, prop.shows_sprite = figure, span, shows_sprite
        scale, (x, y) = pixel or (scene.art_pixel,) * 2, scene.bodies.to_pixels(*spot)
        scene.bodies.put(prop, x, y, scale=scale, angle=angle, tint=tint, layer=layer, fogged=fogged, group=Group.PROPS)
        if ramp is not None:
            prop.ramp = scene.ramps.first_of(ramp)
        if figure.picture.timing:
            prop.playing_since = now
            scene.animator.write(prop)
        if worn:
            prop.seed = mix_seeds(scene.seed, prop.id)
            scene.world.wear(prop, Prop, worn, seconds)
        prop.recipe = figure, prop.ramp, shows_sprite, now, seconds, *map(id, worn)

    def box_at(self, place: cues.Place | None) -> tuple[float, float, float]:
        """From a place to the middle of the figure that stands there, and half of its height, in tiles."""
        participant = self.participants.get(place)
        return self.context.scene.bodies.box_of(participant.entity) if participant else (0, 0, 0.5)

    def may_flash(self, tiles: float, intensity: float) -> bool:
        """May a sudden light show in full? If not, it is dimmed."""
        return self.context.flashes.allows(self.context.real_seconds, tiles, intensity)


class LinePlayer(PropPlayer[CueType]):
    """Plays a cue that goes along a line. Only the last stretch in sight shows, and only that takes time."""

    blocks = True

    def prelude(self) -> CuePlayer[Any] | None:
        """The cast of the entity that it comes from, if that has a clip for it."""
        return CastPlayer(self.cue, self.context) if has_clip(self.context, self.doer, "cast") else None

    def find_figures(self) -> None:
        """Note how far the figures at its two ends are from their places."""
        self._ends = self.box_at(self.doer)[:2], self.box_at(self.subject)[:2]
        scene, (start, end) = self.context.scene, np.add([self.first, self.last], [self.lift_at(0), self.lift_at(1)])
        self.shown_px = math.hypot(*(end - start) * scene.tile_size) / scene.art_pixel
        way = (end - start if self.length else np.subtract(self.aim, self.origin)) * scene.tile_size
        self.degrees = -math.degrees(math.atan2(way[1], way[0]))

    def lift_at(self, share: float) -> Spot:
        """From the spot this far along the stretch, which sight goes by, to the line between the two figures."""
        ((x, y), (to_x, to_y)), whole = self._ends, math.dist(self.origin, self.aim)
        share = math.dist(self.origin, self.spot_at(share)) / whole if whole else share
        return x + (to_x - x) * share, y + (to_y - y) * share

    def cut_to_sight(self) -> None:
        """Find its `line` of spots, and the ends and the length of that stretch."""
        way = np.subtract(self.aim, self.origin)
        length = math.hypot(*way)
        steps = 4 * math.ceil(min(length, MAX_LINE_TILES))
        shares = np.linspace(max(1 - MAX_LINE_TILES / (length or 1), 0), 1, steps + 1)
        self.line = self.origin + shares[:, np.newaxis] * way
        seen = self.sight.sees_each(self.line)
        last = len(seen) - 1 - int(seen[::-1].argmax())
        first = int(np.flatnonzero(~seen[:last]).max(initial=-1)) + 1
        self.first, self.last = self.line[min(first, last)].tolist(), self.line[last].tolist()
        self.is_shown, self.length = bool(seen.any()), math.dist(self.first, self.last)

    def spot_at(self, share: float) -> Spot:
        """The spot this far along the stretch."""
        (x, y), (to_x, to_y) = self.first, self.last
        return x + (to_x - x) * share, y + (to_y - y) * share


class MissilePlayer(LinePlayer[cues.Missile], plays=cues.Missile):
    """Flies an image, with a trail and a light."""

    landing_share = 1

    def read_cue(self, cue: cues.Missile) -> None:
        """Load its image and its ramp."""
        self.doer, self.subject, scene = cue.source, cue.target, self.context.scene
        self._ramp = scene.ramps.first_of(cue.ramp, scene.images.own_ramp(cue.image))
        picture, is_ours = scene.images.get(cue.image), scene.images.is_built_in(cue.image)
        self._figure = Figure(picture) if is_ours else scene.figures.of_picture(picture)
        self._pixel = None if is_ours else (1, 1)

    def prepare(self) -> float:
        """It takes as long as its stretch in sight does at its speed."""
        self.cut_to_sight()
        self.tiles = [tile_of(self.aim)]
        return 0.04 + self.length / self.cue.speed

    def begin(self) -> None:
        """Add the missile, turned toward its target."""
        if not self.is_shown:
            return
        self.find_figures()
        worn: list[looks.Look] = []
        if self.cue.ramp is not None:
            # In body sizes, and short enough not to reach back past the caster for long.
            x, y = (np.subtract(self.first, self.last) / (self.length or 1) * min(self.length, 2) * 7).tolist()
            trail = looks.Emitter(
                count=26, life_seconds=0.22, ramp=self._ramp, size_px=(8, 1.5), grows=True, velocity=(x, y),
                spread=(2, 2), additive=0.4, behind=True,
            )  # fmt: skip
            worn = [trail, looks.Light(ramp=self._ramp, tiles=4, intensity=1.8)]
        self.add_prop(self.spot_at(0), self._figure, *worn, ramp=self._ramp, pixel=self._pixel, angle=self.degrees)

    def pose(self, progress: float) -> None:
        """Put the missile on its way."""
        if self.prop:
            (x, y), arc = self.lift_at(progress), self.cue.arc * 4 * progress * (1 - progress)
            self.context.poses.set(self.prop, *self.spot_at(progress), x, y + arc)


class BeamPlayer(LinePlayer[cues.Beam], plays=cues.Beam):
    """Draws a ray to size."""

    landing_share = 0.15

    def read_cue(self, cue: cues.Beam) -> None:
        """Load its ramp."""
        self.doer, self.subject, self._ramp = cue.source, cue.target, self.context.scene.ramps.first_of(cue.ramp)

    def prepare(self) -> float:
        """Results on every tile of its line wait for it."""
        self.cut_to_sight()
        self.tiles = set(map(tile_of, self.line.tolist()))
        return self.cue.seconds

    def begin(self) -> None:
        """Add the ray, with a light."""
        if self.is_shown and self.seconds:
            self.find_figures()
            drawing = (max(round(self.shown_px), 1), self.cue.jagged, round(self.seconds, 3))
            picture = self.context.scene.images.cached(("beam", drawing), lambda: procedural.beam(*drawing))
            light = looks.Light(ramp=self._ramp, tiles=min(self.length / 2 + 2.5, MAX_BEAM_LIGHT_TILES), intensity=1.8)
            held = max(self.seconds - COLLAPSE_SECONDS, 0)
            self.add_prop(self.spot_at(0.5), Figure(picture), light, seconds=held, ramp=self._ramp, angle=self.degrees)
            assert self.prop
            self.context.poses.set(self.prop, *self.spot_at(0.5), *self.lift_at(0.5))


class BlastPlayer(PropPlayer[cues.Blast], plays=cues.Blast):
    """Draws a fireball to size, on the tiles that are in sight and that no wall shields."""

    landing_share = 0.2

    def read_cue(self, cue: cues.Blast) -> None:
        """Load its ramp, and note how far it reaches."""
        self.subject, self.reach = cue.at, math.ceil(cue.radius) + 2
        self._ramp = self.context.scene.ramps.first_of(cue.ramp)

    def prepare(self) -> float:
        """It shows if any tile that it strikes does, and results on all of those wait for it."""
        square, is_shown = self._square()
        is_struck = np.hypot(*np.moveaxis(square - self.aim, -1, 0)) <= self.cue.radius + 0.75
        self.is_shown, self.tiles = bool((is_shown & is_struck).any()), list(map(tuple, square[is_struck].tolist()))
        return self.cue.seconds

    def begin(self) -> None:
        """Add the fireball, with a light. Past the limit on flashes, both are dimmed."""
        if not (self.is_shown and self.seconds):
            return
        radius, seconds, (square, is_shown) = self.cue.radius, round(self.seconds, 3), self._square()
        # The picture is centered on the blast, which may lie between tiles.
        steps = (np.arange((len(square) - 2) * ART_TILE_PX) + 0.5) / ART_TILE_PX + 1
        columns, rows = ((steps + self.aim[axis] - tile_of(self.aim)[axis]).astype(int) for axis in (0, 1))
        key = ("blast", radius, seconds, is_shown.tobytes(), rows.tobytes(), columns.tobytes())
        images, (width, height) = self.context.scene.images, self.context.scene.tile_size
        picture = images.cached(key, lambda: procedural.blast(radius, seconds, is_shown[rows][:, columns]))
        tiles = min(radius + 3.5, MAX_LIGHT_TILES)
        intensity, opacity = (3, 1) if self.may_flash(tiles, 3) else (DIMMED_LIGHT, DIMMED_OPACITY)
        # Its picture keeps to the tiles in sight by itself, so it may show though its middle does not.
        self.add_prop(
            self.aim, Figure(picture), looks.Light(ramp=self._ramp, tiles=tiles, intensity=intensity), ramp=self._ramp,
            seconds=max(0.7 * seconds - COLLAPSE_SECONDS, 0), tint=(1, 1, 1, opacity), fogged=False,
            pixel=(width / ART_TILE_PX, height / ART_TILE_PX),
        )  # fmt: skip

    def _square(self) -> tuple[Any, Any]:
        """The tiles around it, as x and y indexed [y, x], and which of them it may show on."""
        steps, (x, y) = np.arange(-int(self.reach), int(self.reach) + 1), tile_of(self.aim)
        square = np.dstack(np.meshgrid(x + steps, y + steps))
        return square, self.context.scene.ground.reached_from(x, y, self.sight.sees_each(square))


class FlarePlayer(PropPlayer[cues.Flare], plays=cues.Flare):
    """Shines a light that holds and collapses."""

    def prepare(self) -> float:
        """It takes its cue's seconds, and then collapses."""
        return self.cue.seconds + COLLAPSE_SECONDS

    def begin(self) -> None:
        """Add the light. Past the limit on flashes, it is dimmed."""
        if self.is_shown:
            cue, held = self.cue, max(self.seconds - COLLAPSE_SECONDS, 0)
            most = 16 if self.may_flash(cue.radius, min(cue.strength, 16)) else DIMMED_LIGHT
            light = looks.Light(cue.color, cue.radius, intensity=min(cue.strength, most))
            self.add_prop(self.aim, BLANK, light, seconds=held, span=self.aim_span, shows_sprite=False)


class SplashPlayer(PropPlayer[cues.Splash], plays=cues.Splash):
    """Throws drops."""

    is_awaited = False

    def read_cue(self, cue: cues.Splash) -> None:
        """Load its ramp. The drops fly away from its source."""
        self.subject, self.cause, self._ramp = cue.at, cue.source, self.context.scene.ramps.first_of(cue.ramp)

    def prepare(self) -> float:
        """Every splash is as long."""
        return SPLASH_SECONDS

    def begin(self) -> None:
        """Add the drops."""
        if self.is_shown:
            drops = _drops(self.cue.count, self._ramp, self.direction, SPLASH_SECONDS / max(self.seconds, 0.01))
            # They are drawn in the pixels of the figure that they come from.
            participant, figure, pixel = self.participants.get(self.subject), BLANK, None
            if participant and participant.entity.figure:
                figure, pixel = participant.entity.figure.blank, self.context.scene.bodies.pixel_of(participant.entity)
            self.add_prop(self.aim, figure, drops, span=self.aim_span, pixel=pixel, shows_sprite=False)
            if participant and self.prop:
                self.context.poses.set(self.prop, *self.aim, *self.box_at(self.subject)[:2])


@lru_cache(256)
def _drops(count: int, ramp: RampSource | None, direction: Spot, pace: float) -> looks.Emitter:
    return looks.Emitter(
        count=count, life_seconds=SPLASH_SECONDS / pace, once=True, ramp=ramp, size_px=(2.6, 1.2), grows=True,
        area=(0.25, 0.25), velocity=(direction[0] * 2.1 * pace, (direction[1] * 2.1 + 1.7) * pace),
        spread=(1.5 * pace, 1.3 * pace), acceleration=(0, -10 * pace * pace),
    )  # fmt: skip


@lru_cache(256)
def _lettered(text: str) -> Figure:
    return Figure(lettering.picture_of(text))


class NumberPlayer(PropPlayer[cues.Number], plays=cues.Number):
    """Floats a number up from its place. Those on one tile stack up, and then stand side by side."""

    is_awaited = False

    def prepare(self) -> float:
        """Every number is as long."""
        return NUMBER_SECONDS

    def begin(self) -> None:
        """Add the text, clear of the others that have just risen from its tile."""
        if not self.is_shown:
            return
        context, now = self.context, self.context.clock.now
        self._starts = starts = context.numbers.setdefault(tile_of(self.aim), [])
        column, row = divmod(len(starts) - bisect(starts, now - context.comfort.seconds(NUMBER_CLEARS_SECONDS)), 3)
        x, y, half_height = self.box_at(self.subject)
        self._offset = x + (0, -1.6, 1.6)[column % 3] + (0, 0.7, -0.7)[row], y + half_height + 0.2 + 0.65 * row
        starts.append(now)
        text = f"{self.cue.text:.10g}" if isinstance(self.cue.text, float) else str(self.cue.text)
        self.add_prop(self.aim, _lettered(text), span=self.aim_span, tint=to_unit(self.cue.color), layer=1)

    def pose(self, progress: float) -> None:
        """Raise the text, and fade it toward its end."""
        if self.prop:
            (x, y), rise = self._offset, self.context.comfort.swing(0.6) * (1 - (1 - progress) ** 3)
            self.context.poses.set(self.prop, *self.aim, x, y + rise, min(4 * (1 - progress), 1))

    def finish(self) -> None:
        """Take the text away, and free its place on the tile."""
        super().finish()
        if self.prop:
            del self._starts[0]
            if not self._starts:
                del self.context.numbers[tile_of(self.aim)]
