"""Curves from time to progress, for transitions and for anything else that moves."""

from rampfire.systems.easing.curves import Bezier, Easing, Keyframes, curve_of
from rampfire.systems.easing.penner import EASINGS, Curve

__all__ = ["EASINGS", "Bezier", "Curve", "Easing", "Keyframes", "curve_of"]
