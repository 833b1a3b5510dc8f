"""Follows the world's fire and gas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Gas, RampfireError
from rampfire.components.covers import Cover
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import CoverPlan, TileRect
from rampfire.systems.ramps import Ramps
from rampfire.systems.tilemap.eases import Eases
from rampfire.systems.tilemap.layer import cut_out

MAX_COVERS = 16


class _Densities(Eases):
    """One fire or gas as it is shown. Its levels are densities, from 0 to 255."""

    def __init__(self, row: int, cover: Cover, shape: tuple[int, ...], now: float) -> None:
        super().__init__(np.zeros(shape, np.uint8), now)
        self.cover, self.row = cover, row
        self.glow = np.zeros(3, np.float32)
        self._seen = np.zeros(shape, cover.density.dtype)

    def follow(self, density: NDArray[Any], now: float) -> None:
        if (changed := density != self._seen).any():
            tiles = np.nonzero(changed)
            self._seen = density.copy()
            target = (np.fmin(np.fmax(density[tiles].astype(np.float32), 0), 1) * 255).astype(np.uint8)
            if (differs := target != self.target[tiles]).any():
                self.aim((tiles[0][differs], tiles[1][differs]), target[differs], now)


class Covers:
    """The world's fires and gases, each easing to its density."""

    def __init__(self, plan: DrawPlan, ramps: Ramps) -> None:
        self._plan, self._ramps = plan, ramps
        self._writer = plan.covers.claim("covers")
        self._layers: dict[Cover, _Densities] = {}

    def sync(self, covers: Sequence[Cover], shape: tuple[int, ...], now: float) -> None:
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
            # Put back last, so that they draw in the order of their entities.
            layer = (
                self._layers.pop(cover)
                if cover in self._layers
                else _Densities(self._writer.add([-1]), cover, shape, now)
            )
            self._layers[cover] = layer
            self._set_ramp(layer)
            layer.follow(cover.density, now)

    def clear(self) -> None:
        while self._layers:
            self._plan.covers.remove(self._layers.popitem()[1].row)

    def settle(self, now: float) -> None:
        for layer in self._layers.values():
            layer.settle(now)

    def version(self, now: float) -> object:
        return [(layer, layer.moment(now), layer.glow.tobytes()) for layer in self._layers.values()]

    def plans(self, rect: TileRect, seen: NDArray[np.float32], now: float) -> list[CoverPlan]:
        """Each is cut down to the tiles that it covers, and two more all round for its flames and wisps."""
        plans = []
        for layer in self._layers.values():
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

    def glow(self, rect: TileRect, margin: int, now: float) -> NDArray[np.floating] | float:
        """The light that each tile gives off, in a rectangle and a margin round it."""
        wider = tuple(slice(max(side.start - margin, 0), side.stop + margin) for side in rect)
        rows, columns = (
            slice(it.start - outer.start, it.stop - outer.start) for it, outer in zip(rect, wider, strict=True)
        )
        glowing = [it for it in self._layers.values() if it.glow.any()]
        levels = (cut_out(it.levels(wider, now), (rows, columns), margin, np.float32(0)) for it in glowing)
        return sum((level[..., np.newaxis] / 255 * it.glow for level, it in zip(levels, glowing, strict=True)), 0.0)

    def __len__(self) -> int:
        return len(self._layers)

    def _set_ramp(self, layer: _Densities) -> None:
        ramp = self._ramps.resolve(layer.cover.ramp)
        if (number := self._plan.ramps.number(ramp)) != self._plan.covers["ramp"][layer.row]:
            self._writer.put(layer.row, [number])
        layer.glow = self._ramps.light_of(ramp) * np.float32(layer.cover.light)
