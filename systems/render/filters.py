"""Runs paints through shaders, into more paints. The batch then draws them like any other, in depth order.

A crowd that shares a sprite and a shader shares the work, and each shader takes two draws however many wear it.
"""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program, ShaderException
from numpy.typing import NDArray

from rampfire.components.errors import RampfireError
from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.state import painting_into
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.plan import DrawPlan
from rampfire.systems.plan.layout import LOOP_SECONDS
from rampfire.systems.plan.order import Rows
from rampfire.systems.render.painter import Painter
from rampfire.systems.render.shelves import unplaced
from rampfire.systems.shaders.errors import compile_error
from rampfire.systems.shaders.library import MAX_VALUES
from rampfire.systems.shaders.source import ShaderSource, uniform_types

SAMPLERS = ("paints", "jobs")
SEEDS = 4
"""Bodies share this few, so that a crowd is out of step and yet shares its work."""
# A key packs (the paint that it reads, that paint's frame, the recipe, the weight in 255ths, the seed).
_KEY_SHAPE = (1 << 20, 1 << 16, 1 << 16, 256, SEEDS)

# fmt: off
JOB = np.dtype([
    ("source", "f4", 2), ("source_size", "f4", 2),
    ("target", "f4", 2), ("size", "f4", 2),
    ("weight", "f4"), ("seed", "f4"), ("margins", "f4", 2),
    *((f"values_{texel}", "f4", 4) for texel in range(MAX_VALUES // 4)),
])
# fmt: on
_UNCHANGED = ShaderSource("unchanged", "vec4 look(vec2 px) { return sprite(px); }", {})

Run = tuple[ShaderSource, NDArray[Any]]
"""A shader and its jobs. Each run may read what an earlier one wrote."""


class Filters:
    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, painter: Painter) -> None:
        self._ctx, self._plan, self._painter = ctx, plan, painter
        self._programs: dict[ShaderSource, Program] = {}
        self._copy = self._load("", copies=True)
        self._geometry = ctx.geometry(mode=ctx.TRIANGLES)
        # GL leaves it undefined to read a texture while drawing into it, so results go by way of a second.
        self._results, self._jobs = GrowingTexture(ctx, 4, "f1"), GrowingTexture(ctx, 4, "f4")

    def compile(self, source: ShaderSource) -> Program:
        if source not in self._programs:
            # Its uniforms become plain globals, which each job sets for itself.
            code = re.sub(r"\buniform\b", "", source.code)
            ending = f"#line 1\n{code}\nvoid rf_set_values() {{ {' '.join(_assignments(source))} }}"
            try:
                program = self._load(ending, copies=False)
            except ShaderException as error:
                raise compile_error(source, str(error)) from None
            self._programs[source] = program
        return self._programs[source]

    def rehearse(self, source: ShaderSource) -> None:
        self.run([(source, np.zeros(1, JOB))])

    def apply(self, items: Rows, paints: Rows) -> list[Run]:
        """Point `paints` at the filtered ones, and return the runs that fill those. The painter may start over."""
        plan, painter, generation = self._plan, self._painter, self._painter.generation
        places = np.full(len(plan.items.rows), -1)
        places[items] = np.arange(len(items))
        rows = np.flatnonzero(plan.filters.live)
        item = plan.filters["item"][rows]
        rows = rows[(places[item] >= 0) & (plan.bodies["sight"][plan.items["body"][item].astype(np.intp)] > 0)]

        runs: list[Run] = []
        for rank in np.unique(plan.filters["rank"][rows]).tolist():
            chosen = rows[plan.filters["rank"][rows] == rank]
            item = plan.filters["item"][chosen]
            frame = np.minimum(plan.items["frame"][item], painter.regions["frames"][paints[places[item]]] - 1)
            weight, seed = np.rint(plan.filters["weight"][chosen] * 255), plan.items["seed"][item] % SEEDS
            parts = (paints[places[item]], frame, plan.filters["recipe"][chosen], weight, seed)
            keys, shared = np.unique(np.ravel_multi_index(np.array(parts, np.intp), _KEY_SHAPE), return_inverse=True)
            results = self._add_runs(keys, runs)
            if painter.generation != generation:
                break
            paints[places[item]] = results[shared]
        return runs

    def run(self, runs: list[Run]) -> None:
        paints = self._painter.texture
        for source, jobs in runs:
            self._results.reserve(*paints.texture.size)
            self._jobs.write_table(jobs)
            try:
                self.compile(source)
            except RampfireError:
                # Said once. Its effect may take a while to leave, and every frame until then must still be drawn.
                self._programs[source] = self.compile(_UNCHANGED)
                raise
            for program, read, written in (
                (self.compile(source), paints, self._results),
                (self._copy, self._results, paints),
            ):
                read.use(0)
                self._jobs.use(1)
                program["side_px"] = written.texture.width
                program.set_uniform_safe("time", self._plan.now % LOOP_SECONDS)
                with painting_into(written.texture):
                    self._geometry.render(program, vertices=6 * len(jobs))

    def close(self) -> None:
        self._results.close()
        self._jobs.close()
        self._geometry.flush()
        for program in {self._copy, *self._programs.values()}:
            program.delete()

    def _load(self, ending: str, *, copies: bool) -> Program:
        name, tables, loop = "render/filter", {"Job": ("jobs", JOB)}, float(LOOP_SECONDS)
        return load_program(self._ctx, name, name, SAMPLERS, tables, ending, COPY=copies, LOOP_SECONDS=loop)

    def _add_runs(self, keys: Rows, runs: list[Run]) -> Rows:
        paint, frame, recipe, weight, seed = np.unravel_index(keys, _KEY_SHAPE)
        recipes, sources = [self._plan.recipes.entries[number] for number in recipe], self._painter.regions[paint]
        margins = np.array([it.margin for it in recipes])
        targets = unplaced(
            [(width, height, 1) for width, height in (sources["size"] + 2 * margins[:, np.newaxis]).tolist()]
        )
        targets["margin"] = sources["margin"] + margins
        # Negative, apart from the painter's own keys.
        numbers = self._painter.reserve((~keys).tolist(), targets)

        jobs = np.zeros(len(keys), JOB)
        row, column = np.divmod(frame, sources["columns"])
        jobs["source"] = sources["corner"] + np.column_stack([column, row]) * sources["size"]
        jobs["source_size"], jobs["size"] = sources["size"], targets["size"]
        jobs["target"] = self._painter.regions["corner"][numbers]
        jobs["weight"], jobs["seed"], jobs["margins"] = (
            weight / 255,
            seed,
            np.column_stack([sources["margin"], margins]),
        )
        values = jobs.view(np.float32).reshape(len(jobs), -1)[:, -MAX_VALUES:]
        values[:] = [(*it.values, *(0,) * (MAX_VALUES - len(it.values))) for it in recipes]
        for source in dict.fromkeys(it.source for it in recipes):
            runs.append((source, jobs[[it.source == source for it in recipes]]))
        return numbers


def _assignments(source: ShaderSource) -> Iterator[str]:
    first = 0
    for name, kind in uniform_types(source).items():
        count = np.size(source.options[name].default)
        parts = ", ".join(f"v_values[{place // 4}][{place % 4}]" for place in range(first, first + count))
        yield f"{name} = {kind}({parts});"
        first += count
