"""What there is to show: the world's entities and map as they were last read, the clock, and the assets."""

from rampfire.systems.scene.bodies import mix_seeds
from rampfire.systems.scene.entity import RenderEntity
from rampfire.systems.scene.instance import Described, EffectInstance
from rampfire.systems.scene.scene import NEEDS_A_BODY, Scene

__all__ = ["NEEDS_A_BODY", "Described", "EffectInstance", "RenderEntity", "Scene", "mix_seeds"]
