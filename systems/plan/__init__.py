"""The draw plan: numpy tables that the deciding systems write and the renderer reads."""

from rampfire.systems.plan.layout import Kind
from rampfire.systems.plan.plan import DrawPlan
from rampfire.systems.plan.table import Table

__all__ = ["DrawPlan", "Kind", "Table"]
