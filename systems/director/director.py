"""Screen transitions that run themselves in a window, and change its views."""

from collections.abc import Callable
from typing import Any

import arcade
from pyglet.event import EventDispatcher

from rampfire.components import RampfireError
from rampfire.systems.comfort import Comfort
from rampfire.systems.director.screen import ScreenTransitions, Side
from rampfire.systems.transitions import TransitionSource
from rampfire.systems.transitions.playback import OnDone, Playback

# The first tick after a start holds the time that the next scene took to load, which should not eat the transition.
LONGEST_FIRST_TICK_SECONDS = 1 / 30


class Director(ScreenTransitions):
    """Plays screen transitions in the current window, and changes its views.

    It hooks the window's updates and draws, so it needs no calls. It takes no input: every key goes to the game.

    Args:
        comfort: The player's comfort settings.
    """

    def __init__(self, comfort: Comfort | None = None) -> None:
        self._window = arcade.get_window()
        super().__init__(self._redraw_window, comfort=comfort)
        self._views: tuple[Playback, arcade.View | None, arcade.View] | None = None
        self._is_back = self._is_redrawing = self._is_closed = False
        self._ticked: Playback | None = None
        # Not a handler: one of those could be stopped by a view's, overwritten, or popped in place of the game's own.
        self._dispatch_onward = self._window.dispatch_event
        self._window.dispatch_event = self._dispatch

    def show_view(
        self, view: arcade.View, transition: TransitionSource = "crossfade", *, on_done: OnDone = None
    ) -> Playback:
        """Change to another view by a transition, in place of `window.show_view`.

        The new view is live at once: it updates, draws and gets every key.
        """
        if not isinstance(view, arcade.View):
            raise RampfireError(f"show_view takes an arcade.View, not {view!r}")
        playback = self.change(transition, on_done=on_done)
        if playback is self.playback:
            self._views, self._is_back = (playback, self._window.current_view, view), False
            self._window.show_view(view)
        return playback

    def close(self) -> None:
        """Finish what is playing, and let go of the window."""
        self.settle()
        self._is_closed = True
        if self._window.dispatch_event == self._dispatch:
            self._window.dispatch_event = self._dispatch_onward

    def _dispatch(self, *event: Any) -> Any:
        if event[0] == "on_update" and not self._is_closed:
            is_first, self._ticked = self._ticked is not self.playback, self.playback
            self.update(min(event[1], LONGEST_FIRST_TICK_SECONDS) if is_first else event[1])
        result = self._dispatch_onward(*event)
        if event[0] == "on_draw" and not self._is_closed:
            self.draw()
        return result

    def _start(self, source: TransitionSource, on_done: OnDone, old: Callable[[], Side], new: Side) -> Playback:
        # An `on_draw` that starts a transition does so again when we redraw it for the snapshot.
        if self._is_redrawing:
            return Playback(0)
        if self._is_closed:
            raise RampfireError("this director is closed")
        self._follow_reversal()
        return super()._start(source, on_done, old, new)

    def _advance(self, delta_time: float) -> None:
        super()._advance(delta_time)
        self._follow_reversal()

    def _follow_reversal(self) -> None:
        """Played back to its start, a change of view is undone; played again, it is done again."""
        if self._views is None:
            return
        playback, old, new = self._views
        if playback is not self.playback or self._window.current_view is not (old if self._is_back else new):
            self._views = None
        elif (is_back := playback.is_reversed and playback.is_done) != self._is_back:
            self._is_back = is_back
            if view := old if is_back else new:
                self._window.show_view(view)
            else:
                self._window.hide_view()

    def _redraw_window(self) -> None:
        self._is_redrawing = True
        try:
            self._window.switch_to()
            # Past the window's own `dispatch_event`, which may only queue it.
            EventDispatcher.dispatch_event(self._window, "on_draw")
        finally:
            self._is_redrawing = False
