"""Builds shader programs from the files in `shaders/` and the dtypes of the tables that they read."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.plan.layout import LOOP_SECONDS, Kind
from rampfire.systems.render.textures import ROWS_PER_LINE

Tables = Mapping[str, tuple[str, np.dtype[np.void]]]
"""For each prefix of accessors, the sampler's name and the dtype of a row."""


def load_program(ctx: ArcadeContext, name: str, samplers: Sequence[str], tables: Tables, **flags: bool) -> Program:
    """Each sampler gets the texture unit of its place in `samplers`."""
    header = [
        "#version 330",
        f"#define ROWS_PER_LINE {ROWS_PER_LINE}u",
        f"#define LOOP_SECONDS {LOOP_SECONDS}.0",
        *(f"#define {kind.name} {kind.value}" for kind in Kind),
        *(f"#define {flag} {int(is_on)}" for flag, is_on in flags.items()),
        *_accessors(tables),
        _source("common.glsl"),
    ]
    program = ctx.program(
        vertex_shader="\n".join([*header, _source(f"{name}.vert.glsl")]),
        fragment_shader="\n".join([*header, _source(f"{name}.frag.glsl")]),
    )
    for unit, sampler in enumerate(samplers):
        program[sampler] = unit
    return program


def _source(name: str) -> str:
    return "#line 1\n" + (files("rampfire.systems.render") / "shaders" / name).read_text("utf-8")


def _accessors(tables: Tables) -> Iterator[str]:
    """A macro for each float field: `item_offset(row)` reads `offset` from that row of the `items` texture."""
    for prefix, (sampler, dtype) in tables.items():
        for name, (field, offset, *_) in (dtype.fields or {}).items():
            if field.base == np.float32:
                texel, first = divmod(offset // 4, 4)
                swizzle = "xyzw"[first : first + field.itemsize // 4]
                fetch = f"texelFetch({sampler}, table_texel(row, {dtype.itemsize // 16}u, {texel}u), 0)"
                yield f"#define {prefix}_{name}(row) {fetch}.{swizzle}"
