"""The map: its layers, its fog, what the fog hides, and its light. It needs no window.

Light is kept on a *fine grid*: a point at each tile's center, edges and corners, so 2n + 1 points for n tiles.
"""

from rampfire.systems.tilemap.ground import Ground as Ground
from rampfire.systems.tilemap.tiled import MapObject, TiledMap, load_map

__all__ = ["MapObject", "TiledMap", "load_map"]
