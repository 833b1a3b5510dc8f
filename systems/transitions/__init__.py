"""Transitions between two pictures, and their playback. Nothing here needs a window."""

from rampfire.systems.transitions.kinds import kind_names
from rampfire.systems.transitions.playback import Playback
from rampfire.systems.transitions.pools import Pools
from rampfire.systems.transitions.transition import Transition, TransitionSource

__all__ = ["Playback", "Pools", "Transition", "TransitionSource", "kind_names"]
