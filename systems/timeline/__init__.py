"""Shows what a turn did, cause before result, while the rules go on. It needs no window."""

from rampfire.systems.timeline.timeline import Timeline

__all__ = ["Timeline"]
