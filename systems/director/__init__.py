"""Transitions over the whole screen."""

from rampfire.systems.director.director import Director
from rampfire.systems.director.screen import ScreenTransitions

__all__ = ["Director", "ScreenTransitions"]
