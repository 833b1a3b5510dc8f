"""Runs images through their ramps, into the scratch texture that the map and the batch sample.

A *paint* is an image with its ramp and its recolor. A crowd shares a handful, so the ramp texture is read once for
each texel of a paint, and not for each pixel of each frame. On a software renderer that saves a third of the frame.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from rampfire.systems.gl import GrowingTexture, load_program, painting_into
from rampfire.systems.plan import NO_RAMP, DrawPlan, Kind, Rows
from rampfire.systems.render.atlas import Atlas, block_sizes, unplaced
from rampfire.systems.render.ramp_texture import MIX, RampTexture

SAMPLERS = ("ramps", "mixes", "atlas", "jobs")
# A key packs (image, ramp + 1, recolor + 1, the recolor's share in 255ths).
_KEY_SHAPE = (1 << 20, 1 << 17, 1 << 17, 256)

# fmt: off
JOB = np.dtype([
    ("source", "f4", 2), ("target", "f4", 2), ("size", "f4", 2), ("ramp", "f4"), ("recolor", "f4"),
    # The last four are for an outline or a glow; see edges.py. For any other paint, `radius` is 0.
    ("share", "f4"), ("kind", "f4"), ("radius", "f4"), ("phase", "f4"), ("margin", "f4"), ("unused", "f4", 3),
])
# fmt: on


class Painter:
    """Makes the paints that are asked for, and keeps them while there is room."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan) -> None:
        self._plan, self._images, self.paints = plan, Atlas(ctx, plan), Atlas(ctx, plan)
        tables = {"Job": ("jobs", JOB), "Mix": ("mixes", MIX)}
        self._program = load_program(ctx, "render/paint", "render/paint", SAMPLERS, tables, OUTLINE=float(Kind.OUTLINE))
        self._geometry, self._jobs = ctx.geometry(mode=ctx.TRIANGLES), GrowingTexture(ctx, 4, "f4")
        self.ramps = RampTexture(ctx, plan)
        self._sweeps = (0, 0, 0)

    def sync(self, ramps: Collection[int]) -> None:
        """Make these ramps ready to draw with, and paint again whatever shows in one that has moved."""
        plan = self._plan
        if self._sweeps != (sweeps := (plan.images.sweeps, plan.ramps.sweeps, plan.recipes.sweeps)):
            self._sweeps = sweeps
            self._images.clear()
            self.paints.clear()
        if (moved := self.ramps.sync(ramps)) and self.paints.numbers:
            ours = [(key, number) for key, number in self.paints.numbers.items() if type(key) is int]
            keys, numbers = np.array(ours, np.intp).reshape(-1, 2).T
            _, ramp, recolor, _ = np.unravel_index(keys, _KEY_SHAPE)
            if (stale := np.isin(ramp - 1, moved) | np.isin(recolor - 1, moved)).any():
                self._fill(keys[stale], self.paints.regions[numbers[stale]])

    def paint(self, image: NDArray[Any], ramp: NDArray[Any], recolor: Any = NO_RAMP, share: Any = 0.0) -> Rows:
        """The number of each one's paint. Those that are new are painted, all in one draw call."""
        steps = np.rint(np.multiply(share, 255))
        parts = np.array(np.broadcast_arrays(image, ramp + 1, np.where(steps > 0, recolor + 1, 0), steps), np.intp)
        keys, places = np.unique(np.ravel_multi_index(parts, _KEY_SHAPE), return_inverse=True)
        numbers, new = self.paints.reserve(keys.tolist(), self.regions_of(np.unravel_index(keys, _KEY_SHAPE)[0]))
        if new:
            self._fill(keys[new], self.paints.regions[numbers[new]])
        return numbers[places]

    def regions_of(self, images: Rows, copies: Rows | int = 1) -> NDArray[Any]:
        """Regions, not yet placed, for this many copies of each frame of these images."""
        distinct, places = np.unique(images, return_inverse=True)
        pictures = map(self._plan.images.entries.__getitem__, distinct.tolist())
        sizes = np.array([(*it.frames.shape[2::-1], it.margin) for it in pictures]).reshape(-1, 4)[places]
        return unplaced(sizes[:, :2], sizes[:, 2] * copies, sizes[:, 3])

    def uploaded(self, images: Rows) -> NDArray[Any]:
        """The regions where these images lie, as they were decoded."""
        distinct, places = np.unique(images, return_inverse=True)
        numbers, new = self._images.reserve(distinct.tolist(), self.regions_of(distinct))
        regions = self._images.regions[numbers]
        # Frames that lie side by side go in one write. By its y, height and right edge: a strip's x and its frames.
        strips: dict[tuple[int, int, int], tuple[int, list[NDArray[np.uint8]]]] = {}
        blocks = np.column_stack([distinct, regions["corner"], regions["columns"]])[new].astype(int)
        for image, left, bottom, columns in blocks.tolist():
            for number, frame in enumerate(self._plan.images.entries[image].frames):
                height, width, _ = frame.shape
                x, y = left + number % columns * width, bottom + number // columns * height
                strip = strips[y, height, x + width] = strips.pop((y, height, x), (x, []))
                strip[1].append(frame[::-1])
        for (y, _, _), (x, frames) in strips.items():
            self._images.texture.write(np.concatenate(frames, axis=1), x, y)
        return regions.take(places)

    def run(self, jobs: NDArray[Any]) -> None:
        """Fill paints, one for each `JOB`."""
        self._jobs.write_table(jobs)
        for unit, texture in enumerate((*self.ramps.textures, self._images.texture, self._jobs)):
            texture.use(unit)
        self._program["side_px"] = self.paints.side
        with painting_into(self.paints.texture.texture):
            self._geometry.render(self._program, vertices=6 * len(jobs))

    def _fill(self, keys: Rows, targets: NDArray[Any]) -> None:
        image, ramp, recolor, share = np.unravel_index(keys, _KEY_SHAPE)
        jobs = np.zeros(len(keys), JOB)
        jobs["source"], jobs["target"] = self.uploaded(image)["corner"], targets["corner"]
        jobs["size"] = block_sizes(targets)
        jobs["ramp"], jobs["recolor"], jobs["share"] = ramp - 1, recolor - 1, share / 255
        self.run(jobs)
