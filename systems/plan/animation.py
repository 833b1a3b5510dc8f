"""Sets the frames of whatever has times of its own: bodies, overlays and tiles."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.systems.assets import Picture
from rampfire.systems.assets.picture import Timing
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.plan.table import Changes, Rows, Table

Playheads = tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]
"""For some rows: the number of what each plays, its age in seconds, the rate of that, and until when all this holds."""


class Animation:
    """Keeps one table's `frame` column at the clock's time. It costs nothing until a frame is due."""

    def __init__(self, table: Table, timing_of: Callable[[int], Timing | None], *columns: str) -> None:
        self._table, self._timing_of, self._changes = table, timing_of, Changes(table, *columns)
        self._write, self._write_due = table.claim("animation").write, table.claim("schedule").write
        self._now, self._due = 0.0, np.inf

    def bring_to(self, now: float) -> None:
        """Set each frame that is due, a whole animation at a time."""
        table, new = self._table, self._changes.take()
        is_rewound, self._now = now < self._now, now
        if new is not None:
            plays = self._plays(new)
            self._write(new[~plays], frame=0)
            self._write_due(new := new[plays], frame_until=-1)
        if now < self._due and not is_rewound and (new is None or not len(new)):
            return
        playing = np.flatnonzero(table.live & self._plays(slice(None)))
        rows = playing[(table["frame_until"][playing] <= now) | is_rewound]
        numbers, ages, rates, until = self._playheads(rows, now)
        frames, seconds_left = np.zeros(len(rows)), np.full(len(rows), np.inf)
        for number in np.unique(numbers).tolist():
            if timing := self._timing_of(number):
                chosen = numbers == number
                frames[chosen], seconds_left[chosen] = timing.frames_at(ages[chosen])
        self._write(rows, frame=frames)
        # A little early, so that rounding can never hold a frame too long.
        self._write_due(rows, frame_until=np.minimum(now + seconds_left / (rates + 1e-300), until) - 1e-5)
        self._due = table["frame_until"][playing].min(initial=np.inf)
        self._changes.take()

    def _plays(self, rows: Rows | slice) -> NDArray[np.bool_]:
        raise NotImplementedError

    def _playheads(self, rows: Rows, now: float) -> Playheads:
        raise NotImplementedError


class ImageAnimation(Animation):
    """Plays each row's image from its `start`, unless that is NaN, until its `stop`."""

    def __init__(self, table: Table, images: Numbering[Picture]) -> None:
        super().__init__(table, lambda number: images.entries[number].timing, "start", "stop", "image")

    def _plays(self, rows: Rows | slice) -> NDArray[np.bool_]:
        return np.asarray(~np.isnan(self._table["start"][rows]))

    def _playheads(self, rows: Rows, now: float) -> Playheads:
        stop, table = self._table["stop"][rows], self._table
        ages = np.where(stop < np.inf, stop, now) - table["start"][rows]
        return table["image"][rows], ages, stop == np.inf, np.full(len(rows), np.inf)


class BodyAnimation(Animation):
    """Plays each body's action while that lasts, and otherwise its rest. The items that follow a body get its frame."""

    def __init__(self, bodies: Table, items: Table, timings: Numbering[Timing]) -> None:
        super().__init__(bodies, timings.entries.get, "rest", "stop")
        self._items, self._write_items = items, items.claim("body animation").write
        self._watched, self._versions = (Changes(bodies, "frame"), Changes(items, "follows")), [0, 0]
        self._timings = timings

    def bring_to(self, now: float) -> None:
        """Set each frame that is due."""
        if self._timings.entries or self._timings.sweeps:
            super().bring_to(now)
            if self._versions != (versions := [it.version for it in self._watched]):
                items, self._versions = self._items, versions
                rows = np.flatnonzero(items.live & (items["follows"] > 0))
                self._write_items(rows, body_frame=self._table["frame"][items["body"][rows].astype(np.intp)])

    def _plays(self, rows: Rows | slice) -> NDArray[np.bool_]:
        return np.asarray(self._table["rest"][rows] >= 0)

    def _playheads(self, rows: Rows, now: float) -> Playheads:
        names = ("stop", "rest", "rest_start", "action", "action_start", "action_end", "action_age", "action_rate")
        stop, rest, rest_start, action, start, end, age, rate = (self._table[name][rows] for name in names)
        time = np.where(stop < np.inf, stop, now)
        acts = (action >= 0) & (start <= time) & (time < end)
        ages = np.where(acts, age + (time - start) * rate, time - rest_start)
        until = np.where(acts, end, np.where(time < start, start, np.inf))
        return np.where(acts, action, rest), ages, np.where(acts, rate, 1) * (stop == np.inf), until
