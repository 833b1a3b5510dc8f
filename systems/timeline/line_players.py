"""Cues that go from one place to another: missiles, beams and anything on a path."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Sheet, Sprite, cues, looks
from rampfire.components.color import to_unit
from rampfire.components.cues import Spot
from rampfire.components.effect import looks_of
from rampfire.components.tracking import HUGE
from rampfire.systems.assets import procedural
from rampfire.systems.figures import Appearance
from rampfire.systems.figures.figure import BLANK, Figure
from rampfire.systems.plan import Group
from rampfire.systems.scene import mix_seeds
from rampfire.systems.scene.entity import Action
from rampfire.systems.timeline.clip_players import CastPlayer, has_clip
from rampfire.systems.timeline.player import MICROSECONDS, CuePlayer, CueType, tile_of
from rampfire.systems.timeline.props import COLLAPSE_SECONDS, PropPlayer
from rampfire.systems.timeline.sight import MAX_LINE_TILES

# Just short of a light that counts as a flash.
MAX_BEAM_LIGHT_TILES = 5.9
SHOWN_SECONDS = 0.5
ARC_STEPS = 17
"""The points of an arc that its trail goes through."""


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
        self.first, self.last = (self.line[it].tolist() for it in last_stretch(seen))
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


class ShowPlayer(PropPlayer[cues.Show], plays=cues.Show):
    """Shows any sprite, with any effects. Of a path, only the last stretch in sight shows and takes time."""

    def read_cue(self, cue: cues.Show) -> None:
        """Load its sprite, and whatever its effects need."""
        scene, sprite = self.context.scene, cue.sprite
        self.doer, self.subject = (cue.at, cue.path[-1]) if cue.path else (None, cue.at)
        self._sprite, self._look = Sprite("clear"), Appearance(BLANK)
        if isinstance(sprite, Sprite):
            self._sprite = sprite
            is_strip = sprite.frame is None and isinstance(sprite.image, Sheet)
            self._look = scene.figures.of_sprite(replace(sprite, frame="all") if is_strip else sprite)
        scene.preload(cue.effects, keep=False)  # type: ignore[arg-type]

    def places(self) -> Iterable[cues.Place | None]:
        """Its start, and all of its path."""
        return self.cue.at, *self.cue.path

    def prepare(self) -> float:
        """On a path it lands at the end, and keeps the timeline busy until then."""
        cue, timing = self.cue, self._look.figure.picture.timing
        self.tiles, self.landing_share, self.blocks = [tile_of(self.aim)], 1 if cue.path else cue.impact, bool(cue.path)
        self._corners = np.array(
            [self.find(it)[0] for it in self.places() if type(it) is tuple or it in self.participants]
        )
        self._lengths = np.append(0, np.hypot(*np.diff(self._corners, axis=0).T).cumsum())
        if not (total := float(self._lengths[-1])):
            self._stretch = 0.0, 0.0
            return (timing.total_seconds if timing else SHOWN_SECONDS) if cue.seconds is None else cue.seconds
        along = np.linspace(max(total - MAX_LINE_TILES, 0), total, 4 * math.ceil(min(total, MAX_LINE_TILES)) + 1)
        seen = self.sight.sees_each(np.column_stack([np.interp(along, self._lengths, it) for it in self._corners.T]))
        first, last = last_stretch(seen)
        self.is_shown, self._stretch = bool(seen.any()), (float(along[first]), float(along[last]))
        return (
            (total / cue.speed if cue.seconds is None else cue.seconds) * (self._stretch[1] - self._stretch[0]) / total
        )

    def begin(self) -> None:
        """Add the sprite, and put its effects on."""
        if not (self.is_shown and self.seconds):
            return
        cue, sprite, scene, figure = self.cue, self._sprite, self.context.scene, self._look.figure
        places = [it for it in self.places() if type(it) is tuple or it in self.participants]
        self._lifts = np.array([self.box_at(it)[:2] if not cue.on_ground else (0, 0) for it in places])
        self._pixel = sprite.scale * (scene.art_pixel if scene.images.is_built_in(sprite.image) else 1)
        if cue.sprite is None and (wearer := self.participants.get(cue.at)) and wearer.entity.figure:
            figure, self._pixel = wearer.entity.figure.blank, min(scene.bodies.pixel_of(wearer.entity))
        self.add_prop(
            self._spot_at(0), figure, ramp=self._look.ramp, span=self.aim_span, pixel=(self._pixel,) * 2,
            shows_sprite=cue.sprite is not None, tint=to_unit(sprite.color), flips=(sprite.flip_x, sprite.flip_y),
            layer=-HUGE if cue.on_ground else sprite.layer, group=Group.WORLD if cue.on_ground else Group.PROPS,
        )  # fmt: skip
        assert self.prop
        self.prop.recipe, self.prop.seed = None, mix_seeds(scene.seed, self.prop.id)
        for effect in cue.effects:  # type: ignore[union-attr]
            scene.world.wear(
                self.prop, type(effect), looks_of(effect), max(self.seconds - effect.exit_seconds * (not cue.path), 0)
            )
            # It is there from the start, as a spell's parts must be.
            self.prop.instances[type(effect)].start_level, self.prop.instances[type(effect)].clutter = 1, 0
        self.on_hurried()

    def on_hurried(self) -> None:
        """Fit its animation, and its trail, to its times as they are now."""
        if not self.prop:
            return
        start, end, scene = self.start / MICROSECONDS, self.end / MICROSECONDS, self.context.scene
        if (timing := self._look.figure.picture.timing) and self.cue.sprite and not self.cue.path and end > start:
            scene.animator.play(self.prop, Action("", False, start, end, 0, timing.total_seconds / (end - start)))
        first, last = self._stretch
        corners = {(it - first) / (last - first) for it in self._lengths.tolist() if first < it < last}
        shares = sorted(corners.union(np.linspace(0, 1, ARC_STEPS if self.cue.arc else 2).tolist()))
        way = [(start + it * (end - start), np.add(self._spot_at(it), self._lift_at(it)).tolist()) for it in shares]
        scene.trails.glide(self.prop, way)

    def pose(self, progress: float) -> None:
        """Put it on its way, turned and scaled."""
        if not self.prop:
            return
        cue, (width, height) = self.cue, self.context.scene.tile_size
        opacity = min((1 - progress) / cue.fade, 1) if cue.fade else 1
        self.context.poses.set(self.prop, *self._spot_at(progress), *self._lift_at(progress), opacity)
        angle = self._sprite.angle + self.context.comfort.swing(cue.spin) * progress * self.seconds
        if cue.turns and (length := self._stretch[1] - self._stretch[0]):
            (x, y), (to_x, to_y) = self._spot_at(progress - 1e-3), self._spot_at(progress + 1e-3)
            rise = cue.arc * 4 * (1 - 2 * progress) * math.hypot(to_x - x, to_y - y) / length
            angle -= math.degrees(math.atan2((to_y - y + rise) * height, (to_x - x) * width))
        scale = self._pixel * (cue.scale[0] + (cue.scale[1] - cue.scale[0]) * progress)
        self.context.scene.bodies.write(self.prop.row, angle=angle, scale=scale)

    def _lift_at(self, progress: float) -> Spot:
        """From its spot on the ground to where it is drawn."""
        x, y = self._spot_at(progress, self._lifts)
        return x, y + self.cue.arc * 4 * progress * (1 - progress)

    def _spot_at(self, progress: float, corners: NDArray[Any] | None = None) -> Spot:
        """Where it is, this far along the stretch that shows; or the same between other values for its corners."""
        along = self._stretch[0] + (self._stretch[1] - self._stretch[0]) * progress
        x, y = (float(np.interp(along, self._lengths, it)) for it in (self._corners if corners is None else corners).T)
        return x, y


def last_stretch(seen: NDArray[np.bool_]) -> tuple[int, int]:
    """The first and the last place of the last run that is true."""
    last = len(seen) - 1 - int(seen[::-1].argmax())
    return min(int(np.flatnonzero(~seen[:last]).max(initial=-1)) + 1, last), last
