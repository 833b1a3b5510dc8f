"""Runs images through their ramps, into the scratch texture that the map and the batch sample.

A *paint* is an image with its ramp and its recolor. A crowd shares a handful, so the ramp texture is read once for
each texel of a paint, and not for each pixel of each frame. On a software renderer that saves a third of the frame.
"""

import math
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.state import painting_into
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import MAX_RAMPS, NO_RAMP
from rampfire.systems.render.atlas import Atlas
from rampfire.systems.render.ramp_texture import RampTexture
from rampfire.systems.render.shelves import REGION, Shelves, block_sizes

SAMPLERS = ("atlas", "ramps", "jobs")
# A key packs (image, ramp + 1, recolor + 1, the recolor's share in 255ths).
_KEY_SHAPE = (1 << 24, MAX_RAMPS + 1, MAX_RAMPS + 1, 256)

# fmt: off
JOB = np.dtype([
    ("source", "f4", 2), ("target", "f4", 2),
    ("size", "f4", 2), ("padding", "f4", 2),
    ("ramp", "f4"), ("recolor", "f4"), ("share", "f4"), ("unused", "f4"),
])
# fmt: on


def paint_keys(image: NDArray[Any], ramp: NDArray[Any], recolor: Any = NO_RAMP, share: Any = 0.0) -> NDArray[np.intp]:
    steps = np.rint(np.multiply(share, 255))
    parts = np.broadcast_arrays(image, ramp + 1, np.where(steps > 0, recolor + 1, 0), steps)
    return np.asarray(np.ravel_multi_index([part.astype(np.intp) for part in parts], _KEY_SHAPE))


class Painter:
    """A cache: paints pile up until the texture is full, and then it starts over with those asked for."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan) -> None:
        self._plan = plan
        self._atlas, self._shelves = Atlas(ctx, plan.images), Shelves(ctx)
        self._program = load_program(ctx, "render/paint", "render/paint", SAMPLERS, {"Job": ("jobs", JOB)})
        self._geometry = ctx.geometry(mode=ctx.TRIANGLES)
        self._jobs = GrowingTexture(ctx, 4, "f4")
        self.ramps = RampTexture(ctx, plan.ramps)
        self.texture, self.region_table = GrowingTexture(ctx, 4, "f1"), GrowingTexture(ctx, 4, "f4")
        self.regions = np.zeros(0, REGION)
        """By paint number."""
        self.generation = 0
        """Paint numbers hold for as long as this does."""
        self._numbers: dict[int, int] = {}
        self._sweeps = (0, 0, 0)
        self._last_full = -math.inf

    def sync(self) -> None:
        """Upload the plan's images and ramps. Call it before reading their numbers, which it may change."""
        plan = self._plan
        self._atlas.sync()
        moved_ramps = self.ramps.sync(plan.now)
        if self._sweeps != (sweeps := (plan.images.sweeps, plan.ramps.sweeps, plan.recipes.sweeps)):
            self._sweeps = sweeps
            self._numbers.clear()
            self.generation += 1
        if len(moved_ramps) and self._numbers:
            keys, numbers = np.array([it for it in self._numbers.items() if it[0] >= 0], np.intp).reshape(-1, 2).T
            _, ramp, recolor, _ = np.unravel_index(keys, _KEY_SHAPE)
            if (stale := np.isin(ramp - 1, moved_ramps) | np.isin(recolor - 1, moved_ramps)).any():
                self._run(keys[stale].tolist(), self.regions[numbers[stale]])

    def paint(self, keys: NDArray[np.intp]) -> NDArray[np.intp]:
        """The paint number for each key. Those that are new are painted, all in one draw call."""
        distinct, places = np.unique(keys, return_inverse=True)
        known, generation = len(self.regions), self.generation
        numbers = self.reserve(distinct.tolist(), self._atlas.regions[np.unravel_index(distinct, _KEY_SHAPE)[0]])
        first_new = known if generation == self.generation else 0
        if (new := numbers >= first_new).any():
            self._run(distinct[new].tolist(), self.regions[numbers[new]])
        return numbers[places]

    def reserve(self, keys: list[int], regions: NDArray[Any]) -> NDArray[np.intp]:
        """A paint number for each key, with room for its region if it is new."""
        if new := [place for place, key in enumerate(keys) if key not in self._numbers]:
            if not self._shelves.place(placed := regions[new]):
                self._numbers.clear()
                self.generation += 1
                new, self.regions = list(range(len(keys))), self.regions[:0]
                # Full again so soon, it cannot hold one frame: the map and the lists are evicting each other.
                is_too_small = self._plan.updates - self._last_full <= 1
                self._last_full = self._plan.updates
                self._shelves.start_over(placed := regions.copy(), larger=is_too_small)
            self._numbers.update((keys[place], number) for number, place in enumerate(new, len(self.regions)))
            self.regions = np.concatenate([self.regions, placed])
            self.region_table.write_table(self.regions)
            self.texture.reserve(self._shelves.side, self._shelves.side)
        return np.array([self._numbers[key] for key in keys], np.intp)

    def close(self) -> None:
        for part in (self._atlas.texture, self._jobs, self.ramps, self.texture, self.region_table):
            part.close()
        self._geometry.flush()
        self._program.delete()

    def _run(self, keys: list[int], targets: NDArray[Any]) -> None:
        image, ramp, recolor, share = np.unravel_index(keys, _KEY_SHAPE)
        jobs = np.zeros(len(keys), JOB)
        jobs["source"], jobs["target"] = self._atlas.regions["corner"][image], targets["corner"]
        jobs["size"] = block_sizes(targets)
        jobs["ramp"], jobs["recolor"], jobs["share"] = ramp - 1, recolor - 1, share / 255
        self._jobs.write_table(jobs)

        for unit, texture in enumerate((self._atlas.texture, self.ramps.texture, self._jobs)):
            texture.use(unit)
        self._program["side_px"] = self._shelves.side
        with painting_into(self.texture.texture):
            self._geometry.render(self._program, vertices=6 * len(jobs))
