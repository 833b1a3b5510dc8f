"""One effect on one entity, from its entrance to the end of its exit."""

import math
from typing import Any

import numpy as np

from rampfire.components import Effect
from rampfire.components.looks import Look

EASE_SECONDS = 0.25


def level_at(now: float, start: Any, start_level: Any, end: Any) -> Any:
    """From 0 to 1: it rises after `start` and falls after `end`. Takes numbers or arrays."""
    risen = np.clip(start_level + (np.minimum(now, end) - start) / EASE_SECONDS, 0, 1)
    return np.maximum(risen - np.maximum(now - end, 0) / EASE_SECONDS, 0)


class Showing:
    """It stores only the times of changes, so any moment can be computed without stepping through the others."""

    __slots__ = ("effect", "end", "looks", "name", "precedence", "start", "start_level")

    def __init__(self, kind: type[Effect], now: float) -> None:
        self.name = kind.__name__
        self.precedence = (kind.priority, kind.__name__, kind.__module__, kind.__qualname__)
        self.effect: Effect | None = None
        """`None` once it has been removed."""
        self.looks: tuple[Look, ...] = ()
        self.start, self.start_level, self.end = now, 0.0, now

    def enter(self, effect: Effect, now: float) -> None:
        """Rise from wherever it is, so that an effect put back in mid-exit does not blink."""
        if now > self.end:
            self.start, self.start_level = now, float(level_at(now, self.start, self.start_level, self.end))
        self.effect = effect
        self.end = math.inf if effect.seconds is None else now + effect.seconds

    def leave(self, now: float) -> None:
        self.effect = None
        self.end = min(self.end, now)

    def settle(self, now: float) -> None:
        if now < self.end:
            self.start, self.start_level = now, 1.0
        else:
            self.end = -math.inf

    def is_over(self, now: float) -> bool:
        return now >= self.end + EASE_SECONDS

    def easing_until(self, now: float) -> float:
        return (self.end if now >= self.end else self.start) + EASE_SECONDS

    def next_event(self, now: float) -> float:
        """When its exit will begin or, after that, be over."""
        return self.end if now < self.end else self.end + EASE_SECONDS
