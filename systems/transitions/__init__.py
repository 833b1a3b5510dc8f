"""What a transition is, and how far it has got. It needs no window: `systems.gl.mixer` does the drawing."""

from rampfire.systems.transitions.kinds import kind_names
from rampfire.systems.transitions.playback import Playback
from rampfire.systems.transitions.pools import Pools
from rampfire.systems.transitions.transition import Transition, TransitionSource

__all__ = ["Playback", "Pools", "Transition", "TransitionSource", "kind_names"]
