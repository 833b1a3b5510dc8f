"""One-shots that may outlive their entity. It needs no window."""

from rampfire.systems.bursts.bursts import Burst, Bursts, Manner

__all__ = ["Burst", "Bursts", "Manner"]
