"""The player's comfort settings. Every rule that follows from them is in this file."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from rampfire.components import checks, looks
from rampfire.components.tracking import Check, Tracked
from rampfire.systems.transitions import Transition

INSTANT = math.inf
SCREEN_FILLING_SIZE = 6
"""A pass this many bodies across may fill a screen, and so counts as a flash."""
SCREEN_FILLING_LIGHT = 9
"""So does a sudden light whose radius, times the root of its intensity, is this much."""
CONTRAST_OUTLINE = looks.Outline("white", 1)
# In high contrast the ground's light keeps to this range, so that it never competes with a creature.
CONTRAST_GROUND_LIGHT = (0.55, 0.9)
LEAST_BODY_LIGHT = 0.8


@dataclass
class Comfort(Tracked):
    """Write to it at any time. Give the same one to a `Stage`, a `Director` and widgets."""

    speed: float = 1
    """Of cues, bursts, reveals and transitions. At `INSTANT` they take no time."""
    reduced_motion: bool = False
    shake: float = 1
    high_contrast: bool = False
    flashes_per_second: int = 3

    field_checks: ClassVar[Mapping[str, Check]] = {
        "speed": lambda name, speed: speed if speed == INSTANT else checks.number(name, speed, 0.1),
        "shake": lambda name, shake: checks.number(name, shake, 0, 4),
        "flashes_per_second": lambda name, count: checks.whole(name, count, 0, 60),
    }

    @property
    def for_looks(self) -> object:
        """Equal for as long as what effects show would be."""
        return self.reduced_motion, self.high_contrast, self.flashes_per_second

    def seconds(self, seconds: float) -> float:
        return seconds / self.speed

    def swing(self, amount: float) -> float:
        """What is left of a movement that is only there for show, such as a hop."""
        return 0 if self.reduced_motion else amount

    def shake_tiles(self, strength: float) -> float:
        return self.swing(strength * self.shake)

    def burst_style(self, style: str) -> str:
        return "fade" if self.reduced_motion else style

    def transition(self, transition: Transition) -> Transition:
        if self.reduced_motion:
            transition = Transition("crossfade", transition.seconds, through=transition.through)
        return transition.retimed(self.seconds(transition.seconds))

    def look(self, look: looks.Look) -> looks.Look:
        if self.reduced_motion:
            match look:
                case looks.Motion():
                    return replace(look, swing=(0, 0), rock=0, throb=0)
                case looks.Afterimage():
                    return replace(look, hz=0)
                case looks.Light():
                    return replace(look, flicker=0)
                case looks.Overlay() | looks.Outline() | looks.Glow():
                    look = replace(look, pulse=0)
        if isinstance(look, looks.Overlay) and max(look.size) >= SCREEN_FILLING_SIZE:
            # A flash is two changes of frame.
            most_fps = min(look.most_fps, 2 * self.flashes_per_second)
            return replace(look, pulse_hz=min(look.pulse_hz, self.flashes_per_second), most_fps=most_fps)
        return look

    def ground_light_range(self) -> tuple[float, float]:
        return CONTRAST_GROUND_LIGHT if self.high_contrast else (0, math.inf)

    def body_light_range(self) -> tuple[float, float]:
        """A creature always stands out from its floor."""
        return (1, 1) if self.high_contrast else (LEAST_BODY_LIGHT, 1.05)


class FlashGuard:
    """Counts in the player's own seconds, which no clock's speed can shorten."""

    def __init__(self, comfort: Comfort) -> None:
        self._comfort = comfort
        self._recent: deque[float] = deque()

    def allows(self, real_seconds: float, tiles: float = math.inf, intensity: float = 1) -> bool:
        """A light that is too small and dim to fill a screen is always allowed."""
        if tiles * math.sqrt(max(intensity, 1)) < SCREEN_FILLING_LIGHT:
            return True
        while self._recent and real_seconds - self._recent[0] >= 1:
            self._recent.popleft()
        if is_allowed := len(self._recent) < self._comfort.flashes_per_second:
            self._recent.append(real_seconds)
        return is_allowed
