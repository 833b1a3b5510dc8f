"""Decides how each effect is drawn and writes the draw plan. It needs no window."""

from rampfire.systems.effects.routes import Route, Step
from rampfire.systems.effects.system import EntityEffectSystem

__all__ = ["EntityEffectSystem", "Route", "Step"]
