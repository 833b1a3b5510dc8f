"""What everything that draws needs: the host's GL state and camera, shader programs, and arrays as textures."""

from rampfire.systems.gl.programs import load_program, set_uniforms
from rampfire.systems.gl.render_targets import Area, RenderTarget, blank_target, target_of
from rampfire.systems.gl.state import attach, borrowed_state, drawing_within, in_context, painting_into
from rampfire.systems.gl.textures import GrowingTexture
from rampfire.systems.gl.view import DrawnViews, View

__all__ = ["Area", "DrawnViews", "GrowingTexture", "RenderTarget", "View", "attach", "blank_target", "borrowed_state"]
__all__ += ["drawing_within", "in_context", "load_program", "painting_into", "set_uniforms", "target_of"]
