"""Borrows the GL state and gives it back as it was found.

This goes to GL itself: arcade's record of the state misses whatever pyglet or the host set directly.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from arcade import ArcadeContext
from arcade.gl import Texture2D
from pyglet import gl

from rampfire.systems.gl import unchecked

Box = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""

KEPT_WINDOWS = 8

_SWITCHES = {gl.GL_BLEND: True, gl.GL_DEPTH_TEST: False, gl.GL_CULL_FACE: False}
_BLEND_FACTORS = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
_BLEND_EQUATIONS = (gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA)


@contextmanager
def borrowed_state(ctx: ArcadeContext, texture_units: int = 7) -> Iterator[None]:
    """Set the GL state that we draw in, and afterward restore the host's, with its first `texture_units` textures.

    Our blending is premultiplied, which lets normal and additive pixels share a draw.
    """
    switches = {switch: bool(unchecked.is_enabled(switch)) for switch in _SWITCHES}
    factors, equations = [_get(name) for name in _BLEND_FACTORS], [_get(name) for name in _BLEND_EQUATIONS]
    program, vertex_array = _get(gl.GL_CURRENT_PROGRAM), _get(gl.GL_VERTEX_ARRAY_BINDING)
    active_unit = _get(gl.GL_ACTIVE_TEXTURE)
    alignments = {name: _get(name) for name in (gl.GL_PACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT)}
    bindings = {}
    # arcade binds a texture to its default unit in order to write it.
    for unit in (*range(texture_units), ctx.default_texture_unit):
        unchecked.active_texture(gl.GL_TEXTURE0 + unit)
        bindings[unit] = _get(gl.GL_TEXTURE_BINDING_2D), _get(gl.GL_SAMPLER_BINDING)
        if bindings[unit][1]:
            gl.glBindSampler(unit, 0)

    _set_switches(_SWITCHES)
    unchecked.blend_func(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    unchecked.blend_equation(gl.GL_FUNC_ADD)
    try:
        yield
    finally:
        _set_switches(switches)
        unchecked.blend_func_separate(*factors)
        unchecked.blend_equation_separate(*equations)
        unchecked.use_program(program if unchecked.is_program(program) else 0)
        unchecked.bind_vertex_array(vertex_array)
        for name, alignment in alignments.items():
            unchecked.pixel_store(name, alignment)
        for unit, (texture, sampler) in bindings.items():
            if sampler:
                gl.glBindSampler(unit, sampler)
            unchecked.active_texture(gl.GL_TEXTURE0 + unit)
            unchecked.bind_texture(gl.GL_TEXTURE_2D, texture if texture and unchecked.is_texture(texture) else 0)
        # Checked, so that an error in any of the above is raised here.
        gl.glActiveTexture(active_unit)


@contextmanager
def in_context(ctx: ArcadeContext) -> Iterator[None]:
    """Make this context the current one for a while. Outside a draw, another window's may be current."""
    before = gl.current_context
    if before is not ctx.window.context:
        ctx.window.switch_to()
    try:
        yield
    finally:
        if before and before is not ctx.window.context:
            before.set_current()


@contextmanager
def drawing_within(viewport: Box, scissor: Box) -> Iterator[None]:
    """Draw with this viewport and scissor box for a while."""
    before = get_four(gl.GL_VIEWPORT), get_four(gl.GL_SCISSOR_BOX), bool(unchecked.is_enabled(gl.GL_SCISSOR_TEST))
    _set_bounds(viewport, scissor, True)
    try:
        yield
    finally:
        _set_bounds(*before)


@contextmanager
def painting_into(texture: Texture2D) -> Iterator[None]:
    """Draw into a texture for a while, replacing its texels with no blending.

    Use it within `borrowed_state`, and never within itself.
    """
    before, color_mask = _get(gl.GL_DRAW_FRAMEBUFFER_BINDING), get_four(gl.GL_COLOR_WRITEMASK)
    unchecked.bind_framebuffer(gl.GL_DRAW_FRAMEBUFFER, _helpers_of(texture.ctx)[0])
    unchecked.disable(gl.GL_BLEND)
    unchecked.color_mask(True, True, True, True)
    try:
        with drawing_within((0, 0, *texture.size), (0, 0, *texture.size)):
            attach(texture)
            yield
    finally:
        attach(None)
        unchecked.color_mask(*color_mask)
        unchecked.enable(gl.GL_BLEND)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, before)


def attach(texture: Texture2D | None, attachment: int = gl.GL_COLOR_ATTACHMENT0) -> None:
    """Switch `painting_into` to another texture of the same size, or with `None` to no texture."""
    name = texture.glo if texture else 0  # type: ignore[attr-defined]  # every OpenGL texture has it
    gl.glFramebufferTexture2D(gl.GL_DRAW_FRAMEBUFFER, attachment, gl.GL_TEXTURE_2D, name, 0)


@contextmanager
def testing_depth(depths: Texture2D) -> Iterator[None]:
    """Let nearer pixels win for a while, with `depths` as a fresh depth buffer. Use it within `painting_into`."""
    attach(depths, gl.GL_DEPTH_ATTACHMENT)
    comparison, is_written = _get(gl.GL_DEPTH_FUNC), _get(gl.GL_DEPTH_WRITEMASK)
    unchecked.enable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glDepthMask(True)
    gl.glClearBufferfv(gl.GL_DEPTH, 0, gl.GLfloat(1))
    try:
        yield
    finally:
        attach(None, gl.GL_DEPTH_ATTACHMENT)
        unchecked.disable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(comparison)
        gl.glDepthMask(is_written)


@contextmanager
def filtering_smoothly(ctx: ArcadeContext, unit: int) -> Iterator[None]:
    """Filter the texture on this unit linearly for a while, whatever its own setting. Use it in `borrowed_state`."""
    gl.glBindSampler(unit, _helpers_of(ctx)[1])
    try:
        yield
    finally:
        gl.glBindSampler(unit, 0)


def copy_bound_framebuffer(texture: Texture2D, through: Texture2D | None = None) -> None:
    """Copy what has been drawn into a texture. Use it within `borrowed_state`.

    Unlike a blit, a copy resolves an antialiased window whatever its format. A multisampled framebuffer that is not a
    window's must first be resolved `through` a texture of its own size and format.
    """
    before = _get(gl.GL_READ_FRAMEBUFFER_BINDING)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, _get(gl.GL_DRAW_FRAMEBUFFER_BINDING))
    if through:
        with painting_into(through):
            gl.glBlitFramebuffer(0, 0, *through.size, 0, 0, *through.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
            copy_bound_framebuffer(texture)
    else:
        texture.use(0)
        gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, 0, 0, *texture.size)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, before)


def get_four(name: int) -> Box:
    """Read a GL value of four integers, such as the viewport."""
    values = (gl.GLint * 4)()
    unchecked.get_integers(name, values)
    return values[0], values[1], values[2], values[3]


def _set_bounds(viewport: Box, scissor: Box, is_scissored: bool) -> None:
    unchecked.viewport(*viewport)
    unchecked.scissor(*scissor)
    _set_switches({gl.GL_SCISSOR_TEST: is_scissored})


@lru_cache(KEPT_WINDOWS)
def _helpers_of(_ctx: object) -> tuple[gl.GLuint, gl.GLuint]:
    """A context's one framebuffer to paint through, and its smooth sampler. They go when it does."""
    framebuffer, sampler = gl.GLuint(), gl.GLuint()
    gl.glGenFramebuffers(1, framebuffer)
    gl.glGenSamplers(1, sampler)
    gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
    return framebuffer, sampler


def _get(name: int) -> int:
    value = gl.GLint()
    unchecked.get_integers(name, value)
    return value.value


def _set_switches(switches: dict[int, bool]) -> None:
    for switch, is_on in switches.items():
        (unchecked.enable if is_on else unchecked.disable)(switch)
