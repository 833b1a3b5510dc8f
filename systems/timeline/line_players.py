"""Cues that go from one place to another: missiles and beams."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import cues, looks
from rampfire.components.cues import Spot
from rampfire.components.looks.builder import ART_TILE_PX
from rampfire.systems.assets import procedural
from rampfire.systems.figures.figure import Figure
from rampfire.systems.timeline.clip_players import CastPlayer, has_clip
from rampfire.systems.timeline.player import CuePlayer, CueType, tile_of
from rampfire.systems.timeline.props import COLLAPSE_SECONDS, PropPlayer
from rampfire.systems.timeline.sight import MAX_LINE_TILES

# Just short of a light that counts as a flash.
MAX_BEAM_LIGHT_TILES = 5.9
MOST_FINE_BEAM_PX = 1024
"""A longer beam is drawn coarser than the map."""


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
        self.first, self.last = (self.line[it].tolist() for it in _last_stretch(seen))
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
            unit = min(self.density / ART_TILE_PX, max(MOST_FINE_BEAM_PX / (self.shown_px or 1), 1))
            drawing = (max(round(self.shown_px * unit), 1), unit, self.cue.jagged, round(self.seconds, 3))
            picture = self.context.scene.images.cached(("beam", drawing), lambda: procedural.beam(*drawing))
            light = looks.Light(ramp=self._ramp, tiles=min(self.length / 2 + 2.5, MAX_BEAM_LIGHT_TILES), intensity=1.8)
            held, pixel = max(self.seconds - COLLAPSE_SECONDS, 0), (self.context.scene.art_pixel / unit,) * 2
            self.add_prop(
                self.spot_at(0.5),
                Figure(picture),
                light,
                seconds=held,
                ramp=self._ramp,
                angle=self.degrees,
                pixel=pixel,
            )
            assert self.prop
            self.context.poses.set(self.prop, *self.spot_at(0.5), *self.lift_at(0.5))


def _last_stretch(seen: NDArray[np.bool_]) -> tuple[int, int]:
    """The first and the last place of the last run that is true."""
    last = len(seen) - 1 - int(seen[::-1].argmax())
    return min(int(np.flatnonzero(~seen[:last]).max(initial=-1)) + 1, last), last
