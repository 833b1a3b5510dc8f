"""The tile map, its fog, and what the fog hides. It needs no window."""

from rampfire.systems.tilemap.ground import Ground

__all__ = ["Ground"]
