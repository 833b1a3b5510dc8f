"""The shaders of transitions and widgets. All the built-in ones compile together, before anything plays."""

from functools import lru_cache, partial

from arcade import ArcadeContext
from arcade.gl import Program, ShaderException
from arcade.types import Rect

from rampfire.systems.gl.programs import load_program
from rampfire.systems.gl.render_targets import RenderTarget
from rampfire.systems.gl.state import KEPT_WINDOWS, borrowed_state
from rampfire.systems.shaders.source import ShaderSource, compile_error
from rampfire.systems.transitions.hexes import CURVE_STEPS
from rampfire.systems.transitions.kinds import built_in_kinds

# Free names in WebGL 1, for which gl-transitions are written, but keywords in GLSL 330.
_TAKEN_SINCE_WEBGL = "active centroid common filter layout noperspective partition patch sample smooth"
RENAMED = {name: f"rf_own_{name}" for name in _TAKEN_SINCE_WEBGL.split()}
_RENAMES = "".join(f"#define {name} {other}\n" for name, other in RENAMED.items())


class Programs:
    """One GL context's shader programs for transitions and widgets."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._load = load = partial(load_program, ctx, samplers=("rf_old", "rf_new", "rf_order"))
        self.bare = ctx.geometry(mode=ctx.TRIANGLE_STRIP)
        """A geometry with no buffers, for shaders that make a quad from four vertex numbers."""
        self.plain, self.meter = load("gl/render_target", "gl/render_target"), load("gl/render_target", "gl/meter")
        self.hex_flip = load("gl/hex", "gl/hex", MENU=False, CURVE_STEPS=CURVE_STEPS)
        self.hex_menu = load("gl/hex", "gl/hex", MENU=True, CURVE_STEPS=CURVE_STEPS)
        self.tiles = load("gl/whole", "gl/tiles")
        for kind in built_in_kinds().values():
            if isinstance(kind, ShaderSource):
                self.of_kind(kind)

    def of_kind(self, kind: ShaderSource) -> Program:
        """The program for a transition's shader, compiled on first use. An error names the shader's file and line."""
        try:
            return self._load("gl/whole", "gl/contract", ending=f"{_RENAMES}#line 1\n{kind.code}")
        except ShaderException as error:
            raise compile_error(kind, str(error)) from None

    def draw(self, program: Program, picture: RenderTarget, rect: Rect, alpha: float, pixelated: bool) -> None:
        """Draw a render target in a rectangle, with `plain` or `meter`. The program's `to_clip` must be set."""
        picture.use(0)
        program["rect"], program["alpha"], program["pixelated"] = rect.lbwh, alpha, pixelated
        self.bare.render(program, vertices=4)


@lru_cache(KEPT_WINDOWS)
def programs_of(ctx: ArcadeContext) -> Programs:
    """The programs that everything in this context shares. The first call compiles them."""
    with borrowed_state(ctx):
        return Programs(ctx)
