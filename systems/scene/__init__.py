"""What there is to show: the world's entities and map as they were last read, the clock, and the assets."""

from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.scene import Scene

__all__ = ["RenderEntity", "Scene"]
