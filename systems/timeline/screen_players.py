"""Cues that belong to no body."""

import math
from dataclasses import dataclass
from typing import Any

from rampfire.components import cues
from rampfire.components.color import to_unit
from rampfire.systems.timeline.player import CuePlayer

SHAKE_HZ = (13, 17)


class ScreenPlayer(CuePlayer[Any]):
    """Plays a cue that has `seconds`, and may have a place."""

    def read_cue(self, cue: cues.Shake | cues.ScreenFlash | cues.Wait) -> None:
        """If the cue has a place, it plays only while that is in sight."""
        self.subject = cue.at

    def prepare(self) -> float:
        """It takes its cue's seconds."""
        return float(self.cue.seconds)


class ShakePlayer(ScreenPlayer, plays=cues.Shake):
    """Shakes the whole picture."""

    def pose(self, progress: float) -> None:
        """Add its swing to the picture's, dying down."""
        context, (x, y) = self.context, (math.sin(math.tau * hz * progress * self.seconds) for hz in SHAKE_HZ)
        tiles = (1 - progress) ** 2 * context.comfort.shake_tiles(self.cue.strength)
        context.shake = context.shake[0] + x * tiles, context.shake[1] + y * tiles


class ScreenFlashPlayer(ScreenPlayer, plays=cues.ScreenFlash):
    """Flashes the whole picture. It tells the player nothing, so past the limit on flashes it is left out."""

    def begin(self) -> None:
        """Ask the limit on flashes whether it may show."""
        self.is_shown = self.is_shown and self.context.flashes.allows(self.context.real_seconds)

    def pose(self, progress: float) -> None:
        """Lay its color over any other flash, fading."""
        *rgb, alpha = to_unit(self.cue.color)
        alpha *= (1 - progress) ** 2
        parts = zip((*rgb, 1), self.context.flash, strict=True)
        red, green, blue, alpha = (own * alpha + under * (1 - alpha) for own, under in parts)
        self.context.flash = red, green, blue, alpha


class WaitPlayer(ScreenPlayer, plays=cues.Wait):
    """Holds every later cue back until the earlier ones are over."""

    blocks = True
    landing_share = 1

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """When every earlier cue is over."""
        return max([super().earliest_start(previous), *self.awaited_ends()])

    def awaited_ends(self) -> list[int]:
        """When the earlier cues are over. What waits for this waits for those too, so none is looked at twice."""
        earlier, self.context.since_wait = self.context.since_wait, {}
        return [it.end if it.is_awaited else it.landing for it in earlier]

    def on_scheduled(self) -> None:
        """Make every later cue wait for it."""
        super().on_scheduled()
        self.context.barrier = self


@dataclass(frozen=True)
class Done(cues.Wait):
    """The end of a turn, for its `on_done`."""


class DonePlayer(WaitPlayer, plays=Done):
    """Waits for as long as the stage would be busy, and so not for a fireball or a shake to die down."""

    def awaited_ends(self) -> list[int]:
        """When the cues since the last `on_done` stop keeping the stage busy."""
        earlier, self.context.since_done = self.context.since_done, {}
        return [it.end if it.blocks or it.is_burst else it.landing for it in earlier]


class CallPlayer(CuePlayer[cues.Call], plays=cues.Call):
    """Calls the host's function, after any earlier call."""

    def read_cue(self, cue: cues.Call) -> None:
        """If the cue has a place, it waits for what is on its way there."""
        self.subject = cue.at

    def without_bodies(self) -> CuePlayer[Any]:
        """A call is made even if its entity has no body."""
        self.subject = None
        return self

    def earliest_start(self, previous: CuePlayer[Any] | None) -> int:
        """After any earlier call."""
        return max(super().earliest_start(previous), self.context.last_call.end if self.context.last_call else 0)

    def on_scheduled(self) -> None:
        """Make the next call wait for it."""
        super().on_scheduled()
        if not (self.context.last_call and self.context.last_call.end > self.end):
            self.context.last_call = self

    def finish(self) -> None:
        """Call the function."""
        self.cue.function()
