"""Sets the frames of the items and tiles whose images have times of their own."""

import numpy as np

from rampfire.systems.assets import Picture
from rampfire.systems.plan.numbering import Numbering
from rampfire.systems.plan.table import Changes, Table


class Animation:
    """Keeps one table's `frame` column at the clock's time. It costs nothing until a frame is due."""

    def __init__(self, table: Table, images: Numbering[Picture]) -> None:
        self._table, self._images = table, images
        self._write, self._changes = table.claim("animation").write, Changes(table, "start", "stop", "image")
        self._now, self._due = 0.0, np.inf

    def bring_to(self, now: float) -> None:
        """Set each frame that is due, a whole animation at a time."""
        table, new = self._table, self._changes.take()
        is_rewound, self._now = now < self._now, now
        if new is not None:
            self._write(new, frame=0, frame_until=0)
        if now < self._due and not is_rewound and (new is None or np.isnan(table["start"][new]).all()):
            return
        playing = np.flatnonzero(table.live & ~np.isnan(table["start"]))
        rows = playing[(table["frame_until"][playing] <= now) | is_rewound]
        images = table["image"][rows]
        for image in np.unique(images).tolist():
            chosen, timing = rows[images == image], self._images.entries[image].timing
            assert timing
            is_stopped = table["stop"][chosen] < np.inf
            ages = np.where(is_stopped, table["stop"][chosen], now) - table["start"][chosen]
            frames, seconds_left = timing.frames_at(ages)
            # A little early, so that rounding can never hold a frame too long.
            self._write(chosen, frame=frames, frame_until=np.where(is_stopped, np.inf, now + seconds_left - 1e-5))
        self._due = table["frame_until"][playing].min(initial=np.inf)
