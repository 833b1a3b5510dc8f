"""Bodies: an image with a place, a size and a depth, wherever those come from."""

from rampfire.systems.scene.body import Body, mix_seeds
from rampfire.systems.scene.hosted import HostBodies
from rampfire.systems.scene.listing import HostSprite
from rampfire.systems.scene.lists import HostLists
from rampfire.systems.scene.placed import PlacedBodies

__all__ = ["Body", "HostBodies", "HostLists", "HostSprite", "PlacedBodies", "mix_seeds"]
