"""Runs images through their ramps, into the scratch texture that the map and the batch sample.

A *paint* is an image with its ramp and its recolor. A crowd shares a handful, so the ramp texture is read once for
each texel of a paint, and not for each pixel of each frame. On a software renderer that saves a third of the frame.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any
from weakref import ref

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program
from numpy.typing import NDArray

from rampfire.systems.assets import Picture
from rampfire.systems.gl import GrowingTexture, load_program, painting_into
from rampfire.systems.plan import NO_RAMP, DrawPlan, Kind, Rows
from rampfire.systems.ramps.motion import period_of
from rampfire.systems.render.atlas import Atlas, block_sizes, regions_of
from rampfire.systems.render.ramp_texture import MIX, RampTexture

SAMPLERS = ("ramps", "mixes", "atlas", "jobs")
IMAGES_PX, PAINTS_PX = 1024, 2048
"""The first sides of the two atlases. Each step of a fade is a paint, so a busy fight fills 512 in a few frames."""
# A key packs (image, ramp + 1, recolor + 1, the recolor's share in 255ths).
_KEY_SHAPE = (1 << 20, 1 << 17, 1 << 17, 256)

# fmt: off
JOB = np.dtype([
    ("source", "f4", 2), ("target", "f4", 2), ("size", "f4", 2), ("ramp", "f4"), ("recolor", "f4"),
    ("share", "f4"), ("soft", "f4"), ("unused", "f4", 2),
    # The rest is for an edge; see edge.glsl. For any other paint, `kind` is 0.
    ("origin", "f4", 2), ("box", "f4", 2), ("kind", "f4"), ("radius", "f4"), ("phase", "f4"), ("coarseness", "f4"),
])
# fmt: on


class Painter:
    """Makes the paints that are asked for, and keeps them while there is room."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan) -> None:
        self._plan, self._images, self.paints = plan, Atlas(ctx, plan, IMAGES_PX), Atlas(ctx, plan, PAINTS_PX)
        tables = {"Job": ("jobs", JOB), "Mix": ("mixes", MIX)}
        kinds = {kind.name: float(kind) for kind in Kind}
        load = partial(load_program, ctx, "render/paint", "render/paint", SAMPLERS, tables, "", **kinds)
        # One for each kind of edge, so that a glow does not carry the code of flames, arcs and vines.
        self.edge_programs = {kind.value: load(KIND=float(kind)) for kind in Kind if kind >= Kind.OUTLINE}
        self._program = load(KIND=0.0)
        self._geometry, self._jobs = ctx.geometry(mode=ctx.TRIANGLES), GrowingTexture(ctx, 4, "f4")
        self.ramps = RampTexture(ctx, plan)
        self._sweeps = (0, 0, 0)
        self.stale_edges = 0
        """Counts the times that the ramps of edges have moved, after which those must be asked for again."""

    def sync(self, ramps: Collection[int]) -> None:
        """Make these ramps ready to draw with, and paint again whatever shows in one that has moved."""
        plan = self._plan
        if self._sweeps != (sweeps := (plan.images.sweeps, plan.ramps.sweeps, plan.recipes.sweeps)):
            self._sweeps = sweeps
            self._images.clear()
            self.paints.clear()
        if moved := [it for it in self.ramps.sync(ramps) if period_of(plan.ramps.entries[it])]:
            ours = [(key, number) for key, number in self.paints.numbers.items() if type(key) is int]
            keys, numbers = np.array(ours, np.intp).reshape(-1, 2).T
            _, ramp, recolor, _ = np.unravel_index(keys, _KEY_SHAPE)
            if (stale := np.isin(ramp - 1, moved) | np.isin(recolor - 1, moved)).any():
                self._fill(keys[stale], self.paints.regions.take(numbers[stale]))
            regions = self.paints.regions
            if (stale := (regions["radius"] > 0) & np.isin(regions["ramp"], moved)).any():
                regions["radius"][stale], self.stale_edges = -1, self.stale_edges + 1

    def paint(self, image: NDArray[Any], ramp: NDArray[Any], recolor: Any = NO_RAMP, share: Any = 0.0) -> Rows:
        """The number of each one's paint. Those that are new are painted, all in one draw call."""
        steps = np.rint(np.multiply(share, 255))
        parts = [np.asarray(it, np.intp) for it in (image, ramp + 1, np.where(steps > 0, recolor + 1, 0), steps)]
        keys, places = np.unique(np.ravel_multi_index(parts, _KEY_SHAPE), return_inverse=True)
        if None not in (known := [*map(self.paints.numbers.get, keys.tolist())]):
            return np.array(known, np.intp)[places]
        pictures, which = self._pictures_of(keys)
        numbers, new = self.paints.reserve(keys.tolist(), regions_of(pictures).take(which))
        if new:
            self._fill(keys[new], self.paints.regions.take(numbers[new]))
        return numbers[places]

    def uploaded(self, pictures: Sequence[Picture]) -> NDArray[Any]:
        """The regions where these distinct pictures lie, as they were decoded."""
        numbers, new = self._images.reserve([ref(it) for it in pictures], regions_of(pictures))
        regions = self._images.regions.take(numbers)
        # Frames that lie side by side go in one write. By its y, height and right edge: a strip's x and its frames.
        strips: dict[tuple[int, int, int], tuple[int, list[NDArray[np.uint8]]]] = {}
        blocks = np.column_stack([np.arange(len(regions)), regions["corner"], regions["columns"]])[new].astype(int)
        for place, left, bottom, columns in blocks.tolist():
            for number, frame in enumerate(pictures[place].frames):
                height, width, _ = frame.shape
                x, y = left + number % columns * width, bottom + number // columns * height
                strip = strips[y, height, x + width] = strips.pop((y, height, x), (x, []))
                strip[1].append(frame[::-1])
        for (y, _, _), (x, frames) in strips.items():
            self._images.texture.write(np.concatenate(frames, axis=1), x, y)
        return regions

    def warm_up(self) -> None:
        """Paint nothing with each program."""
        for program in (self._program, *self.edge_programs.values()):
            self.run(np.zeros(1, JOB), program)

    def run(self, jobs: NDArray[Any], program: Program | None = None) -> None:
        """Fill paints, one for each `JOB`, by default with its own program."""
        program = program or self._program
        self._jobs.write_table(jobs)
        for unit, texture in enumerate((*self.ramps.textures, self._images.texture, self._jobs)):
            texture.use(unit)
        program["side_px"] = self.paints.side
        with painting_into(self.paints.texture.texture):
            self._geometry.render(program, vertices=6 * len(jobs))

    def _pictures_of(self, keys: Rows) -> tuple[list[Picture], Rows]:
        """The distinct pictures of some paints, and which is each one's."""
        distinct, which = np.unique(np.unravel_index(keys, _KEY_SHAPE)[0], return_inverse=True)
        return [self._plan.images.entries[it] for it in distinct.tolist()], which

    def _fill(self, keys: Rows, targets: NDArray[Any]) -> None:
        (_, ramp, recolor, share), (pictures, which) = np.unravel_index(keys, _KEY_SHAPE), self._pictures_of(keys)
        jobs = np.zeros(len(keys), JOB)
        jobs["source"], jobs["target"] = self.uploaded(pictures)["corner"][which], targets["corner"]
        jobs["size"] = block_sizes(targets)
        jobs["ramp"], jobs["recolor"], jobs["share"] = ramp - 1, recolor - 1, share / 255
        self.run(jobs)
