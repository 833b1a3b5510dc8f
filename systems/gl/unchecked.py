"""The GL calls that set, save and restore state, without pyglet's check for an error after each.

That check costs more than the call, and one draw makes about a hundred of these. GL keeps an error until it is asked,
so the next checked call still raises it.
"""

import ctypes
from typing import Any

from pyglet import gl


def _unchecked(function: Any) -> Any:
    """A second handle on a GL function. One that pyglet has yet to link, as it may on Windows, stays as it is."""
    if not (getattr(function, "errcheck", None) and hasattr(function, "argtypes")):
        return function
    bare = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    bare.argtypes, bare.restype = function.argtypes, function.restype
    return bare


active_texture = _unchecked(gl.glActiveTexture)
bind_framebuffer = _unchecked(gl.glBindFramebuffer)
bind_texture = _unchecked(gl.glBindTexture)
bind_vertex_array = _unchecked(gl.glBindVertexArray)
blend_equation = _unchecked(gl.glBlendEquation)
blend_equation_separate = _unchecked(gl.glBlendEquationSeparate)
blend_func = _unchecked(gl.glBlendFunc)
blend_func_separate = _unchecked(gl.glBlendFuncSeparate)
color_mask = _unchecked(gl.glColorMask)
disable = _unchecked(gl.glDisable)
enable = _unchecked(gl.glEnable)
get_integers = _unchecked(gl.glGetIntegerv)
is_enabled = _unchecked(gl.glIsEnabled)
is_program = _unchecked(gl.glIsProgram)
is_texture = _unchecked(gl.glIsTexture)
pixel_store = _unchecked(gl.glPixelStorei)
scissor = _unchecked(gl.glScissor)
use_program = _unchecked(gl.glUseProgram)
viewport = _unchecked(gl.glViewport)
