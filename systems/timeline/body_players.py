"""Cues that are played by an entity's own body."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import esper

from rampfire.components import Effect, cues
from rampfire.components.color import to_unit
from rampfire.components.effect import looks_of
from rampfire.systems.scene import Described
from rampfire.systems.timeline.burst_styles import style_of
from rampfire.systems.timeline.bursts import BurstOptions
from rampfire.systems.timeline.clip_players import ClipPlayer, DeathPlayer, has_clip
from rampfire.systems.timeline.player import MICROSECONDS, CuePlayer, CueType, Participant, tile_of

LUNGE_TILES, LUNGE_SECONDS, RECOIL_TILES = 0.42, 0.24, 0.19
WIND_UP, PAUSE = 0.5, 0.4
"""How far a blow draws back, as a share of its thrust; and how long it stays, as a share of the time after it lands."""
MOST_EXCHANGES = 2
FLASH_SECONDS = 0.15
# As long as a blow stays where it lands.
DYING_SECONDS = 0.04


class StepPlayer(ClipPlayer[cues.Step], plays=cues.Step):
    """Hops a body from one spot to another."""

    blocks = pins = True
    landing_share = 1

    def read_cue(self, cue: cues.Step) -> None:
        """The walker goes from `start` to `to`, either of which may be left to the world."""
        self.doer, self.subject, self.cause = cue.entity, cue.to, cue.start

    def on_handed_in(self) -> None:
        """Stand the walker on `start`, unless an earlier step has yet to bring it there."""
        self._walker = walker = self.participants[self.doer]
        walker.heading = self.cue.to
        if self.cue.start and walker.pins == 1:
            self.context.poses.set(walker.entity, *self.cue.start)

    def locate(self, previous: CuePlayer[Any] | None) -> None:
        """With no `to`, it goes to where the world has the walker now."""
        self.subject = self.cue.to or self.context.scene.bodies.place_of(self._walker.entity)
        super().locate(previous)

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """After the walker's last action, and after whatever is on its way to where it goes."""
        struck = self.context.struck and self.context.struck.get(tile_of(self.aim))
        return max(super().earliest_start(previous), struck.landing if struck else 0)

    def prepare(self) -> float:
        """It shows if either end is in sight. Later cues find the walker at its end."""
        self._walker.planned, self._walker.moving, self.origin = self.aim, self, self.cue.start or self.origin
        self.is_shown = self.sees_origin or (self.is_shown and self._walker.is_visible)
        return self.cue.seconds

    def begin(self) -> None:
        """Turn the walker, and play its walk."""
        self.start_clip(self._walker, "walk", self.aim[0] - self.origin[0], keeps_pace=True)
        if self._walker.entity.instances:
            self.on_hurried()

    def on_hurried(self) -> None:
        """Fit its walk, and any trail that it leaves, to its times as they are now."""
        super().on_hurried()
        way = (self.start / MICROSECONDS, self.origin), (self.end / MICROSECONDS, self.aim)
        self.context.scene.trails.glide(self._walker.entity, way)

    def pose(self, progress: float) -> None:
        """Put the walker on its way: in an arc, unless it has a walk of its own."""
        (x, y), (to_x, to_y), context = self.origin, self.aim, self.context
        hop = (
            0 if self.clip and self.clip.loops else context.comfort.swing(self.cue.hop) * 4 * progress * (1 - progress)
        )
        context.poses.set(self._walker.entity, x + (to_x - x) * progress, y + (to_y - y) * progress, 0, hop)

    def finish(self) -> None:
        """Stand the walker on its end."""
        super().finish()
        self.context.poses.set(self._walker.entity, *self.aim)


class LungePlayer(ClipPlayer[cues.Lunge], plays=cues.Lunge):
    """A blow: the body draws back, thrusts, stays a moment where it lands, and eases back."""

    blocks = pins = True
    exchange = 0
    """How many blows it has waited to see the end of."""

    def read_cue(self, cue: cues.Lunge) -> None:
        """The entity strikes at the target."""
        self.doer, self.subject = cue.entity, cue.target

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """A counterblow waits until its target's own blow is over. Only so many wait in a row, however many fight."""
        start, target = super().earliest_start(previous), self.participants.get(self.subject)
        if target and isinstance(blow := target.acting, LungePlayer) and blow.exchange < MOST_EXCHANGES:
            self.exchange = blow.exchange + 1
            return max(start, blow.end)
        return start

    def prepare(self) -> float:
        """It shows if the attacker is in sight, and results on the target's tile wait for it."""
        self.is_shown, self.tiles = self.sees_origin, [tile_of(self.aim)]
        seconds, self.landing_share = self.times_of(self.participants[self.doer], "attack") or (LUNGE_SECONDS, 0.5)
        return seconds if self.cue.seconds is None else self.cue.seconds

    def begin(self) -> None:
        """Turn the attacker, and play its attack."""
        self.start_clip(self.participants[self.doer], "attack", self.aim[0] - self.origin[0])

    def pose(self, progress: float) -> None:
        """Put the attacker on its way out, or back."""
        landing, entity = self.landing_share, self.participants[self.doer].entity
        if progress < landing:
            share = progress / landing
            drawn_back = self.context.comfort.swing(WIND_UP) * math.sin(math.pi * min(share / 0.8, 1) ** 1.5)
            out = max(share / 0.4 - 1.5, 0) ** 2 - drawn_back
        else:
            out = min((1 - progress) / (1 - landing) / (1 - PAUSE), 1) ** 2
        # One whose own art strikes has little need of it.
        has_art = self.clip and entity.figure and not entity.figure.is_breathing
        (x, y), (way_x, way_y), thrust = self.origin, self.direction, out * LUNGE_TILES / (3 if has_art else 1)
        self.context.poses.set(entity, x + way_x * thrust, y + way_y * thrust)

    def finish(self) -> None:
        """Put the attacker back."""
        super().finish()
        if self.is_shown:
            self.pose(1)


class BodyPlayer(CuePlayer[CueType]):
    """Plays a result on the body of its cue's `entity`."""

    def read_cue(self, cue: Any) -> None:
        """Its subject is the cue's entity."""
        self.subject = cue.entity

    @property
    def target(self) -> Participant:
        """The participant that it plays on."""
        return self.participants[self.subject]


class FlashPlayer(BodyPlayer[cues.Flash], plays=cues.Flash):
    """Flashes a body: it holds for a third of the time, and then fades."""

    length = FLASH_SECONDS
    """The cue's own seconds, of which the flash takes the first."""

    def prepare(self) -> float:
        """Every flash is as long."""
        return FLASH_SECONDS

    def pose(self, progress: float) -> None:
        """Tint the body."""
        left = 1 - progress * self.length / FLASH_SECONDS
        (red, green, blue, alpha), level = to_unit(self.cue.color), 1 if left > 2 / 3 else 1.5 * left * (left > 0)
        self.context.poses.flash(self.target.entity, (red, green, blue, 0.85 * alpha * level * level * (3 - 2 * level)))

    def finish(self) -> None:
        """Take the tint off."""
        self.pose(1)


class FlinchPlayer(FlashPlayer, ClipPlayer[Any], plays=cues.Flinch):
    """Flashes a body as it plays its hit clip, unless it is about to land a blow of its own."""

    def read_cue(self, cue: Any) -> None:
        """It recoils from its source."""
        self.subject, self.cause = cue.entity, cue.source

    def prepare(self) -> float:
        """It lasts for the flash and for the clip."""
        times = self.times_of(self.target, "hit")
        self._has_clip, self.length = bool(times), max(times[0], FLASH_SECONDS) if times else FLASH_SECONDS
        return self.length

    def begin(self) -> None:
        """Play the clip."""
        if self._has_clip and self.is_shown and not ((acting := self.target.playing) and acting.landing > self.start):
            self.start_clip(self.target, "hit", self.direction[0] or -1, turns=False)

    def pose(self, progress: float) -> None:
        """Tint the body, and knock it away from the blow."""
        FlashPlayer.pose(self, progress)
        if self.sees_origin:
            share, (x, y) = min(progress * self.length / FLASH_SECONDS, 1), self.direction
            tiles = self.context.comfort.swing(RECOIL_TILES) * min(1.6 * (1 - share), 1) ** 2 * min(8 * share, 1)
            self.context.poses.recoil(self.target.entity, x * tiles, y * tiles)

    def finish(self) -> None:
        """Take the tint off, and end the clip."""
        FlashPlayer.finish(self)
        ClipPlayer.finish(self)


class ChangePlayer(BodyPlayer[CueType]):
    """Changes the effects that a body is held with."""

    def change(self, kind: type[Effect], effect: Effect | None) -> None:
        """Show this effect in place of any of its kind, or none of that kind."""
        target, overrides = self.target, self.context.overrides
        # The world can no longer confirm the change, so it must not undo it either.
        if not (target.stays_held or esper.entity_exists(target.entity.id)):
            target.stays_held = True
            overrides.hold(target.entity)
        assert target.entity.override
        others = {it: described for it, described in (target.entity.override.held or {}).items() if it is not kind}
        overrides.show_held(target.entity, others | ({kind: (effect, looks_of(effect))} if effect else {}))


class GainPlayer(ChangePlayer[cues.Gain], plays=cues.Gain):
    """Shows an effect from its moment on."""

    def read_cue(self, cue: cues.Gain) -> None:
        """Load what the effect needs, so that a bad name raises in `play`."""
        self.subject = cue.entity
        self.context.scene.preload([cue.effect], keep=False)

    def begin(self) -> None:
        """Show the effect."""
        self.change(type(self.cue.effect), self.cue.effect)


class LosePlayer(ChangePlayer[cues.Lose], plays=cues.Lose):
    """Ends an effect at its moment."""

    def begin(self) -> None:
        """Begin the effect's exit."""
        self.change(self.cue.kind, None)


@dataclass(frozen=True)
class CatchUp(cues.Cue):
    """A cue between two turns that shows the effects the first one left, which steady fire would hold back."""

    entity: int
    described: Mapping[type[Effect], Described]


class CatchUpPlayer(BodyPlayer[CatchUp], plays=CatchUp):
    """Plays a `CatchUp`."""

    def begin(self) -> None:
        """Show the effects that the last turn left, unless the entity is gone from the world."""
        if not self.target.stays_held:
            self.context.overrides.show_held(self.target.entity, self.cue.described)


class BurstPlayer(BodyPlayer[cues.Shatter | cues.Summon]):
    """Starts a burst, which then plays on by itself. The cue lands at `landing_share` of it."""

    holds = False
    is_prop = is_burst = True

    def read_cue(self, cue: cues.Shatter | cues.Summon) -> None:
        """Its source gives the burst a direction. An unknown style raises here."""
        self.subject, self.cause = cue.entity, cue.source
        style_of(cue.style)

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """After the body's own last action, as well as what is on its way to it."""
        return max(super().earliest_start(previous), self.target.acting.end if self.target.acting else 0)

    def prepare(self) -> float:
        """Results on its tile wait for it."""
        self.tiles = [tile_of(self.aim)]
        return self.cue.seconds

    def play(self, start_burst: Any) -> None:
        """Start it with `Bursts.shatter` or `Bursts.summon`, unless the body is gone."""
        cue, entity = self.cue, self.target.entity
        if entity.row >= 0 and entity.figure:
            if self.target.pins:
                self.context.poses.set(entity, *self.aim)
            start_burst(entity, cue.seconds * self.is_shown, BurstOptions(cue.style, cue.shard_px, self.direction))


class ShatterPlayer(BurstPlayer, plays=cues.Shatter):
    """Breaks a body apart, a moment after the blow that killed it."""

    def prelude(self) -> CuePlayer[Any] | None:
        """Its death, if it has a clip for that."""
        cue = self.cue
        return DeathPlayer(cue, self.context) if has_clip(self.context, cue.entity, "die") else None

    def on_handed_in(self) -> None:
        """Note it, so that a later summon leaves the body showing until then."""
        self.target.shatters_to_come += 1

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """The blow that struck it is seen to land first."""
        start, context = BodyPlayer.earliest_start(self, previous), self.context
        struck = self.target.struck
        has_died = isinstance(struck, DeathPlayer) and struck.end > struck.start
        dying = context.comfort.seconds(DYING_SECONDS) * (self.is_shown and struck is not None and not has_died)
        now = round(context.clock.now * MICROSECONDS)
        return max(super().earliest_start(previous), max(start, now) + round(dying * MICROSECONDS))

    def begin(self) -> None:
        """Start the shatter."""
        self.target.shatters_to_come -= 1
        self.play(self.context.bursts.shatter)
        # Its copy has kept the last frame, and it may yet be summoned again.
        if self.target.entity.action:
            self.context.scene.animator.play(self.target.entity, None)


class SummonPlayer(BurstPlayer, plays=cues.Summon):
    """Gathers a body, which is hidden until then. Whatever it does waits until it can be made out."""

    landing_share = 0.6

    def on_handed_in(self) -> None:
        """Hide the body, unless it has yet to shatter."""
        if not self.target.shatters_to_come:
            self.context.bursts.hide(self.target.entity)

    def begin(self) -> None:
        """Start the summon."""
        self.play(self.context.bursts.summon)
