"""Paints tiles: each picture in its ramp, turned, and at just the size that a canvas needs."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from rampfire.systems.gl import load_program
from rampfire.systems.plan import DrawPlan, Rows
from rampfire.systems.ramps.motion import period_of, state_at
from rampfire.systems.render.atlas import REGION, frame_corners
from rampfire.systems.render.painter import JOB, SAMPLERS, Painter
from rampfire.systems.render.ramp_texture import MIX

_COLUMNS = ("image", "frame", "ramp", "turn")
_RAMP_STATE = len(_COLUMNS)
_FOUND = np.dtype([("generation", "i8"), ("looks", "i8", _RAMP_STATE + 3), ("region", REGION)])


class TilePaints:
    """Finds the paints of rows of the plan's tiles. A smaller paint is a mean, so far tiles are steady."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._plan, self._painter = plan, painter
        tables = {"Job": ("jobs", JOB), "Mix": ("mixes", MIX)}
        self.program = load_program(ctx, "render/paint", "render/tile", SAMPLERS, tables)
        self._generation, self._ramp_states = 0, dict[Hashable, object]()
        """For each paint in a moving ramp, how far that had moved when it was painted."""
        self._found = np.zeros(0, _FOUND)
        """By row of the plan's tiles, the paint that it had last."""

    def looks_of(self, rows: Rows) -> NDArray[np.int64]:
        """For each row, numbers that change whenever its paint does."""
        tiles, entries, now = self._plan.tiles, self._plan.ramps.entries, self._plan.now
        looks = np.array([tiles[name].take(rows) for name in (*_COLUMNS, "ramp")], np.int64)
        looks[-1] = 0
        for ramp in (number for number, it in entries.items() if period_of(it)):
            looks[-1, looks[2] == ramp] = hash(state_at(entries[ramp], now)) | 1
        return looks.T

    def regions(self, rows: Rows, sizes: NDArray[np.intp]) -> NDArray[Any]:
        """Where the paints of these rows lie, each of its own width and height. Those that are new are painted."""
        paints, looks = self._painter.paints, np.column_stack([self.looks_of(rows), sizes])
        if len(self._found) < len(self._plan.tiles.live):
            self._found = np.zeros(len(self._plan.tiles.live), _FOUND)
        found, generation = self._found.take(rows), paints.generation
        # A paint in a moving ramp is shared, so another row may have had it painted over.
        is_kept = (found["generation"] == generation) & (looks[:, _RAMP_STATE] == 0)
        if len(changed := np.flatnonzero(~(is_kept & (found["looks"] == looks).all(axis=1)))):
            found["region"][changed] = self._reserve(looks[changed])
            if paints.generation != generation:
                found["region"] = self._reserve(looks)
            found["generation"], found["looks"] = paints.generation, looks
            self._found[rows] = found
        return found["region"]

    def _reserve(self, looks: NDArray[np.int64]) -> NDArray[Any]:
        """The regions for these looks, each with its size. If they do not fit, the paints start over."""
        paints, sizes = self._painter.paints, looks[:, -2:]
        keys = [("tile", *it[:4], *it[5:]) for it in looks.tolist()]
        firsts = {key: place for place, key in enumerate(keys)}
        distinct, places = list(firsts), np.array(list(firsts.values()), np.intp)
        wanted = np.zeros(len(places), REGION)
        wanted["size"], wanted["frames"], wanted["columns"] = sizes[places], 1, 1
        _, new = paints.reserve(distinct, wanted)
        if self._generation != paints.generation:
            self._generation, self._ramp_states = paints.generation, {}
        states = enumerate(looks[places, _RAMP_STATE].tolist())
        moved = {at: it for at, it in states if it != self._ramp_states.get(distinct[at], 0)}
        self._ramp_states.update((distinct[at], it) for at, it in moved.items())
        regions = paints.regions.take([paints.numbers[key] for key in keys])
        if len(stale := places[sorted({*new, *moved})]):
            self._fill(looks[stale], regions.take(stale))
        return regions

    def _fill(self, looks: NDArray[np.int64], targets: NDArray[Any]) -> None:
        images, which = np.unique(looks[:, 0], return_inverse=True)
        sources = self._painter.uploaded([self._plan.images.entries[it] for it in images.tolist()]).take(which)
        jobs = np.zeros(len(looks), JOB)
        jobs["source"], jobs["box"] = frame_corners(sources, looks[:, 1]), sources["size"]
        jobs["target"], jobs["size"] = targets["corner"], targets["size"]
        jobs["ramp"], jobs["kind"] = looks[:, 2], looks[:, 3]
        self._painter.run(jobs, self.program)
