"""Colored light that walls block. It is worked out in numpy, only where the camera looks, and needs no window.

Light is kept on a *fine grid*: a point at each tile's center, edges and corners, so 2n + 1 points for n tiles.
"""

from rampfire.systems.light.field import LightField
from rampfire.systems.light.lamps import lamps_of

__all__ = ["LightField", "lamps_of"]
