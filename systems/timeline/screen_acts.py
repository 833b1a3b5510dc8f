"""Cues that belong to no body."""

import math

import numpy as np

from rampfire.components import cues
from rampfire.components.color import to_unit
from rampfire.systems.timeline.act import Act

SHAKE_HZ = (13, 17)


class ShakeAct(Act[cues.Shake]):
    def pose(self, progress: float) -> None:
        waves = np.sin(math.tau * np.multiply(SHAKE_HZ, self.venue.now - self.start))
        self.venue.shake += waves * (1 - progress) ** 2 * self.venue.comfort.shake_tiles(self.cue.strength)


class ScreenFlashAct(Act[cues.ScreenFlash]):
    def begin(self) -> None:
        self.is_shown = self.is_shown and self.venue.flashes.allows(self.venue.real_seconds)

    def pose(self, progress: float) -> None:
        *rgb, alpha = to_unit(self.cue.color)
        alpha *= (1 - progress) ** 2
        self.venue.flash = np.multiply((*rgb, 1), alpha) + self.venue.flash * (1 - alpha)


class WaitAct(Act[cues.Wait]):
    blocks = True
    landing_share = 1


class MissingAct(Act[cues.Cue]):
    """It stands for a cue about no body, so that those that follow it are unseen too."""

    def prepare(self) -> float:
        self.is_shown = False
        return 0


class CallAct(Act[cues.Call]):
    def finish(self) -> None:
        self.cue.function()
