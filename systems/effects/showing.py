"""One effect on one entity, from its entrance to the end of its exit."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rampfire.components import Effect, checks
from rampfire.components.looks import Emitter, Look

Described = tuple[Effect, tuple[Look, ...]]

MAX_EASE_SECONDS = 0.3
# Shorter than the clock can tell, yet safe to divide by.
_EPSILON_SECONDS = 1e-9


class Envelope(NamedTuple):
    """Only the times of changes, so that any moment can be computed without stepping through the others."""

    start: float
    start_level: float
    end: float
    entrance_seconds: float
    exit_seconds: float


def level_at(now: float, start: Any, start_level: Any, end: Any, entrance_seconds: Any, exit_seconds: Any) -> Any:
    """From 0 to 1: it rises after `start` and falls after `end`. Takes an `Envelope`'s numbers, or arrays of them."""
    risen = np.clip(start_level + (np.minimum(now, end) - start) / (entrance_seconds + _EPSILON_SECONDS), 0, 1)
    return np.maximum(risen - np.maximum(now - end, 0) / (exit_seconds + _EPSILON_SECONDS), 0)


def weight_at(now: float, envelopes: NDArray[np.float64]) -> Any:
    level = level_at(now, *envelopes.T)
    return level * level * (3 - 2 * level)


class Showing:
    __slots__ = ("effect", "envelope", "first_shown", "looks", "name", "precedence")

    def __init__(self, kind: type[Effect], now: float) -> None:
        self.name = name = kind.__name__
        self.precedence = (kind.priority, name, kind.__module__, kind.__qualname__)
        self.effect: Effect | None = None
        """`None` once it has been removed."""
        self.first_shown = now
        self.looks: tuple[Look, ...] = ()
        entrance = checks.number(f"{name}.entrance_seconds", kind.entrance_seconds, 0, MAX_EASE_SECONDS)
        leaving = checks.number(f"{name}.exit_seconds", kind.exit_seconds, 0, MAX_EASE_SECONDS)
        self.envelope = Envelope(now, float(entrance == 0), now, entrance, leaving)

    def enter(self, effect: Effect, now: float) -> None:
        """Rise from wherever it is, so that an effect put back in mid-exit does not blink."""
        envelope = self.envelope
        if self.is_over(now):
            self.first_shown = now
        if now > envelope.end:
            level = float(level_at(now, *envelope)) if envelope.entrance_seconds else 1.0
            envelope = envelope._replace(start=now, start_level=level)
        self.effect = effect
        self.envelope = envelope._replace(end=math.inf if effect.seconds is None else round(now + effect.seconds, 6))

    def leave(self, now: float) -> None:
        self.effect = None
        self.envelope = self.envelope._replace(end=min(self.envelope.end, now))

    def settle(self, now: float) -> None:
        if now < self.envelope.end:
            self.envelope = self.envelope._replace(start=now - self.envelope.entrance_seconds, start_level=1.0)
        else:
            self.envelope = self.envelope._replace(end=-math.inf)

    def is_over(self, now: float) -> bool:
        return now >= self._gone_at

    def easing_until(self, now: float) -> float:
        return self._gone_at if now >= self.envelope.end else self.envelope.start + self.envelope.entrance_seconds

    def next_event(self, now: float) -> float:
        """When its exit will begin or be over, or particles that live only once will have died."""
        deaths = [self.first_shown + it.life_seconds for it in self.looks if isinstance(it, Emitter) and it.once]
        return min((time for time in (self.envelope.end, self._gone_at, *deaths) if time > now), default=math.inf)

    @property
    def _gone_at(self) -> float:
        return round(self.envelope.end + self.envelope.exit_seconds, 6)
