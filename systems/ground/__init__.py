"""The tile map, its fog, and what the fog hides. It needs no window."""

from rampfire.systems.ground.ground import Ground

__all__ = ["Ground"]
