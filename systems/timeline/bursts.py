"""Shatter and summon. Both only move a body's `scatter`; the vertex shader works out every shard from it."""

import itertools
import math
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray

from rampfire.components import BurstStyle, RampfireError, checks
from rampfire.systems.plan import Rows
from rampfire.systems.scene import RenderEntity, Scene
from rampfire.systems.timeline.burst_styles import style_columns, style_of
from rampfire.systems.timeline.poses import Poses
from rampfire.systems.transitions.playback import OnDone, checked_callback

SHARD_GROWTH_UNIT = 1.5
"""A built-in style's shards grow with each 24 pixels of a figure, or large art would break into dust."""
MAX_SHARDS = 1 << 20


class BurstOptions(NamedTuple):
    """How a body breaks."""

    style: str | BurstStyle = "burst"
    shard_px: int | None = None
    direction: tuple[float, float] | None = None


class Burst:
    """A shatter or a summon that is playing, as `stage.shatter` and `stage.summon` return it."""

    def __init__(self, bursts: "Bursts", entity: RenderEntity, on_done: OnDone) -> None:
        self._bursts, self._entity, self.on_done, self.is_over = bursts, entity, on_done, False

    @property
    def progress(self) -> float:
        """How far it has got, from 0 to 1. Setting it moves this burst alone, and not the clock."""
        return 1.0 if self.is_over or self._entity.row < 0 else float(self._bursts.progress_of(self._entity.row))

    @progress.setter
    def progress(self, progress: float) -> None:
        checks.fraction("progress", progress)
        if not self.is_over and self._entity.row >= 0:
            self._bursts.seek(self._entity.row, progress)


class Bursts:
    """Plays bursts. A shatter is on a snapshot, so it needs no entity. A summon follows the living body."""

    def __init__(self, scene: Scene, poses: Poses) -> None:
        self._scene, self._poses, self._table, self._clock = scene, poses, scene.plan.bodies, scene.clock
        self._writer = self._table.claim("bursts")
        self._playing: dict[RenderEntity, Burst] = {}
        self._callbacks: deque[Callable[[], object]] = deque()
        self._serials = itertools.count(1)

    @property
    def busy(self) -> bool:
        """Is one playing where it can be seen?"""
        if not self._playing:
            return False
        self._scene.plan.transforms.pose()
        rows = np.array([entity.row for entity in self._playing if entity.row >= 0 and entity.figure], np.intp)
        return bool((self._scene.ground.would_see(rows) & (self._table["color"][rows, 3] > 0)).any())

    def shatter(self, entity: RenderEntity, seconds: float, options: BurstOptions, on_done: OnDone = None) -> Burst:
        """Break a copy of a body apart, and hide the body."""
        seconds, style = self._checked(entity, seconds, options, on_done)
        scatter = self._table["scatter"].item(entity.row)
        if summoning := self._playing.get(entity):
            # Half-summoned, it falls apart from where its shards are. Already gone, it has nothing to play.
            scatter, style = 1 - summoning.progress, self._style_of(entity) if summoning.progress < 1 else style
        self._finish(entity)
        self._scene.scenery.before_change_of(entity)
        self._poses.write(entity)
        snapshot = self._scene.world.snapshot(entity)
        self._poses.share_flash(entity, snapshot)
        self._scene.bodies.write(snapshot.row, serial=next(self._serials))
        self._scene.host_lists.keep_in_place(snapshot, entity)
        self.hide(entity)
        return self._play(snapshot, scatter, style, self._clock.now - scatter * seconds, seconds, False, on_done)

    def summon(self, entity: RenderEntity, seconds: float, options: BurstOptions, on_done: OnDone = None) -> Burst:
        """Gather a body from its shards."""
        seconds, style = self._checked(entity, seconds, options, on_done)
        self._finish(entity)
        return self._play(entity, 1, style, self._clock.now, seconds, True, on_done)

    def hide(self, entity: RenderEntity) -> None:
        """Leave nothing of a body to see until it is summoned."""
        self._scene.scenery.before_change_of(entity)
        self._writer.write(entity.row, scatter=1)

    def progress_of(self, rows: Rows | int) -> NDArray[np.float64]:
        """How far the bursts of these bodies are, from 0 to 1."""
        # Whole microseconds, as the clock's own time is.
        elapsed = np.round(self._clock.now - self._table["burst_start"][rows], 6)
        seconds = self._table["burst_seconds"][rows]
        return np.where(elapsed > seconds - 5e-7, 1, np.maximum(elapsed, 0) / np.maximum(seconds, 1e-9))

    def seek(self, row: int, progress: float) -> None:
        """Move the burst of one body."""
        self._writer.write(row, burst_start=self._clock.now - progress * self._table["burst_seconds"][row])

    def pose(self) -> None:
        """Move every burst to the clock's time."""
        if not self._playing:
            return
        scene, table, rows = self._scene, self._table, self._rows()
        progress, gathers = self.progress_of(rows), table["gathers"][rows] > 0
        is_over = (progress == 1) | (rows < 0)
        if scene.ground.level:
            # They would fall on the next level, where nothing died.
            is_left_behind = (table["burst_map"][rows] < scene.ground.levels_shown) & ~gathers
            is_over |= (table["burst_world"][rows] != scene.restarts) | is_left_behind
        self._writer.write(rows[~is_over], scatter=np.where(gathers, 1 - progress, progress)[~is_over])
        self._finish_where(is_over)

    def call_back(self) -> None:
        """End those that cannot be seen, which take no time at all, and run the `on_done` of all that have ended."""
        if self._playing:
            rows, has_body = self._rows(), [entity.figure is not None for entity in self._playing]
            self._finish_where(self._table["sight"][rows] * self._table["color"][rows, 3] * has_body == 0)
        # A callback may do anything, and what it starts waits for the next update.
        for _ in range(len(self._callbacks)):
            if self._callbacks:
                self._callbacks.popleft()()

    def settle(self) -> None:
        """Finish every burst."""
        self._finish_where(np.ones(len(self._playing), bool))

    def _rows(self) -> Rows:
        return np.array([entity.row for entity in self._playing], np.intp)

    def _style_of(self, entity: RenderEntity) -> tuple[float, ...]:
        names = [name for name, *_ in self._table.layout["bursts"]]
        row = self._table.rows[[entity.row]][names[1 : names.index("burst_start")]]
        return tuple(structured_to_unstructured(row)[0].tolist())

    def _play(
        self, entity: RenderEntity, scatter: float, style: tuple[float, ...], start: float, seconds: float,
        gathers: bool, on_done: OnDone,
    ) -> Burst:  # fmt: skip
        scene = self._scene
        # If the last map is gone from the world, the body belongs to the next.
        level = scene.ground.levels_shown + (not scene.has_map)
        self._writer.put(entity.row, (scatter, *style, start, seconds, scene.restarts, level, gathers))
        burst = self._playing[entity] = Burst(self, entity, on_done)
        return burst

    def _checked(
        self, entity: RenderEntity, seconds: float, options: BurstOptions, on_done: OnDone
    ) -> tuple[float, tuple[Any, ...]]:
        checked_callback(on_done)
        checks.not_negative("a burst's seconds", seconds)
        comfort, (style, shard_px, direction) = self._scene.comfort, options
        shard_px = None if shard_px is None else checks.whole("shard_px", shard_px, 1)
        direction = None if direction is None else checks.pair("a burst's direction", direction)
        assert entity.figure
        growth = max(int(entity.figure.unit / SHARD_GROWTH_UNIT), 1) if isinstance(style, str) else 1
        shard_px = shard_px or style_of(style).shard_px * growth
        picture = entity.figure.picture
        shards = math.ceil(picture.width / shard_px) * math.ceil(picture.height / shard_px)
        if shards > MAX_SHARDS:
            raise RampfireError(f"{shards:,} shards from one body, but the most is {MAX_SHARDS:,}; raise shard_px")
        return comfort.seconds(seconds), style_columns(style_of(comfort.burst_style(style)), shard_px, direction)

    def _finish_where(self, is_over: NDArray[np.bool_]) -> None:
        for entity in list(itertools.compress(self._playing, is_over.tolist())):
            self._finish(entity)

    def _finish(self, entity: RenderEntity) -> None:
        if (burst := self._playing.pop(entity, None)) is None:
            return
        burst.is_over = True
        if entity.frozen_at is not None:
            self._scene.world.remove(entity)
        elif entity.row >= 0:
            self._writer.write(entity.row, scatter=0)
        if burst.on_done:
            self._callbacks.append(burst.on_done)
