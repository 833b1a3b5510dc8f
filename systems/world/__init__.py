"""Finds what changed in an esper world, at a cost that follows the change."""

from rampfire.systems.world.watch import WorldWatch

__all__ = ["WorldWatch"]
