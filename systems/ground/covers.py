"""Follows the world's fire and gas."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Gas, RampfireError
from rampfire.components.covers import Cover
from rampfire.systems.ground.fog import EASE_SECONDS
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.plan import CoverPlan, Window
from rampfire.systems.ramps import Ramps

MAX_COVERS = 16


class _Layer:
    """Like the fog, each tile holds one ease."""

    def __init__(self, plan: DrawPlan, cover: Cover, shape: tuple[int, ...]) -> None:
        self.cover, self.row = cover, plan.tiles.add(image=-1, ramp=-1)
        self.glow = np.zeros(3, np.float32)
        self.easing_until = 0.0
        self.seen: object = None
        self._origin, self._target = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
        self._start = np.zeros(shape)

    def aim(self, target: NDArray[np.uint8], now: float) -> bool:
        tiles = np.nonzero(target != self._target)
        if is_changed := bool(len(tiles[0])):
            self._origin[tiles] = np.rint(self.density(tiles, now))
            self._target[tiles], self._start[tiles] = target[tiles], now
            self.easing_until = round(now + EASE_SECONDS, 6)
        return is_changed

    def settle(self, now: float) -> None:
        self._origin[:], self.easing_until = self._target, now

    def density(self, tiles: Window | tuple[NDArray[np.intp], ...], now: float) -> NDArray[np.float32]:
        """From 0 to 255."""
        share = np.clip((now - self._start[tiles]) / EASE_SECONDS, 0, 1).astype(np.float32)
        return np.asarray(self._origin[tiles] * (1 - share) + self._target[tiles] * share)


class Covers:
    def __init__(self, plan: DrawPlan, ramps: Ramps) -> None:
        self._plan, self._ramps = plan, ramps
        self._layers: dict[Cover, _Layer] = {}
        self._changes = 0

    def notice(self, covers: Sequence[Cover], shape: tuple[int, ...], now: float) -> None:
        if len(covers) > MAX_COVERS:
            raise RampfireError(f"the world holds {len(covers)} fires and gases, but the most is {MAX_COVERS}")
        for cover, layer in list(self._layers.items()):
            if cover not in covers:
                layer.seen = None
                self._changes += layer.aim(np.zeros(shape, np.uint8), now)
                if now >= layer.easing_until:
                    self._plan.tiles.remove(self._layers.pop(cover).row)
        for cover in covers:
            if cover.density.shape != shape:
                name = type(cover).__name__
                raise RampfireError(f"a {name}'s density has shape {cover.density.shape}, but the map's is {shape}")
            # Put back last, so that they draw in the order of their entities.
            layer = self._layers.pop(cover) if cover in self._layers else _Layer(self._plan, cover, shape)
            self._layers[cover] = layer
            self._set_ramp(layer)
            # Bit for bit, so that a NaN equals itself.
            if layer.seen == (bits := (cover.density.dtype, cover.density.tobytes())):
                continue
            layer.seen, density = bits, cover.density.astype(np.float32)
            self._changes += layer.aim((np.fmin(np.fmax(density, 0), 1) * 255).astype(np.uint8), now)

    def clear(self) -> None:
        while self._layers:
            self._plan.tiles.remove(self._layers.popitem()[1].row)

    def settle(self, now: float) -> None:
        self._changes += 1
        for layer in self._layers.values():
            layer.settle(now)

    def version(self, now: float) -> object:
        return self._changes, [min(now, layer.easing_until) for layer in self._layers.values()]

    def plans(self, window: Window, seen: NDArray[np.float32], now: float) -> list[CoverPlan]:
        """Each is cut down to the tiles that it covers, and two more all round for its flames and wisps."""
        plans = []
        for layer in self._layers.values():
            density = np.rint(layer.density(window, now) * seen).astype(np.uint8)
            if density.any():
                inner = [np.flatnonzero(density.any(axis=axis))[[0, -1]] for axis in (1, 0)]
                rows, columns = (slice(max(first - 2, 0), last + 3) for first, last in inner)
                density = np.dstack([density, np.rint(seen * 255).astype(np.uint8)])[rows, columns]
                bottom, left = window[0].start + rows.start, window[1].start + columns.start
                part = slice(bottom, bottom + density.shape[0]), slice(left, left + density.shape[1])
                ramp = int(self._plan.tiles["ramp"][layer.row])
                plans.append(CoverPlan(isinstance(layer.cover, Gas), ramp, part, density))
        return plans

    def glow(self, window: Window, now: float) -> NDArray[np.floating] | float:
        """The light that each tile gives off."""
        glowing = (layer for layer in self._layers.values() if layer.glow.any())
        return sum((layer.density(window, now)[..., np.newaxis] / 255 * layer.glow for layer in glowing), 0.0)

    def __len__(self) -> int:
        return len(self._layers)

    def _set_ramp(self, layer: _Layer) -> None:
        ramp = self._ramps.resolve(layer.cover.ramp)
        if (number := self._plan.ramps.number(ramp)) != self._plan.tiles["ramp"][layer.row]:
            self._plan.tiles.write(layer.row, ramp=number)
        glow = self._ramps.light_of(ramp) * np.float32(layer.cover.light)
        self._changes += not np.array_equal(glow, layer.glow)
        layer.glow = glow
