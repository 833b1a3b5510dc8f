"""The time that pictures are computed from."""

from rampfire.components import checks


class Clock:
    """The time that pictures are computed from, as `stage.clock`. It can pause, change speed and seek.

    Attributes:
        paused: Whether time stands still.
    """

    def __init__(self) -> None:
        self.paused = False
        self._speed = 1.0
        self._elapsed = self._now = 0.0

    @property
    def now(self) -> float:
        """The time in seconds, rounded to a microsecond."""
        return self._now

    @property
    def speed(self) -> float:
        """How many of its seconds pass in a real one."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checks.not_negative("the clock's speed", speed)

    def after(self, delta_time: float) -> float:
        """The time to `seek` for `delta_time` real seconds to have passed, at its speed."""
        return self._elapsed + checks.not_negative("delta_time", delta_time) * self._speed * (not self.paused)

    def seek(self, seconds: float) -> None:
        """Jump to a moment. Going back does not bring back a burst or a removed effect that has finished."""
        self._elapsed = checks.not_negative("the time to seek", seconds)
        # Whole microseconds, so that 30 steps and 144 add up to the very same moment.
        self._now = round(self._elapsed, 6)
