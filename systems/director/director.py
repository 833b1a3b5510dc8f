"""Screen transitions that run themselves in a window, and change its views."""

from collections.abc import Callable

import arcade
from pyglet.event import EventDispatcher

from rampfire.components import RampfireError
from rampfire.systems.director.screen import ScreenTransitions
from rampfire.systems.transitions.playback import OnDone, Playback
from rampfire.systems.transitions.transition import TransitionSource

# The first tick after a start holds the time that the next scene took to load, which should not eat the transition.
LONGEST_FIRST_TICK_SECONDS = 1 / 30


class Director(ScreenTransitions):
    """It listens for the current window's updates and frames, and for no input: every key goes to the game."""

    def __init__(self) -> None:
        self._window = arcade.get_window()
        super().__init__(self._redraw_window)
        self._views: tuple[Playback, arcade.View | None, arcade.View] | None = None
        self._is_back = self._is_redrawing = False
        self._ticked: Playback | None = None
        self._listening_over = self._window.current_view
        # Plain functions, because pyglet holds methods weakly. `on_refresh` comes after every `on_draw`.
        self._handlers: dict[str, Callable[[float], None]] = {
            "on_update": lambda delta_time: self._tick(delta_time),
            "on_refresh": lambda _delta_time: self._refresh(),
        }
        self._window.push_handlers(**self._handlers)

    def show_view(
        self, view: arcade.View, transition: TransitionSource = "crossfade", *, on_done: OnDone = None
    ) -> Playback:
        """In place of `window.show_view`. The new view is live at once: it updates, draws and gets every key."""
        if not isinstance(view, arcade.View):
            raise RampfireError(f"show_view takes an arcade.View, not {view!r}")
        playback = self.change(transition, on_done=on_done)
        self._views, self._is_back = (playback, self._window.current_view, view), False
        self._window.show_view(view)
        self._listen_first()
        return playback

    def update(self, delta_time: float) -> None:
        """The window calls it."""
        self._track.advance(delta_time)
        self._follow_reversal()
        self._track.call_back()

    def close(self) -> None:
        """Finish, and stop listening."""
        self.settle()
        self._window.remove_handlers(**self._handlers)

    def _tick(self, delta_time: float) -> None:
        is_first, self._ticked = self._ticked is not self.playback, self.playback
        self.update(min(delta_time, LONGEST_FIRST_TICK_SECONDS) if is_first else delta_time)

    def _refresh(self) -> None:
        self._listen_first()
        self.draw()

    def _listen_first(self) -> None:
        """A view's handlers go on top of ours, where one that returns True would stop our time."""
        if self._listening_over is not self._window.current_view:
            self._listening_over = self._window.current_view
            self._window.remove_handlers(**self._handlers)
            self._window.push_handlers(**self._handlers)

    def _follow_reversal(self) -> None:
        """Played back to its start, a change of view is undone; played again, it is done again."""
        if self._views is None or self._views[0] is not self.playback:
            self._views = None
            return
        playback, old, new = self._views
        if (is_back := playback.is_reversed and playback.is_done) != self._is_back:
            self._is_back = is_back
            if view := old if is_back else new:
                self._window.show_view(view)
            else:
                self._window.hide_view()

    def _redraw_window(self) -> None:
        # An `on_draw` may itself start a transition.
        if self._is_redrawing:
            return
        self._is_redrawing = True
        try:
            self._window.switch_to()
            # Past the window's own `dispatch_event`, which may only queue it.
            EventDispatcher.dispatch_event(self._window, "on_draw")
        finally:
            self._is_redrawing = False
