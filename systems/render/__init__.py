"""The renderer, and the passes that can be drawn over its whole picture.

It draws a plan on arcade.gl. It knows bodies, items and tiles, and never an effect or a game.
"""

from rampfire.systems.render.post import Bloom, PostFrame, ShaderPass
from rampfire.systems.render.system import RenderSystem

__all__ = ["Bloom", "PostFrame", "RenderSystem", "ShaderPass"]
