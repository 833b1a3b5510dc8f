"""What plays out over time: a turn's cues, cause before result, and bursts. It needs no window."""

from rampfire.systems.timeline.bursts import Burst, BurstOptions
from rampfire.systems.timeline.timeline import Timeline

__all__ = ["Burst", "BurstOptions", "Timeline"]
