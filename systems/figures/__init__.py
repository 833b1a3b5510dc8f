"""Figures: a sprite's frames, parts and clips as one body, with the box that effects fit."""

from rampfire.systems.figures.figure import Figure
from rampfire.systems.figures.library import Appearance, Figures

__all__ = ["Appearance", "Figure", "Figures"]
