"""Shatter and summon. Both only move a body's `scatter`; the vertex shader works out every shard from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rampfire.components import RampfireError, checks
from rampfire.systems.bodies import Body
from rampfire.systems.bursts.styles import scattering
from rampfire.systems.clock import Clock
from rampfire.systems.effects import EntityEffectSystem
from rampfire.systems.transitions.playback import OnDone, checked_callback

MAX_SHARDS = 1 << 20


class Manner(NamedTuple):
    style: str = "burst"
    shard_px: int | None = None
    direction: tuple[float, float] | None = None


@dataclass(eq=False)
class Burst:
    """A playing shatter or summon."""

    clock: Clock
    body: Body
    is_summon: bool
    start: float
    seconds: float
    on_done: OnDone

    @property
    def progress(self) -> float:
        """From 0 to 1. Setting it moves this burst alone, and not the clock."""
        return self.progress_at(self.clock.now)

    @progress.setter
    def progress(self, progress: float) -> None:
        self.start = self.clock.now - checks.fraction("progress", progress) * self.seconds

    def progress_at(self, now: float) -> float:
        # Whole microseconds, as the clock's own time is.
        elapsed = round((now - self.start) * 1e6) / 1e6
        return 1.0 if elapsed > self.seconds - 5e-7 else max(elapsed / (self.seconds or 1), 0.0)


class Bursts:
    """A shatter plays on a snapshot, so it needs no entity. A summon plays on the living body, and follows it."""

    def __init__(self, effects: EntityEffectSystem) -> None:
        self._effects, self._clock, self._bodies = effects, effects.clock, effects.plan.bodies
        self._playing: dict[Body, Burst] = {}
        self._callbacks: list[Callable[[], object]] = []

    @property
    def busy(self) -> bool:
        """Is one playing where it can be seen?"""
        if self._playing:
            self._effects.ground.notice_sight(self._clock.now)
            self._effects.publish()
        return len(self._unseen()) < len(self._playing)

    def shatter(self, entity: int, seconds: float, manner: Manner, on_done: OnDone = None) -> Burst:
        body, seconds, fields = self._checked(entity, seconds, manner, on_done)
        scatter = float(self._bodies["scatter"][body.row])
        self._finish(body)
        snapshot = body.snapshot(self._clock.now)
        self._effects.hosted.keep_in_place(snapshot, body)
        body.write(scatter=1)
        # Half-summoned, it falls apart from where its shards are. Already gone, it has nothing to play.
        snapshot.scatter_as(body.scattering if scatter else fields)
        snapshot.write(scatter=scatter)
        return self._play(Burst(self._clock, snapshot, False, self._clock.now - scatter * seconds, seconds, on_done))

    def summon(self, entity: int, seconds: float, manner: Manner, on_done: OnDone = None) -> Burst:
        body, seconds, fields = self._checked(entity, seconds, manner, on_done)
        self._finish(body)
        body.scatter_as(fields)
        body.write(scatter=1)
        return self._play(Burst(self._clock, body, True, self._clock.now, seconds, on_done))

    def advance(self, only: Body | None = None) -> None:
        """Move every burst, or one body's, to the clock's time."""
        rows, scatters, now = [], [], self._clock.now
        for body in list(self._playing) if only is None else self._playing.keys() & {only}:
            burst = self._playing[body]
            progress = burst.progress_at(now)
            if progress == 1 or body.is_released:
                self._finish(body)
            else:
                rows.append(body.row)
                scatters.append(1 - progress if burst.is_summon else progress)
        if rows:
            self._bodies.write(rows, scatter=scatters)

    def skip_unseen(self) -> None:
        """One that cannot be seen takes no time at all. Call it only when the field of view is fresh."""
        for body in self._unseen():
            self._finish(body)

    def settle(self) -> None:
        for body in list(self._playing):
            self._finish(body)

    def call_back(self) -> None:
        """Run the `on_done` of those that ended. It comes last in an update, so a callback may do anything."""
        for _ in range(len(self._callbacks)):
            if self._callbacks:
                self._callbacks.pop(0)()

    def _play(self, burst: Burst) -> Burst:
        self._playing[burst.body] = burst
        return burst

    def _checked(
        self, entity: int, seconds: float, manner: Manner, on_done: OnDone
    ) -> tuple[Body, float, Mapping[str, Any]]:
        checked_callback(on_done)
        checks.not_negative("a burst's seconds", seconds)
        comfort, (style, shard_px, direction) = self._effects.comfort, manner
        style = str(style)
        shard_px = None if shard_px is None else checks.whole("shard_px", shard_px, 1)
        direction = None if direction is None else checks.pair("a burst's direction", direction)
        shard_px = scattering(style, shard_px, direction)["count"]
        body = self._effects.body_of(entity)
        assert body.picture is not None
        shards = math.ceil(body.picture.width / shard_px) * math.ceil(body.picture.height / shard_px)
        if shards > MAX_SHARDS:
            raise RampfireError(f"{shards:,} shards from one body, but the most is {MAX_SHARDS:,}; raise shard_px")
        return body, comfort.seconds(seconds), scattering(comfort.burst_style(style), shard_px, direction)

    def _unseen(self) -> list[Body]:
        if not (rows := [body.row for body in self._playing]):
            return []
        shown = (self._bodies["sight"][rows] * self._bodies["color"][rows, 3]).tolist()
        return [body for body, shows in zip(self._playing, shown, strict=True) if not (shows and body.items)]

    def _finish(self, body: Body) -> None:
        burst = self._playing.pop(body, None)
        if burst is None:
            return
        if not burst.is_summon:
            body.release()
        elif not body.is_released:
            body.write(scatter=0)
        if burst.on_done:
            self._callbacks.append(burst.on_done)
