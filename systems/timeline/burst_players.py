"""Cues that start a burst: shatters and summons."""

from typing import Any

from rampfire.components import cues
from rampfire.systems.timeline.body_players import BodyPlayer
from rampfire.systems.timeline.burst_styles import style_of
from rampfire.systems.timeline.bursts import BurstOptions
from rampfire.systems.timeline.clip_players import DeathPlayer, has_clip
from rampfire.systems.timeline.player import MICROSECONDS, CuePlayer, tile_of

# As long as a blow stays where it lands.
DYING_SECONDS = 0.04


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
