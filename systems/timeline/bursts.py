"""Shatter and summon. Both only move a body's `scatter`; the vertex shader works out every shard from it."""

import math
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.components import RampfireError, checks
from rampfire.systems.effects import EntityEffectSystem
from rampfire.systems.plan import Table
from rampfire.systems.scene import Body
from rampfire.systems.scene.clock import Clock
from rampfire.systems.timeline.burst_styles import scattering
from rampfire.systems.transitions.playback import OnDone, checked_callback

MAX_SHARDS = 1 << 20


class Manner(NamedTuple):
    style: str = "burst"
    shard_px: int | None = None
    direction: tuple[float, float] | None = None


# fmt: off
_TIMES = np.dtype([
    ("start", "f8"), ("seconds", "f8"), ("is_summon", "?"),
    # `serial` tells whether that row is still the same body's. The last two count cleared worlds, and maps.
    ("body", "i4"), ("serial", "i8"), ("world", "i4"), ("level", "i4"),
])
# fmt: on


class Burst:
    """A playing shatter or summon."""

    def __init__(self, clock: Clock, times: Table, row: int, on_done: OnDone) -> None:
        self._clock, self._times, self.on_done = clock, times, on_done
        self.row, self.is_over = row, False

    @property
    def progress(self) -> float:
        """From 0 to 1. Setting it moves this burst alone, and not the clock."""
        return 1.0 if self.is_over else float(_progress(self._times.rows[self.row], self._clock.now))

    @progress.setter
    def progress(self, progress: float) -> None:
        checks.fraction("progress", progress)
        if not self.is_over:
            self._times.write(self.row, start=self._clock.now - progress * self._times["seconds"][self.row])


class Bursts:
    """A shatter plays on a snapshot, so it needs no entity. A summon plays on the living body, and follows it."""

    def __init__(self, effects: EntityEffectSystem) -> None:
        self._effects, self._clock, self._bodies = effects, effects.clock, effects.plan.bodies
        self._playing: dict[Body, Burst] = {}
        self._times = Table(_TIMES)
        self._callbacks: list[Callable[[], object]] = []

    @property
    def busy(self) -> bool:
        """Is one playing where it can be seen?"""
        if not self._playing:
            return False
        rows = np.array([body.row for body in self._playing if body.items], np.intp)
        return bool((self._effects.ground.would_see(rows) & (self._bodies["color"][rows, 3] > 0)).any())

    @property
    def version(self) -> int:
        """Changes when one starts, ends or is moved."""
        return self._times.version

    def shatter(self, entity: int, seconds: float, manner: Manner, on_done: OnDone = None) -> Burst:
        body, seconds, fields = self._checked(entity, seconds, manner, on_done)
        summoning = self._playing.get(body)
        scatter = 1 - summoning.progress if summoning else float(self._bodies["scatter"][body.row])
        self._finish(body)
        snapshot = body.snapshot(self._clock.now)
        self._effects.lists.keep_in_place(snapshot, body)
        body.write(scatter=1)
        # Half-summoned, it falls apart from where its shards are. Already gone, it has nothing to play.
        snapshot.scatter_as(body.scattering if scatter else fields)
        snapshot.write(scatter=scatter)
        return self._play(snapshot, on_done, start=self._clock.now - scatter * seconds, seconds=seconds)

    def summon(self, entity: int, seconds: float, manner: Manner, on_done: OnDone = None) -> Burst:
        body, seconds, fields = self._checked(entity, seconds, manner, on_done)
        self._finish(body)
        body.scatter_as(fields)
        body.write(scatter=1)
        return self._play(body, on_done, start=self._clock.now, seconds=seconds, is_summon=True)

    def advance(self) -> None:
        """Move every burst to the clock's time."""
        if not self._playing:
            return
        now, bodies, effects = self._clock.now, self._bodies, self._effects
        times = self._times.rows[[burst.row for burst in self._playing.values()]]
        progress, body = _progress(times, now), times["body"]
        is_over = (progress == 1) | ~bodies.live[body] | (bodies["serial"][body] != times["serial"])
        if effects.ground.level:
            is_left_behind = (times["level"] < effects.ground.levels_shown) & ~times["is_summon"]
            # They would fall on the next level, where nothing died.
            is_over |= (times["world"] != effects.overrides.restarts) | is_left_behind
        body, scatter = body[~is_over], np.where(times["is_summon"], 1 - progress, progress)[~is_over].astype("f4")
        # Only at its ends does a burst change which triangles are drawn.
        ends = np.array([scatter, bodies["scatter"][body]]) % 1 == 0
        if (scatter != bodies["scatter"][body]).any():
            (bodies.write if ends.any() else bodies.adjust)(body, scatter=scatter)
        for over in list(compress(self._playing, is_over.tolist())) if is_over.any() else ():
            self._finish(over)

    def conclude(self) -> None:
        """At the end of an update, when the field of view is fresh: one that cannot be seen takes no time at all."""
        if self._playing:
            rows = [body.row for body in self._playing]
            shown = (self._bodies["sight"][rows] * self._bodies["color"][rows, 3]).tolist()
            for body, shows in zip(list(self._playing), shown, strict=True):
                if not (shows and body.items):
                    self._finish(body)
        if self._callbacks:
            self.call_back()

    def settle(self) -> None:
        for body in list(self._playing):
            self._finish(body)

    def call_back(self) -> None:
        """Run the `on_done` of those that ended. It comes last in an update, so a callback may do anything."""
        for _ in range(len(self._callbacks)):
            if self._callbacks:
                self._callbacks.pop(0)()

    def _play(self, body: Body, on_done: OnDone, **times: Any) -> Burst:
        ground, overrides = self._effects.ground, self._effects.overrides
        # If the last map is gone from the world, the body belongs to the next.
        level = ground.levels_shown + (not (ground.level and overrides.has_map(ground.level)))
        serial = self._bodies["serial"][body.row]
        row = self._times.add(body=body.row, serial=serial, world=overrides.restarts, level=level, **times)
        burst = self._playing[body] = Burst(self._clock, self._times, row, on_done)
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

    def _finish(self, body: Body) -> None:
        burst = self._playing.pop(body, None)
        if burst is None:
            return
        self._times.remove(burst.row)
        burst.is_over = True
        if not self._times["is_summon"][burst.row]:
            body.release()
        elif not body.is_released:
            body.write(scatter=0)
        if burst.on_done:
            self._callbacks.append(burst.on_done)


def _progress(times: NDArray[Any], now: float) -> NDArray[np.float64]:
    # Whole microseconds, as the clock's own time is.
    elapsed, seconds = np.round(now - times["start"], 6), times["seconds"]
    return np.where(elapsed > seconds - 5e-7, 1, np.maximum(elapsed, 0) / np.maximum(seconds, 1e-9))
