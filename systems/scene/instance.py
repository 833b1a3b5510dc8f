"""One effect on one entity, from its entrance to the end of its exit."""

import math
from functools import lru_cache
from typing import Any

from rampfire.components import Effect, checks
from rampfire.components.effect import start_count
from rampfire.components.looks import Look
from rampfire.systems.scene.clock import Clock

Described = tuple[Effect, tuple[Look, ...]]
"""An effect, and what its `describe` returned."""

MAX_EASE_SECONDS = 0.3


class EffectInstance:
    """An effect's looks, and the times of its changes, from which any moment follows without stepping through others.

    Its level rises from `start_level` after `start`, and falls after `end`.
    """

    last_effect: Effect
    """Its effect, even after that has been removed."""
    loud_looks: tuple[Look, ...] = ()
    """In the quiet form of an effect, the looks that it has in full."""

    def __init__(self, kind: type[Effect], now: float) -> None:
        self.name = name = kind.__name__
        self.precedence = (kind.priority, kind.importance, name, kind.__module__, kind.__qualname__)
        self.effect: Effect | None = None
        """`None` once it has been removed."""
        self.looks: tuple[Look, ...] = ()
        self.clutter, self.importance = kind.clutter, kind.importance
        self.entrance_seconds, self.exit_seconds = _checked_eases(name, kind.entrance_seconds, kind.exit_seconds)
        self.first_shown = self.start = now
        self.start_level = float(not self.entrance_seconds)
        self.end = self.gone_at = math.inf
        self.built: Any = None
        """What the effects system keeps of its looks as they were last built."""

    def enter(self, effect: Effect, clock: Clock) -> None:
        """Rise from wherever it is, so that an effect put back in mid-exit does not blink."""
        now, self.effect, self.last_effect = clock.now, effect, effect
        began = now if effect.seconds is None else start_count(effect, clock)
        if now >= self.gone_at or began < now:
            self.first_shown, self.start, self.start_level = began, began, float(not self.entrance_seconds)
        elif now > self.end and self.entrance_seconds:
            risen = min(self.start_level + (self.end - self.start) / self.entrance_seconds, 1)
            self.start, self.start_level = now, max(risen - (now - self.end) / self.exit_seconds, 0)
        self.end_at(math.inf if effect.seconds is None else began + effect.seconds)

    def leave(self, now: float) -> None:
        """Begin its exit, unless it has."""
        self.effect = None
        self.end_at(min(self.end, now))

    def settle(self, now: float) -> None:
        """Finish its entrance or its exit."""
        if now < self.end:
            self.start, self.start_level = now - self.entrance_seconds, 1.0
        else:
            self.end_at(-math.inf)

    def easing_until(self, now: float) -> float:
        """When the entrance or the exit that it is in will be over."""
        return self.gone_at if now >= self.end else self.start + self.entrance_seconds

    def end_at(self, seconds: float) -> None:
        """Set when its exit begins."""
        self.end, self.gone_at = round(seconds, 6), round(seconds + self.exit_seconds, 6)


@lru_cache(256)
def _checked_eases(name: str, entrance: float, leaving: float) -> tuple[float, float]:
    return (
        checks.number(f"{name}.entrance_seconds", entrance, 0, MAX_EASE_SECONDS),
        checks.number(f"{name}.exit_seconds", leaving, 0, MAX_EASE_SECONDS),
    )
