"""The map: its layers, its fog, what the fog hides, and its light. It needs no window.

Light is kept on a *fine grid*: a point at each tile's center, edges and corners, so 2n + 1 points for n tiles.
"""

from rampfire.systems.tilemap.ground import Ground

__all__ = ["Ground"]
