"""How far one showing of a transition has got."""

from collections.abc import Callable

from rampfire.components import RampfireError, checks

OnDone = Callable[[], object] | None
"""A function that is called with no arguments when something is over, or `None`."""


def checked_callback(on_done: OnDone) -> OnDone:
    """Return `on_done`, or raise an error if it is neither a function nor `None`."""
    if on_done is not None and not callable(on_done):
        raise RampfireError(f"on_done must be a function or None, not {on_done!r}")
    return on_done


class Playback:
    """One showing of a transition or an animation, which can be paused, moved, reversed or skipped.

    Its `on_done` runs exactly once, in the first update after it has ended, been skipped or been interrupted.

    Args:
        seconds: How long it takes.
        on_done: The function to call when it is over.

    Attributes:
        paused: Whether it stands still.
        is_reversed: Whether it is heading back to its start.
        was_interrupted: Whether another playback took its place before it ended.
    """

    def __init__(self, seconds: float, on_done: OnDone = None) -> None:
        self.seconds = checks.not_negative("seconds", seconds)
        self.paused = self.is_reversed = self.was_interrupted = self._is_replaced = False
        self._progress = float(seconds == 0)
        self._on_done = checked_callback(on_done)

    @property
    def progress(self) -> float:
        """How far it has got, from 0 to 1, before easing."""
        # Rounded, so that 30 steps and 144 add up to the very same moment.
        return round(self._progress, 9)

    @property
    def is_done(self) -> bool:
        """Has it ended, or been replaced? A paused one has not ended, so scrubbing to an end sets nothing off."""
        return self._is_replaced or (self.progress == self._goal and not self.paused)

    def seek(self, progress: float) -> None:
        """Jump to a progress from 0 to 1. It plays on from there, unless it is paused."""
        self._progress = checks.fraction("progress", progress)

    def reverse(self) -> None:
        """Turn round where it is, even if it has ended."""
        self.is_reversed = not self.is_reversed

    def replay(self) -> None:
        """Play it again from the start, forward."""
        self._progress, self.is_reversed, self.paused = 0.0, False, False

    def skip(self) -> None:
        """Go to the end that it is heading for. Its callback comes with the next update."""
        self._progress, self.paused = self._goal, False

    def replace(self) -> None:
        """Note that another playback has taken its place, so that it never plays again."""
        self.was_interrupted |= not self.is_done
        self._is_replaced = True

    def advance(self, delta_time: float) -> None:
        """Play on by some seconds, unless it is paused."""
        checks.not_negative("delta_time", delta_time)
        if not self.paused:
            step = delta_time / self.seconds if self.seconds else 1
            self._progress = min(max(self._progress + (-step if self.is_reversed else step), 0.0), 1.0)

    def call_back(self) -> None:
        """Run `on_done`, if the playback is done and that has not run yet."""
        if self.is_done and (on_done := self._on_done):
            self._on_done = None
            on_done()

    @property
    def _goal(self) -> float:
        return float(not self.is_reversed)


class Track:
    """Runs one playback at a time. It is the base of the director and of widgets.

    A new playback interrupts the last, whose callback waits for the next update.
    """

    def __init__(self) -> None:
        self.playback: Playback | None = None
        """The latest that was started, even if it has ended."""
        self._interrupted: list[Playback] = []

    @property
    def busy(self) -> bool:
        """Is anything playing?"""
        return self.playback is not None and not self.playback.is_done

    def update(self, delta_time: float) -> None:
        """Play on by some seconds, and run the callbacks that are due.

        Those come last, so a callback may do anything. What it starts waits for the next update.
        """
        self._advance(checks.not_negative("delta_time", delta_time))
        current = self.playback
        for _ in range(len(self._interrupted)):
            if self._interrupted:
                self._interrupted.pop(0).call_back()
        if current and current is self.playback:
            current.call_back()

    def settle(self) -> None:
        """Finish what is playing now, and run its callbacks."""
        if self.playback:
            self.playback.skip()
        self.update(0)

    def _play(self, playback: Playback) -> Playback:
        if self.playback:
            self.playback.replace()
            self._interrupted.append(self.playback)
        self.playback = playback
        return playback

    def _advance(self, delta_time: float) -> None:
        """A subclass extends this with whatever else must move before the callbacks run."""
        if self.playback:
            self.playback.advance(delta_time)
