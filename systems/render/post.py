"""The passes over the whole picture, which come last in a frame. A stage has a list of them, as `post_passes`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Protocol

import arcade
from arcade import ArcadeContext
from arcade.gl import Program, ShaderException, Texture2D
from pyglet import gl

from rampfire.components.checks import not_negative
from rampfire.components.errors import RampfireError
from rampfire.components.tracking import Check, Checked
from rampfire.systems.assets import read_text
from rampfire.systems.comfort import Comfort
from rampfire.systems.gl import View, blank_target, drawing_within, load_program, painting_into
from rampfire.systems.gl.state import copy_bound_framebuffer
from rampfire.systems.plan import LOOP_SECONDS
from rampfire.systems.shaders.options import checked_options
from rampfire.systems.shaders.source import compile_error, parse_shader

BLOOM_SHRINK, BLOOM_TAPS = 4, 6
"""What glows is drawn this many times smaller, and blurred with this many taps to each side."""


class PostFrame:
    """What a post pass is handed: the picture so far, and ways to draw over it.

    Args:
        ctx: arcade's GL context.
        comfort: The player's comfort settings.
    """

    view: View
    """The camera's view that is being drawn."""
    now: float
    """The time on the stage's clock, in seconds."""
    draw_emissive: Callable[[View], None]
    """Draws only what gives off light into a view, and in black whatever hides that."""

    def __init__(self, ctx: ArcadeContext, comfort: Comfort) -> None:
        self.ctx, self.comfort = ctx, comfort
        self._geometry, self._targets = ctx.geometry(mode=ctx.TRIANGLE_STRIP), dict[object, Texture2D]()

    def target(self, name: object, size: tuple[int, int], dtype: str = "f1", components: int = 4) -> Texture2D:
        """A texture to paint into, which is kept from frame to frame."""
        if (key := (name, size)) not in self._targets:
            # A few sizes, for a game with several cameras; but not every one that a window is dragged through.
            if len(self._targets) >= 16:
                self._targets.pop(next(iter(self._targets))).delete()
            self._targets[key] = blank_target(self.ctx, size, dtype, components)
        return self._targets[key]

    def picture(self) -> Texture2D:
        """A copy of all that has been drawn into the bound framebuffer so far."""
        framebuffer = self.view.target
        size = self.ctx.window.get_framebuffer_size() if framebuffer.is_default else framebuffer.size
        colors = None if framebuffer.is_default else framebuffer.color_attachments[0]
        through = self.target("resolved", size, colors.dtype, colors.components) if colors and colors.samples else None
        copy_bound_framebuffer(picture := self.target("picture", size, components=3), through)
        return picture

    def cover(self, program: Program) -> None:
        """Draw one quad over the whole viewport, with premultiplied blending."""
        self._geometry.render(program, vertices=4)


class PostPass(Protocol):
    """One pass over the whole picture."""

    def draw(self, frame: PostFrame) -> None:
        """Draw into the bound framebuffer."""


class ShaderPass:
    """A post pass that redraws the picture with one GLSL function of yours, `vec4 post(vec2 px)`.

    It is compiled when it is made, so there must be a window.

    Args:
        source: A file, or the GLSL itself.
        **values: The values of its uniforms. It keeps them in the dict `values`, which you may write at any time.
    """

    def __init__(self, source: str | os.PathLike[str], **values: Any) -> None:
        is_text = isinstance(source, str) and "{" in source
        name, code = ("the post pass", str(source)) if is_text else (str(source), read_text(Path(source)))
        self._source = parse_shader(name, code, "post")
        if any(it.default is None for it in self._source.options.values()):
            raise RampfireError(f"{self._source.name}: a post pass takes no sampler2D")
        self.values = checked_options(self._source.name, self._source.options, values)
        self._program(arcade.get_window().ctx)

    def draw(self, frame: PostFrame) -> None:
        """Replace the picture with what the shader makes of it."""
        program = self._program(frame.ctx)
        for name, value in checked_options(self._source.name, self._source.options, self.values).items():
            program.set_uniform_safe(name, value)
        program["rf_viewport"] = frame.view.viewport
        program.set_uniform_safe("time", frame.now % LOOP_SECONDS)
        frame.picture().use(0)
        frame.cover(program)

    def _program(self, ctx: ArcadeContext) -> Program:
        try:
            return load_program(ctx, "gl/whole", "render/post", ("rf_picture",), None, f"#line 1\n{self._source.code}")
        except ShaderException as error:
            raise compile_error(self._source, str(error)) from None


@dataclass
class Bloom(Checked):
    """A post pass that lets flames, spells, auras and glowing tiles bleed light. Pale ground and bodies do not."""

    strength: float = 0.8
    """How bright the added light is."""
    radius: float = 10
    """How far it bleeds, in world pixels."""

    field_checks: ClassVar[Mapping[str, Check]] = dict.fromkeys(("strength", "radius"), not_negative)

    def draw(self, frame: PostFrame) -> None:
        """Add the blurred light to the picture."""
        if not (strength := frame.comfort.bloom_strength(self.strength)):
            return
        view, program = frame.view, bloom_program(frame.ctx)
        size = max(view.viewport[2] // BLOOM_SHRINK, 1), max(view.viewport[3] // BLOOM_SHRINK, 1)
        sharp, *halves = (
            frame.target("glowing", (2 * size[0], 2 * size[1])),
            *(frame.target(it, size) for it in range(2)),
        )
        with painting_into(sharp):
            gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)())
            gl.glEnable(gl.GL_BLEND)
            frame.draw_emissive(view.resized(sharp.size))
        step_px = min(self.radius * min(view.pixels_per_unit, 64) / BLOOM_SHRINK / BLOOM_TAPS, 3)
        for read, written, way in (
            (sharp, halves[0], (step_px / size[0], 0)),
            (halves[0], halves[1], (0, step_px / size[1])),
        ):
            with painting_into(written):
                self._blur(frame, program, read, (0, 0, *size), way, 1)
        with drawing_within(view.viewport, view.scissor):
            # As a screen, and not a sum, so that a flame keeps its own colors.
            gl.glBlendFunc(gl.GL_ONE_MINUS_DST_COLOR, gl.GL_ONE)
            self._blur(frame, program, halves[1], view.viewport, (0, 0), strength)
            gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    @staticmethod
    def _blur(frame: PostFrame, program: Program, read: Texture2D, viewport: Any, way: Any, gain: float) -> None:
        program["viewport"], program["way"], program["gain"] = viewport, way, gain
        program["taps"] = BLOOM_TAPS * any(way)
        read.use(0)
        frame.cover(program)


def bloom_program(ctx: ArcadeContext) -> Program:
    """The blur of a bloom, which a renderer links beforehand so that one can be switched on in mid-play."""
    return load_program(ctx, "gl/whole", "render/bloom", ("glowing",))
