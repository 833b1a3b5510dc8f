"""Borrows the GL state and gives it back as it was found.

This goes to GL itself: arcade's record of the state misses whatever pyglet or the host set directly.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from arcade import ArcadeContext
from arcade.gl import Texture2D
from pyglet import gl

Box = tuple[int, int, int, int]
"""Left, bottom, width and height, in pixels."""

_SWITCHES = {gl.GL_BLEND: True, gl.GL_DEPTH_TEST: False, gl.GL_CULL_FACE: False, gl.GL_PROGRAM_POINT_SIZE: True}
_BLEND_FACTORS = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
_BLEND_EQUATIONS = (gl.GL_BLEND_EQUATION_RGB, gl.GL_BLEND_EQUATION_ALPHA)


@contextmanager
def borrowed_state(ctx: ArcadeContext, texture_units: int = 6) -> Iterator[None]:
    """Inside, blending is premultiplied, which lets normal and additive pixels share a draw."""
    switches = {switch: bool(gl.glIsEnabled(switch)) for switch in _SWITCHES}
    factors, equations = [_get(name) for name in _BLEND_FACTORS], [_get(name) for name in _BLEND_EQUATIONS]
    program, vertex_array = _get(gl.GL_CURRENT_PROGRAM), _get(gl.GL_VERTEX_ARRAY_BINDING)
    active_unit = _get(gl.GL_ACTIVE_TEXTURE)
    alignments = {name: _get(name) for name in (gl.GL_PACK_ALIGNMENT, gl.GL_UNPACK_ALIGNMENT)}
    bindings = {}
    # arcade binds a texture to its default unit in order to write it.
    for unit in (*range(texture_units), ctx.default_texture_unit):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        bindings[unit] = _get(gl.GL_TEXTURE_BINDING_2D), _get(gl.GL_SAMPLER_BINDING)
        if bindings[unit][1]:
            gl.glBindSampler(unit, 0)

    _set_switches(_SWITCHES)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    gl.glBlendEquation(gl.GL_FUNC_ADD)
    try:
        yield
    finally:
        _set_switches(switches)
        gl.glBlendFuncSeparate(*factors)
        gl.glBlendEquationSeparate(*equations)
        gl.glUseProgram(program if gl.glIsProgram(program) else 0)
        gl.glBindVertexArray(vertex_array)
        for name, alignment in alignments.items():
            gl.glPixelStorei(name, alignment)
        for unit, (texture, sampler) in bindings.items():
            if sampler:
                gl.glBindSampler(unit, sampler)
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture if texture and gl.glIsTexture(texture) else 0)
        gl.glActiveTexture(active_unit)


@contextmanager
def in_context(ctx: ArcadeContext) -> Iterator[None]:
    """For work outside a draw, when another window's context may be the current one."""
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
    before = get_four(gl.GL_VIEWPORT), get_four(gl.GL_SCISSOR_BOX), bool(gl.glIsEnabled(gl.GL_SCISSOR_TEST))
    _set_bounds(viewport, scissor, True)
    try:
        yield
    finally:
        _set_bounds(*before)


@contextmanager
def painting_into(texture: Texture2D) -> Iterator[None]:
    """Inside, draws replace the texture's texels. Use it within `borrowed_state`."""
    before, framebuffer = _get(gl.GL_DRAW_FRAMEBUFFER_BINDING), gl.GLuint()
    gl.glGenFramebuffers(1, framebuffer)
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
    gl.glFramebufferTexture2D(gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, _name(texture), 0)
    gl.glDisable(gl.GL_BLEND)
    color_mask = get_four(gl.GL_COLOR_WRITEMASK)
    gl.glColorMask(True, True, True, True)
    try:
        with drawing_within((0, 0, *texture.size), (0, 0, *texture.size)):
            yield
    finally:
        gl.glColorMask(*color_mask)
        gl.glEnable(gl.GL_BLEND)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, before)
        gl.glDeleteFramebuffers(1, framebuffer)


@contextmanager
def testing_depth(depths: Texture2D) -> Iterator[None]:
    """Inside, nearer pixels win. Use it within `painting_into`."""
    gl.glFramebufferTexture2D(gl.GL_DRAW_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_TEXTURE_2D, _name(depths), 0)
    comparison, is_written = _get(gl.GL_DEPTH_FUNC), _get(gl.GL_DEPTH_WRITEMASK)
    gl.glEnable(gl.GL_DEPTH_TEST)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glDepthMask(True)
    gl.glClearBufferfv(gl.GL_DEPTH, 0, gl.GLfloat(1))
    try:
        yield
    finally:
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDepthFunc(comparison)
        gl.glDepthMask(is_written)


@contextmanager
def first_attachment_only() -> Iterator[None]:
    """GL promises a second source for blending only where there is one draw buffer."""
    buffers = [_get(gl.GL_DRAW_BUFFER0 + number) for number in range(_get(gl.GL_MAX_DRAW_BUFFERS))]
    has_more = any(buffers[1:]) and _get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    if has_more:
        gl.glDrawBuffers(1, gl.GLenum(buffers[0]))
    try:
        yield
    finally:
        if has_more:
            gl.glDrawBuffers(len(buffers), (gl.GLenum * len(buffers))(*buffers))


@contextmanager
def filtering_smoothly(unit: int) -> Iterator[None]:
    """Inside, whatever the filter of the texture on this unit. Use it within `borrowed_state`."""
    sampler = gl.GLuint()
    gl.glGenSamplers(1, sampler)
    gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR)
    gl.glBindSampler(unit, sampler)
    try:
        yield
    finally:
        gl.glDeleteSamplers(1, sampler)


def copy_bound_framebuffer(texture: Texture2D) -> None:
    """Unlike a blit, this resolves an antialiased window whatever its format. Use it within `borrowed_state`."""
    before = _get(gl.GL_READ_FRAMEBUFFER_BINDING)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, _get(gl.GL_DRAW_FRAMEBUFFER_BINDING))
    texture.use(0)
    gl.glCopyTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, 0, 0, *texture.size)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, before)


@contextmanager
def resolved_into(texture: Texture2D) -> Iterator[None]:
    """Inside, the bound framebuffer is a copy of the multisampled one that was, whose format `texture` must have."""
    before, source = _get(gl.GL_READ_FRAMEBUFFER_BINDING), _get(gl.GL_DRAW_FRAMEBUFFER_BINDING)
    with painting_into(texture):
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source)
        gl.glBlitFramebuffer(0, 0, *texture.size, 0, 0, *texture.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, before)
        yield


def get_four(name: int) -> Box:
    values = (gl.GLint * 4)()
    gl.glGetIntegerv(name, values)
    return values[0], values[1], values[2], values[3]


def _set_bounds(viewport: Box, scissor: Box, is_scissored: bool) -> None:
    gl.glViewport(*viewport)
    gl.glScissor(*scissor)
    _set_switches({gl.GL_SCISSOR_TEST: is_scissored})


def _name(texture: Texture2D) -> gl.GLuint:
    return texture.glo  # type: ignore[attr-defined,no-any-return]  # every OpenGL texture has it


def _get(name: int) -> int:
    value = gl.GLint()
    gl.glGetIntegerv(name, value)
    return value.value


def _set_switches(switches: dict[int, bool]) -> None:
    for switch, is_on in switches.items():
        (gl.glEnable if is_on else gl.glDisable)(switch)
