"""Cues that play a body's clips."""

import math
from typing import Any

from rampfire.components import cues, unknown_name
from rampfire.components.clips import ALIASES
from rampfire.systems.assets.picture import Timing
from rampfire.systems.scene.entity import Action
from rampfire.systems.timeline.player import MICROSECONDS, CueContext, CuePlayer, CueType, Participant, tile_of


def has_clip(context: CueContext, place: cues.Place | None, name: str) -> bool:
    """Is this place an entity whose figure has such a clip?"""
    entity = context.scene.find(place) if type(place) is int else None
    return bool(entity and entity.figure and entity.figure.clip(name))


class ClipPlayer(CuePlayer[CueType]):
    """Plays a cue during which a body may show a clip, fitted to the cue's own times."""

    clip: Timing | None = None
    """The one that it has started, if any."""
    keeps_last_frame = False

    def times_of(self, who: Participant, name: str) -> tuple[float, float] | None:
        """The seconds that a body's clip takes and the share of them at which it lands, unless it would not play."""
        entity = who.entity
        if not (entity.figure and entity.figure.clips and (clip := self._playable(who, name))):
            return None
        return clip.total_seconds, min(entity.figure.impact_share(name), 0.999)

    def start_clip(
        self, who: Participant, name: str, way: float, *, turns: bool = True, keeps_pace: bool = False
    ) -> None:
        """Play a clip if the body has it. `way` is how far to the right its cue points, and it `turns` that way.

        With `keeps_pace` a loop plays at its own speed, from where it last left off.
        """
        entity, scene = who.entity, self.context.scene
        if not (entity.figure and entity.figure.clips) or entity.row < 0 or entity.is_held_still(scene.clock.now):
            return
        if turns and way and entity.chosen_clip is None:
            scene.bodies.turn(entity, way < 0)
        if not (clip := self._playable(who, name)):
            return
        before, self.clip, self._who, who.playing = entity.action, clip, who, self
        self._stride = None
        if keeps_pace and clip.loops:
            self._stride = (
                before.age + (before.end - before.start) * before.rate if before and before.name == name else 0
            )
        self._name, self._is_leftward = name, scene.bodies.is_mirrored(entity) != (way < 0) if way else False
        self.on_hurried()

    def on_hurried(self) -> None:
        """Fit the clip to its times as they are now."""
        if self.clip and self._who.playing is self:
            start, end, total = self.start / MICROSECONDS, self.end / MICROSECONDS, self.clip.total_seconds
            age, rate = (0.0, total / (end - start)) if end > start else (total, 0)
            age, rate = (age, rate) if self._stride is None else (self._stride % (total or 1), 1)
            self._play(start, math.inf if self._holds else end, age, rate)

    def finish(self) -> None:
        """End the clip, which `settle` may do before the clock has come to its end."""
        if self.clip and self._who.playing is self:
            self._who.playing, now = None, self.context.clock.now
            if self.end > round(now * MICROSECONDS):
                self._play(now, math.inf if self._holds else now, self.clip.total_seconds, 0)

    @property
    def _holds(self) -> bool:
        return bool(self.clip and not self.clip.loops and (self.keeps_last_frame or not self.clip.returns))

    def _play(self, *times: float) -> None:
        self.context.scene.animator.play(self._who.entity, Action(self._name, self._is_leftward, *times))

    def _playable(self, who: Participant, name: str) -> Timing | None:
        entity = who.entity
        is_free = entity.chosen_clip is None and not entity.is_held_still(self.context.clock.now)
        return entity.figure.clip(name) if entity.figure and is_free else None


class AnimatePlayer(ClipPlayer[cues.Animate], plays=cues.Animate):
    """Plays any clip once."""

    blocks = True

    def read_cue(self, cue: cues.Animate) -> None:
        """A name that is none of the creature's clips raises here, unless it is a usual one, which any may lack."""
        self.doer, self.subject = cue.entity, cue.target or cue.entity
        entity = self.context.scene.find(cue.entity) if cue.clip not in ALIASES else None
        if entity and (figure := entity.figure) and figure.clips and not (figure.is_breathing or figure.clip(cue.clip)):
            raise unknown_name("clip", cue.clip, figure.clips)

    def prepare(self) -> float:
        """It shows if its entity is in sight, and results on its target's tile wait for it."""
        self.is_shown, self.tiles = self.sees_origin, [tile_of(self.aim)]
        seconds, self.landing_share = self.times_of(self.participants[self.doer], self.cue.clip) or (0, 0)
        return seconds if self.cue.seconds is None or not seconds else self.cue.seconds

    def begin(self) -> None:
        """Turn the entity, and play the clip."""
        self.start_clip(self.participants[self.doer], self.cue.clip, self.aim[0] - self.origin[0])


class CastPlayer(ClipPlayer[Any]):
    """Plays the cast before a missile or a beam, which leaves on the clip's impact frame."""

    blocks = winds_up = True
    holds = False

    def read_cue(self, cue: cues.Missile | cues.Beam) -> None:
        """The source casts at the target."""
        self.doer, self.subject = cue.source, cue.target

    def prepare(self) -> float:
        """One who only passes on what has just struck it, as in a chain of lightning, does not cast."""
        caster = self.participants[self.doer]
        relays = caster.struck and caster.struck.is_prop and caster.struck.doer not in (None, self.subject)
        self.is_shown = self.sees_origin and not relays
        seconds, self.landing_share = self.times_of(caster, "cast") or (0, 0)
        return seconds

    def begin(self) -> None:
        """Turn the caster, and play its cast."""
        if self.is_shown:
            self.start_clip(self.participants[self.doer], "cast", self.aim[0] - self.origin[0])


class DeathPlayer(ClipPlayer[Any]):
    """Plays the death before a shatter, which breaks up its last frame."""

    blocks = keeps_last_frame = True
    holds = False
    landing_share = 1

    def read_cue(self, cue: cues.Shatter) -> None:
        """It falls away from its source."""
        self.subject, self.cause = cue.entity, cue.source

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """After the body's own last action, as well as what is on its way to it."""
        acting = self.participants[self.subject].acting
        return max(super().earliest_start(previous), acting.end if acting else 0)

    def prepare(self) -> float:
        """One that the killing blow will freeze does not move."""
        body = self.participants[self.subject]
        self._is_still = any(look.holds_still for _, looks in body.entity.described.values() for look in looks)
        return 0 if self._is_still else (self.times_of(body, "die") or (0, 0))[0]

    def begin(self) -> None:
        """Play the clip."""
        if not self._is_still:
            self.start_clip(self.participants[self.subject], "die", self.direction[0], turns=False)
