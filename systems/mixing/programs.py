"""The shaders of transitions and widgets. All the built-in ones compile together, before anything plays."""

from functools import lru_cache
from importlib.resources import files

from arcade import ArcadeContext
from arcade.gl import Program, ShaderException

from rampfire.systems.render.gl_state import borrowed_state
from rampfire.systems.render.programs import shader_text
from rampfire.systems.shaders.errors import compile_error
from rampfire.systems.shaders.source import ShaderSource
from rampfire.systems.transitions.hexes import CURVE_STEPS
from rampfire.systems.transitions.kinds import built_in_kinds

# Free names in WebGL 1, for which gl-transitions are written, but keywords in GLSL 330.
_TAKEN_SINCE_WEBGL = "active centroid common filter layout noperspective partition patch sample smooth"
RENAMED = {name: f"rf_own_{name}" for name in _TAKEN_SINCE_WEBGL.split()}
KEPT_USER_SHADERS, KEPT_WINDOWS = 256, 8


class Programs:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self.bare = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        """Four vertices and no buffers."""
        self.plate, self.meter = self._load("plate", "plate"), self._load("plate", "meter")
        self.hex_flip, self.hex_menu = self._load("hex", "hex", MENU=0), self._load("hex", "hex", MENU=1)
        self.tiles = self._load("whole", "tiles")
        self._compiled = lru_cache(KEPT_USER_SHADERS + len(built_in_kinds()))(self._compile)
        for kind in built_in_kinds().values():
            if isinstance(kind, ShaderSource):
                self.of_kind(kind)

    def of_kind(self, kind: ShaderSource) -> Program:
        try:
            return self._compiled(kind.code)
        except ShaderException as error:
            raise compile_error(kind, str(error)) from None

    def _compile(self, code: str) -> Program:
        renames = [f"#define {name} {other}" for name, other in RENAMED.items()]
        fragment = [
            "#version 330",
            "uniform int rf_seed;",
            shader_text("noise.glsl"),
            _source("contract.frag.glsl"),
            *renames,
            "#line 1",
            code,
        ]
        return self._link(f"#version 330\n{_source('whole.vert.glsl')}", "\n".join(fragment))

    def _load(self, vertex: str, fragment: str, **flags: int) -> Program:
        defines = "".join(f"#define {name} {value}\n" for name, value in (flags | {"CURVE_STEPS": CURVE_STEPS}).items())
        return self._link(
            *(f"#version 330\n{defines}{_source(f'{it}.glsl')}" for it in (f"{vertex}.vert", f"{fragment}.frag"))
        )

    def _link(self, vertex: str, fragment: str) -> Program:
        program = self._ctx.program(vertex_shader=vertex, fragment_shader=fragment)
        for unit, sampler in enumerate(("rf_old", "rf_new", "rf_order")):
            program.set_uniform_safe(sampler, unit)
        return program


@lru_cache(KEPT_WINDOWS)
def programs_of(ctx: ArcadeContext) -> Programs:
    with borrowed_state(ctx):
        return Programs(ctx)


def _source(name: str) -> str:
    return (files("rampfire.systems.mixing") / "shaders" / name).read_text("utf-8")
