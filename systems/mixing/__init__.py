"""Draws transitions. A *plate* is a whole picture in a texture, premultiplied; a transition mixes two into a third."""

from rampfire.systems.mixing.mixer import Mixer
from rampfire.systems.mixing.plates import Plate

__all__ = ["Mixer", "Plate"]
