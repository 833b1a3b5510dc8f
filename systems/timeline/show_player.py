"""The cue that shows any sprite, at a place or along a path."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Sheet, Sprite, cues
from rampfire.components.color import to_unit
from rampfire.components.cues import Spot
from rampfire.components.effect import looks_of
from rampfire.components.tracking import HUGE
from rampfire.systems.figures import Appearance
from rampfire.systems.figures.figure import BLANK
from rampfire.systems.plan import Group
from rampfire.systems.scene import mix_seeds
from rampfire.systems.scene.entity import Action
from rampfire.systems.timeline.player import MICROSECONDS, tile_of
from rampfire.systems.timeline.props import PropPlayer
from rampfire.systems.timeline.sight import MAX_LINE_TILES

SHOWN_SECONDS = 0.5
ARC_STEPS = 17
"""The points of an arc that its trail goes through."""


class ShowPlayer(PropPlayer[cues.Show], plays=cues.Show):
    """Shows any sprite, with any effects. Of a path, only what is in sight shows and takes time."""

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
        total, self._along, self._shares, self._shown_tiles = float(self._lengths[-1]), np.zeros(1), np.zeros(1), 0.0
        if not total:
            return (timing.total_seconds if timing else SHOWN_SECONDS) if cue.seconds is None else cue.seconds
        steps = np.linspace(max(total - MAX_LINE_TILES, 0), total, 4 * math.ceil(min(total, MAX_LINE_TILES)) + 1)
        along = np.union1d(steps, self._lengths.clip(steps[0]))
        seen = self.sight.sees_each(np.column_stack([np.interp(along, self._lengths, it) for it in self._corners.T]))
        # It leaps over what is unseen, so the share of its time stands still there.
        shown = np.append(0, (np.diff(along) * (seen[1:] & seen[:-1])).cumsum())
        self._shown_tiles = float(shown[-1])
        shares, self.is_shown = shown / (self._shown_tiles or 1), bool(self._shown_tiles)
        self._along, self._shares = (along[seen], shares[seen]) if self.is_shown else (self._along, self._shares)
        arrivals = np.interp(self._lengths[1:], along, shares).tolist()
        self.arrivals = dict(zip(map(tile_of, self._corners[1:].tolist()), arrivals, strict=True))
        return (total / cue.speed if cue.seconds is None else cue.seconds) * self._shown_tiles / total

    def begin(self) -> None:
        """Add the sprite, and put its effects on."""
        if not (self.is_shown and self.seconds):
            return
        cue, sprite, scene, figure = self.cue, self._sprite, self.context.scene, self._look.figure
        places = [it for it in self.places() if type(it) is tuple or it in self.participants]
        self._lifts = np.array([self.box_at(it)[:2] if not cue.on_ground else (0, 0) for it in places])
        figure, pixel = self.refined(figure) if scene.images.is_built_in(sprite.image) else (figure, 1)
        self._pixel = sprite.scale * pixel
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
        turns, leaps = np.interp(self._lengths, self._along, self._shares), self._shares[1:][np.diff(self._shares) == 0]
        even = np.linspace(0, 1, ARC_STEPS if self.cue.arc else 2)
        shares = np.unique(np.concatenate([even, turns, leaps - 1e-6, leaps + 1e-6]).clip(0, 1)).tolist()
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
        if cue.turns and (length := self._shown_tiles):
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
        """Where it is, this far along what shows of its path; or the same between other values for its corners."""
        along = np.interp(progress, self._shares, self._along)
        x, y = (float(np.interp(along, self._lengths, it)) for it in (self._corners if corners is None else corners).T)
        return x, y
