"""Builds shader programs from the files in `shaders/` and the dtypes of the tables that they read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.plan.layout import FULL_LIGHT, LOOP_SECONDS, REMEMBERED, Kind
from rampfire.systems.render.textures import ROWS_PER_LINE

Tables = Mapping[str, tuple[str, np.dtype[np.void]]]
"""For each prefix of accessors, the sampler's name and the dtype of a row."""

_SHARED_VERTEX_SHADERS = {"cover": "ground"}


def load_program(
    ctx: ArcadeContext, name: str, samplers: Sequence[str], tables: Tables, ending: str = "", **flags: bool
) -> Program:
    """Each sampler gets the texture unit of its place in `samplers`. `ending` follows the fragment shader's file."""
    vertex_name = _SHARED_VERTEX_SHADERS.get(name, name)
    header = [
        "#version 330",
        f"#define ROWS_PER_LINE {ROWS_PER_LINE}u",
        f"#define LOOP_SECONDS {LOOP_SECONDS}.0",
        f"#define REMEMBERED vec3{REMEMBERED}",
        f"#define FULL_LIGHT {FULL_LIGHT}.0",
        *(f"#define {kind.name} {kind.value}" for kind in Kind),
        *(f"#define {flag} {int(is_on)}" for flag, is_on in flags.items()),
        *_accessors(tables),
        shader_text("common.glsl"),
    ]
    program = ctx.program(
        vertex_shader="\n".join([*header, shader_text(f"{vertex_name}.vert.glsl")]),
        fragment_shader="\n".join([*header, shader_text(f"{name}.frag.glsl"), ending]),
    )
    for unit, sampler in enumerate(samplers):
        program.set_uniform_safe(sampler, unit)
    return program


def shader_text(name: str) -> str:
    text = (files("rampfire.systems.render") / "shaders" / name).read_text("utf-8")
    return "#line 1\n" + re.sub(r'#include "(.+)"', lambda include: shader_text(include[1]), text)


def _accessors(tables: Tables) -> Iterator[str]:
    """A macro for each float field: `item_offset(row)` reads `offset` from that row of the `items` texture."""
    for prefix, (sampler, dtype) in tables.items():
        for name, (field, offset, *_) in (dtype.fields or {}).items():
            if field.base == np.float32:
                texel, first = divmod(offset // 4, 4)
                swizzle = "xyzw"[first : first + field.itemsize // 4]
                fetch = f"texelFetch({sampler}, table_texel(row, {dtype.itemsize // 16}u, {texel}u), 0)"
                yield f"#define {prefix}_{name}(row) {fetch}.{swizzle}"
