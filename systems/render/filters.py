"""Runs paints through shaders, into more paints. The batch then draws them like any other, in depth order.

A crowd that shares a sprite and a shader shares the work, and each shader takes one draw however many wear it.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program, ShaderException
from numpy.typing import NDArray

from rampfire.components.errors import RampfireError
from rampfire.systems.gl import GrowingTexture, attach, load_program, painting_into
from rampfire.systems.plan import LOOP_SECONDS, DrawPlan, Rows
from rampfire.systems.render.atlas import Atlas, frame_corners
from rampfire.systems.shaders.library import MAX_VALUES
from rampfire.systems.shaders.source import ShaderSource, compile_error, uniform_types

SAMPLERS = ("paints", "jobs")
SEEDS = 4
"""Bodies share this few, so that a crowd is out of step and yet shares its work."""
# A key packs (the paint that it reads, that paint's frame, the recipe, the weight in 255ths, the seed).
_KEY_SHAPE = (1 << 20, 1 << 16, 1 << 16, 256, SEEDS)

# fmt: off
JOB = np.dtype([
    ("source", "f4", 2), ("source_size", "f4", 2),
    ("target", "f4", 2), ("size", "f4", 2),
    ("weight", "f4"), ("seed", "f4"), ("margin", "f4"), ("soft", "f4"),
    # The lower left corner of the figure's box, in what it reads, and that box's size.
    ("figure", "f4", 4),
    *((f"values_{texel}", "f4", 4) for texel in range(MAX_VALUES // 4)),
])
# fmt: on
_UNCHANGED = ShaderSource("unchanged", "vec4 look(vec2 px) { return sprite(px); }", {})


class FilterJobs(NamedTuple):
    """What must run before a batch is drawn."""

    table: NDArray[Any]
    ranks: list[dict[ShaderSource, range]]
    """Each shader's rows of the table. Those of a rank may read what an earlier rank wrote."""


class Filters:
    """Compiles the shaders of looks, and runs them."""

    def __init__(self, ctx: ArcadeContext, plan: DrawPlan, paints: Atlas) -> None:
        self._ctx, self._plan, self._paints = ctx, plan, paints
        self._programs: dict[ShaderSource, Program] = {}
        self._copy, self._geometry = self._load("", copies=True), ctx.geometry(mode=ctx.TRIANGLES)
        # GL leaves it undefined to read a texture while drawing into it, so results go by way of a second.
        self._results, self._jobs = GrowingTexture(ctx, 4, "f1"), GrowingTexture(ctx, 4, "f4")

    def compile(self, source: ShaderSource) -> Program:
        """A look's shader as a program. An error names the user's file and line."""
        if source not in self._programs:
            # Its uniforms become plain globals, which each job sets for itself.
            code = re.sub(r"\buniform\b", "", source.code)
            ending = f"#line 1\n{code}\nvoid rf_set_values() {{ {' '.join(_assignments(source))} }}"
            try:
                self._programs[source] = self._load(ending, copies=False)
            except ShaderException as error:
                raise compile_error(source, str(error)) from None
        return self._programs[source]

    def warm_up(self, source: ShaderSource) -> None:
        """Draw nothing with a shader."""
        self.run(FilterJobs(np.zeros(1, JOB), [{source: range(1)}]))

    def inputs_of(self, items: Rows) -> Rows | None:
        """All that the filters of these items depend on, or `None` if they have none.

        It has a row each for their ranks, their items' places and images, and the parts of their keys but the paint.
        """
        plan = self._plan
        if not (len(plan.filters) and len(items)):
            return None
        places = np.full(len(plan.items.live), -1)
        places[items] = np.arange(len(items))
        rows = np.flatnonzero(plan.filters.live)
        item = plan.filters["item"][rows]
        is_shown = (places[item] >= 0) & (plan.bodies["sight"][plan.items["body"][item].astype(np.intp)] > 0)
        if not len(rows := rows[is_shown]):
            return None
        rank, item, recipe, effect = (plan.filters[it][rows] for it in ("rank", "item", "recipe", "effect"))
        image, frame, seed = (plan.items[it][item] for it in ("image", "body_frame", "seed"))
        weight = np.rint(plan.effects["weight"][effect] * 255)
        return np.array([rank, places[item], image, frame, recipe, weight, seed % SEEDS], np.intp)

    def jobs_for(self, inputs: Rows, paints: Rows) -> tuple[Rows, FilterJobs]:
        """The paints with the filtered ones in their places, and the jobs that fill those. They may start over."""
        plan, generation, paints, tables = self._plan, self._paints.generation, paints.copy(), [np.zeros(0, JOB)]
        ranks: list[dict[ShaderSource, range]] = []
        for rank in sorted(set(inputs[0].tolist())):
            place, image, frame, recipe, weight, seed = inputs[1:, inputs[0] == rank]
            frame = np.minimum(frame, self._paints.regions["frames"][paints[place]].astype(np.intp) - 1)
            parts = paints[place], frame, recipe, weight, seed
            packed = np.ravel_multi_index(parts, _KEY_SHAPE)
            keys, one_of_each, shared = np.unique(packed, return_index=True, return_inverse=True)
            numbers, jobs, sources = self._jobs_of(keys)
            jobs["soft"] = [plan.images.entries[it].is_smooth for it in image[one_of_each].tolist()]
            if self._paints.generation != generation:
                break
            paints[place] = numbers[shared]
            ranks.append({})
            for source in dict.fromkeys(sources):
                first = sum(map(len, tables))
                tables.append(jobs[[it == source for it in sources]])
                ranks[-1][source] = range(first, first + len(tables[-1]))
        # As plain numbers, which numpy joins far faster than records.
        return paints, FilterJobs(np.concatenate([it.view(np.float32) for it in tables]).view(JOB), ranks)

    def run(self, jobs: FilterJobs) -> None:
        """Fill the filtered paints, for the plan's time."""
        paints = self._paints.texture
        self._results.reserve(*paints.texture.size)
        self._jobs.hold_table(jobs.table)
        self._jobs.use(1)
        with painting_into(self._results.texture):
            for rank in jobs.ranks:
                runs = [(self._program_in_play(source), rows) for source, rows in rank.items()]
                self._draw(paints, self._results, runs)
                self._draw(self._results, paints, [(self._copy, range(runs[0][1].start, runs[-1][1].stop))])

    def _program_in_play(self, source: ShaderSource) -> Program:
        try:
            return self.compile(source)
        except RampfireError:
            # Said once. Its effect may take a while to leave, and every frame until then must still be drawn.
            self._programs[source] = self.compile(_UNCHANGED)
            raise

    def _draw(self, read: GrowingTexture, written: GrowingTexture, runs: list[tuple[Program, range]]) -> None:
        read.use(0)
        attach(written.texture)
        for program, rows in runs:
            program["side_px"] = written.texture.width
            program.set_uniform_safe("time", self._plan.now % LOOP_SECONDS)
            self._geometry.render(program, first=6 * rows.start, vertices=6 * len(rows))

    def _load(self, ending: str, *, copies: bool) -> Program:
        name, tables, loop = "render/filter", {"Job": ("jobs", JOB)}, float(LOOP_SECONDS)
        return load_program(self._ctx, name, name, SAMPLERS, tables, ending, COPY=copies, LOOP_SECONDS=loop)

    def _jobs_of(self, keys: Rows) -> tuple[Rows, NDArray[Any], list[ShaderSource]]:
        """For each key: the paint that it makes, its job, and its shader."""
        paint, frame, recipe, weight, seed = np.unravel_index(keys, _KEY_SHAPE)
        recipes, sources = [self._plan.recipes.entries[it] for it in recipe.tolist()], self._paints.regions.take(paint)
        margins = np.array([it.margin for it in recipes])
        targets = sources.copy()
        targets["size"] += 2 * margins[:, np.newaxis]
        targets["origin"] += margins[:, np.newaxis]
        targets["frames"] = targets["columns"] = 1
        numbers, _ = self._paints.reserve([("filtered", key) for key in keys.tolist()], targets)

        jobs = np.zeros(len(keys), JOB)
        jobs["source"], jobs["source_size"] = frame_corners(sources, frame), sources["size"]
        jobs["target"], jobs["size"] = self._paints.regions["corner"][numbers], targets["size"]
        jobs["weight"] = weight / 255
        jobs["seed"] = seed
        jobs["margin"] = margins
        jobs["figure"] = np.column_stack([sources["origin"] - sources["box"] / 2, sources["box"]])
        values = jobs.view(np.float32).reshape(len(jobs), -1)[:, -MAX_VALUES:]
        values[:] = [(*it.values, *(0,) * (MAX_VALUES - len(it.values))) for it in recipes]
        return numbers, jobs, [it.source for it in recipes]


def _assignments(source: ShaderSource) -> Iterator[str]:
    first = 0
    for name, kind in uniform_types(source).items():
        count = np.size(source.options[name].default)
        parts = ", ".join(f"v_values[{place // 4}][{place % 4}]" for place in range(first, first + count))
        yield f"{name} = {kind}({parts});"
        first += count
