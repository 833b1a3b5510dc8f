"""The draw plan: numpy tables that an update writes and the renderer reads."""

from rampfire.systems.plan.plan import DrawPlan
from rampfire.systems.plan.table import Changes, Table

__all__ = ["Changes", "DrawPlan", "Table"]
