"""Bodies: an image with a place, a size and a depth, wherever those come from."""

from rampfire.systems.bodies.body import Body, mix_seeds
from rampfire.systems.bodies.hosted import HostBodies
from rampfire.systems.bodies.listing import HostSprite
from rampfire.systems.bodies.lists import HostLists
from rampfire.systems.bodies.placed import PlacedBodies

__all__ = ["Body", "HostBodies", "HostLists", "HostSprite", "PlacedBodies", "mix_seeds"]
