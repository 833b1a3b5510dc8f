"""The player's comfort settings, and the rules that follow from them. Each look has one more: its own `calmed`."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rampfire.components import BurstStyle, checks, looks
from rampfire.components.tracking import Check, Checked
from rampfire.systems.transitions import Transition

__all__ = ["INSTANT", "Comfort"]

INSTANT = math.inf
"""The `Comfort.speed` at which cues, bursts, reveals and transitions are skipped."""
SCREEN_FILLING_LIGHT = 9
"""A sudden light counts as a flash if its radius, times the root of its intensity, is this much."""
DIMMED_LIGHT, DIMMED_OPACITY = 0.15, 0.45
"""What a flash past the limit comes down to: the intensity of its light, and the opacity of a fireball."""
# Whatever the floor, one of the two stands out from it by over 4.5 to 1.
CONTRAST_OUTLINES = (looks.Outline("black", 2, least_screen_px=2), looks.Outline("white", 1))
# In high contrast the ground's light keeps to this range, so that it never competes with a creature.
CONTRAST_GROUND_LIGHT = (0.55, 0.9)
LEAST_BODY_LIGHT = 0.8


@dataclass
class Comfort(Checked):
    """The player's comfort settings. Write to it at any time.

    Give the same one to a `Stage`, a `Director` and widgets.
    """

    speed: float = 1
    """How fast cues, bursts, reveals, transitions and widgets' moves play, from 0.1 up to `INSTANT`."""
    reduced_motion: bool = False
    """Whether to do without shakes, hops, sways, pulses and flicker."""
    shake: float = 1
    """Multiplies every shake, from 0 to 4."""
    high_contrast: bool = False
    """Whether creatures get bold outlines and their full colors, over evenly lit ground."""
    flashes_per_second: int = 3
    """How many large, bright flashes may show in full in a real second."""
    bloom: float = 1
    """Multiplies the strength of any bloom, from 0 to 1."""

    field_checks: ClassVar[Mapping[str, Check]] = {
        "speed": lambda name, speed: speed if speed == INSTANT else checks.number(name, speed, 0.1),
        "shake": lambda name, shake: checks.number(name, shake, 0, 4),
        "bloom": checks.fraction,
        "flashes_per_second": lambda name, count: checks.whole(name, count, 0, 60),
    }

    @property
    def for_looks(self) -> tuple[bool, int, bool]:
        """The settings that change what effects show."""
        return self.reduced_motion, self.flashes_per_second, self.high_contrast

    def seconds(self, seconds: float) -> float:
        """How many seconds something of this length takes at the player's speed."""
        return seconds / self.speed

    def swing(self, amount: float) -> float:
        """The size of a movement that is only for show, such as a hop: `amount`, or 0 under reduced motion."""
        return 0 if self.reduced_motion else amount

    def shake_tiles(self, strength: float) -> float:
        """How far, in tiles, a shake of this strength moves the picture."""
        return self.swing(strength * self.shake)

    def burst_style(self, style: str | BurstStyle) -> str | BurstStyle:
        """The style that a burst plays in: its own, or a fade under reduced motion."""
        return "fade" if self.reduced_motion else style

    def transition(self, transition: Transition) -> Transition:
        """The transition to play in this one's place: at the player's speed, and a crossfade under reduced motion."""
        if self.reduced_motion:
            transition = Transition("crossfade", transition.seconds, through=transition.through)
        return transition.retimed(self.seconds(transition.seconds))

    def bloom_strength(self, strength: float) -> float:
        """The strength that a bloom shows with: none in high contrast, and half for a player who wants no flashes."""
        return 0 if self.high_contrast else strength * self.bloom * (1 if self.flashes_per_second else 0.5)

    def ground_light_range(self) -> tuple[float, float]:
        """The least and the most light on the ground, where 1 leaves its colors as they are."""
        return CONTRAST_GROUND_LIGHT if self.high_contrast else (0, math.inf)

    def body_light_range(self) -> tuple[float, float]:
        """The least and the most light on a creature, which always stands out from its floor."""
        return (1, 1) if self.high_contrast else (LEAST_BODY_LIGHT, 1.05)


class FlashGuard:
    """Limits how many bright flashes show in a second. It counts real seconds, which no clock's speed can shorten."""

    def __init__(self, comfort: Comfort) -> None:
        self._comfort = comfort
        self._recent: deque[float] = deque()

    def allows(self, real_seconds: float, tiles: float = math.inf, intensity: float = 1) -> bool:
        """May a flash whose light has a radius of `tiles` show in full at this moment? If so, it is counted.

        Any number of flashes at one moment count as one, and a small, dim light does not count.
        """
        if tiles * math.sqrt(max(intensity, 1)) < SCREEN_FILLING_LIGHT or real_seconds in self._recent:
            return True
        while self._recent and real_seconds - self._recent[0] >= 1:
            self._recent.popleft()
        if is_allowed := len(self._recent) < self._comfort.flashes_per_second:
            self._recent.append(real_seconds)
        return is_allowed
