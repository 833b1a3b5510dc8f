"""The draw plan: numpy tables that an update writes and the renderer reads."""

from rampfire.components.looks.builder import Fit, Kind
from rampfire.systems.plan.ground import CoverPlan, GroundPlan, TileRect, ViewLight
from rampfire.systems.plan.layout import FULL_LIGHT, LOOP_SECONDS, NO_RAMP, REMEMBERED, Group
from rampfire.systems.plan.memo import Memo
from rampfire.systems.plan.plan import DrawPlan, ListPlan
from rampfire.systems.plan.table import Changes, Rows, Table, Writer

__all__ = ["FULL_LIGHT", "LOOP_SECONDS", "NO_RAMP", "REMEMBERED", "Changes", "CoverPlan", "DrawPlan", "GroundPlan"]
__all__ += ["Fit", "Group", "Kind", "ListPlan", "Memo", "Rows", "Table", "TileRect", "ViewLight", "Writer"]
