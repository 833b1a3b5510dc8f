"""Loads Tiled maps, and works out any map's layers, fog and light. It needs no window."""

from rampfire.systems.tilemap.ground import Ground as Ground
from rampfire.systems.tilemap.tiled import MapObject, TiledMap, load_map

__all__ = ["MapObject", "TiledMap", "load_map"]
