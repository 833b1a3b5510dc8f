"""Follows the world's fire and gas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Gas, RampfireError
from rampfire.components.covers import Cover
from rampfire.systems.plan import CoverPlan, DrawPlan, TileRect
from rampfire.systems.ramps import Ramps
from rampfire.systems.tilemap.eases import Eases
from rampfire.systems.tilemap.grid import Grid
from rampfire.systems.tilemap.rects import cut_out, widened, within

MAX_COVERS = 16


class _Densities(Eases):
    """One fire or gas as it is shown. Its levels are densities, from 0 to 255."""

    def __init__(self, row: int, cover: Cover, shape: tuple[int, ...], now: float) -> None:
        super().__init__(np.zeros(shape, np.uint8), now)
        self.cover, self.row = cover, row
        self.glow = np.zeros(3, np.float32)
        self._seen = np.zeros(shape, cover.density.dtype)
        self._has_any = False

    def shows(self, now: float) -> bool:
        """May any tile have a density at this moment?"""
        return self._has_any or now < self.until

    def follow(self, density: NDArray[Any], now: float) -> None:
        """Start an ease on each tile whose density the host has changed."""
        if (changed := density != self._seen).any():
            tiles = np.nonzero(changed)
            self._seen = density.copy()
            target = (np.fmin(np.fmax(density[tiles].astype(np.float32), 0), 1) * 255).astype(np.uint8)
            if (differs := target != self.target[tiles]).any():
                self.aim((tiles[0][differs], tiles[1][differs]), target[differs], now)
                self._has_any = bool(self.target.any())


class Covers:
    """The world's fires and gases, each easing to its density."""

    def __init__(self, plan: DrawPlan, ramps: Ramps) -> None:
        self._plan, self._ramps = plan, ramps
        self._writer = plan.covers.claim("covers")
        self._layers: dict[Cover, _Densities] = {}

    def sync(self, covers: Sequence[Cover], grid: Grid, shape: tuple[int, ...], now: float) -> None:
        """Follow the world's fires and gases. One that has left the world fades out before it is dropped."""
        if len(covers) > MAX_COVERS:
            raise RampfireError(f"the world holds {len(covers)} fires and gases, but the most is {MAX_COVERS}")
        for cover, layer in list(self._layers.items()):
            if cover not in covers:
                layer.follow(np.zeros(shape, bool), now)
                if now >= layer.until:
                    self._plan.covers.remove(self._layers.pop(cover).row)
        for cover in covers:
            if cover.density.shape != shape:
                name = type(cover).__name__
                raise RampfireError(f"a {name}'s density has shape {cover.density.shape}, but the map's is {shape}")
            # First, so that an unknown ramp strands no row.
            ramp = self._ramps.resolve(cover.ramp)
            # Put back last, so that they draw in the order of their entities.
            old = self._layers.pop(cover, None)
            layer = self._layers[cover] = old or _Densities(self._writer.add([-1]), cover, shape, now)
            self._writer.put_one(layer.row, "ramp", self._plan.ramps.number(ramp))
            layer.glow = self._ramps.light_of(ramp) * np.float32(cover.light)
            layer.follow(grid.view(cover.density), now)

    def clear(self) -> None:
        """Drop them all at once, as when the map is replaced."""
        while self._layers:
            self._plan.covers.remove(self._layers.popitem()[1].row)

    def settle(self, now: float) -> None:
        """Finish every ease."""
        for layer in self._layers.values():
            layer.settle(now)

    def version(self, now: float) -> object:
        """A value that is equal for as long as their densities and their glow are."""
        return [(layer, layer.moment(now), layer.glow.tobytes()) for layer in self._layers.values()]

    def show(self, now: float) -> bool:
        """May any of them show at this moment? A game keeps its fire and its gas, though they are mostly empty."""
        return any(it.shows(now) for it in self._layers.values())

    def plans(self, rect: TileRect, seen: NDArray[np.float32], now: float) -> list[CoverPlan]:
        """The fires and gases that show in a view, each cut down to its tiles and two more all round for its wisps."""
        plans = []
        for layer in (it for it in self._layers.values() if it.shows(now)):
            density = np.rint(layer.levels(rect, now) * seen).astype(np.uint8)
            if density.any():
                inner = [np.flatnonzero(density.any(axis=axis))[[0, -1]] for axis in (1, 0)]
                rows, columns = (slice(max(first - 2, 0), last + 3) for first, last in inner)
                density = np.dstack([density, np.rint(seen * 255).astype(np.uint8)])[rows, columns]
                bottom, left = rect[0].start + rows.start, rect[1].start + columns.start
                part = slice(bottom, bottom + density.shape[0]), slice(left, left + density.shape[1])
                ramp = int(self._plan.covers["ramp"][layer.row])
                plans.append(CoverPlan(isinstance(layer.cover, Gas), ramp, part, density))
        return plans

    def glow(self, rect: TileRect, margin: int, shape: tuple[int, ...], now: float) -> NDArray[np.floating] | float:
        """The light that each tile gives off, in a rectangle and a margin round it."""
        wider = widened(rect, margin, shape)
        glowing = [it for it in self._layers.values() if it.glow.any()]
        levels = (cut_out(it.levels(wider, now), within(rect, wider), margin, np.float32(0)) for it in glowing)
        return sum((level[..., np.newaxis] / 255 * it.glow for level, it in zip(levels, glowing, strict=True)), 0.0)

    def __len__(self) -> int:
        return len(self._layers)
