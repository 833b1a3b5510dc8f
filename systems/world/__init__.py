"""Finds what changed in an esper world, at a cost that follows the change."""

from rampfire.systems.world.watch import Changes, WorldWatch

__all__ = ["Changes", "WorldWatch"]
