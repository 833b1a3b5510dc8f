"""Cues in which an entity moves its own body: steps and lunges."""

import math
from typing import Any

from rampfire.components import cues
from rampfire.systems.timeline.clip_players import ClipPlayer
from rampfire.systems.timeline.player import MICROSECONDS, CuePlayer, tile_of

LUNGE_TILES, LUNGE_SECONDS = 0.42, 0.24
WIND_UP, PAUSE = 0.5, 0.4
"""How far a blow draws back, as a share of its thrust; and how long it stays, as a share of the time after it lands."""
MOST_EXCHANGES = 2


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
