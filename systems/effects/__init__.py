"""Decides how each effect is drawn, and builds its rows of the draw plan. It needs no window."""

from rampfire.components.looks.look import Route
from rampfire.systems.effects.routes import Step
from rampfire.systems.effects.system import EntityEffectSystem

__all__ = ["EntityEffectSystem", "Route", "Step"]
