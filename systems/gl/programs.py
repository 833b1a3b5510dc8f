"""Builds shader programs from `.glsl` files and the dtypes of the tables that they read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from weakref import WeakKeyDictionary

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program

from rampfire.systems.gl.textures import ROWS_PER_LINE

Tables = Mapping[str, tuple[str, np.dtype[np.void]]]
"""By the name of a row's struct, the sampler's name and the row's dtype."""

KEPT_PROGRAMS = 512
_FLOAT_TYPES = {1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}
_uniforms: WeakKeyDictionary[Program, dict[str, object]] = WeakKeyDictionary()


def load_program(
    ctx: ArcadeContext,
    vertex: str,
    fragment: str,
    samplers: Sequence[str] = (),
    tables: Tables | None = None,
    ending: str = "",
    **constants: float | str,
) -> Program:
    """Build a shader program from two files, with `constants` as their `#define`s.

    All that ask for it in one context share it, so set its uniforms before each draw.

    The shaders are named as in "render/batch", for `render/shaders/batch.vert.glsl` and `.frag.glsl`. Each sampler gets
    the texture unit of its place in `samplers`. `ending` follows the fragment shader's file.
    """
    header = ["#version 330", *(f"#define {name} {value * 1}" for name, value in constants.items())]
    structs = "\n".join(line for name, table in (tables or {}).items() for line in _struct(name, *table))
    texts = _text(f"{vertex}.vert"), _text(f"{fragment}.frag")
    vertex_code, fragment_code = ("\n".join([*header, text]).replace("#include <tables>", structs) for text in texts)
    return _linked(ctx, vertex_code, f"{fragment_code}\n{ending}", tuple(samplers))


def set_uniforms(program: Program, **values: object) -> None:
    """Set those of these uniforms that the program has and that have changed, each to a number or a tuple.

    A uniform that is set through this must be set in no other way.
    """
    held = _uniforms.setdefault(program, {})
    for name, value in values.items():
        if held.get(name) != value:
            program.set_uniform_safe(name, value)
            held[name] = value


@lru_cache(KEPT_PROGRAMS)
def _linked(ctx: ArcadeContext, vertex_code: str, fragment_code: str, samplers: tuple[str, ...]) -> Program:
    program = ctx.program(vertex_shader=vertex_code, fragment_shader=fragment_code)
    for unit, sampler in enumerate(samplers):
        program.set_uniform_safe(sampler, unit)
    return program


@cache
def _text(name: str) -> str:
    package, stem = name.split("/")
    text = (files(f"rampfire.systems.{package}") / "shaders" / f"{stem}.glsl").read_text("utf-8")
    return "#line 1\n" + re.sub(r'#include "(.+)"', lambda include: _text(include[1]), text)


def _struct(name: str, sampler: str, dtype: np.dtype[np.void]) -> Iterator[str]:
    """`struct Item` with the row's float fields, and `read_item(row)`; see `GrowingTexture.write_table`.

    A row is read whole and once: a fetch inside a branch is not shared with the same fetch in another.
    """
    texels, members, values = dtype.itemsize // 16, [], []
    for field, (kind, offset, *_) in (dtype.fields or {}).items():
        if kind.base == np.float32:
            (texel, first), count = divmod(offset // 4, 4), kind.itemsize // 4
            members.append(f"{_FLOAT_TYPES[count]} {field};")
            values.append(f"texelFetch({sampler}, at + ivec2({texel}, 0), 0).{'xyzw'[first : first + count]}")
    yield f"uniform sampler2D {sampler};"
    yield f"struct {name} {{ {' '.join(members)} }};"
    yield f"{name} read_{name.lower()}(uint row) {{"
    yield f"    ivec2 at = ivec2(row % {ROWS_PER_LINE}u * {texels}u, row / {ROWS_PER_LINE}u);"
    yield f"    return {name}({', '.join(values)});"
    yield "}"
