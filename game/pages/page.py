"""One screen, and what it may ask of the program that shows it."""

from typing import ClassVar, Protocol

from rampfire.game.keys import Keys
from rampfire.game.pages.run_control import RunControl
from rampfire.game.storage import Save, Settings, Stored
from rampfire.game.ui.display import Display
from rampfire.game.ui.lettering import LINE_DOTS, wrapped
from rampfire.game.ui.pen import PANEL, RED, Pen
from rampfire.systems.comfort import Comfort

MOST_PROBLEM_LINES = 6


class Context(Protocol):
    """All that a page knows of the app: what is shared, the stack of pages, and the ways out."""

    display: Display
    keys: Keys
    settings: Settings
    comfort: Comfort

    @property
    def run(self) -> RunControl: ...
    @property
    def page(self) -> "Page": ...
    def push(self, page: "Page") -> None: ...
    def pop(self) -> None: ...
    def play_transition(self, occasion: str) -> None: ...
    def show_title(self) -> None: ...

    def saved_runs(self) -> list[Stored[Save]]: ...
    def note_turn(self) -> None: ...
    def keep_settings(self) -> None: ...
    def failures(self) -> list[str]: ...
    def problems(self) -> list[str]: ...
    def leave_run(self) -> None: ...
    def quit(self) -> None: ...


class Page:
    """One screen. The topmost gets all input."""

    is_overlay: ClassVar[bool] = False
    """Does the page under it show through?"""
    problems_bottom_dots: ClassVar[int] = 6
    """The gap under the list of problems."""

    def __init__(self, app: Context) -> None:
        self.app, self.display, self.pen = app, app.display, Pen(app.display)

    def update(self, delta_time: float) -> None:
        pass

    def draw(self, *, is_on_top: bool) -> None:
        """Draw the page. Only the top one shows its interface."""
        self.draw_picture()
        if is_on_top:
            self.lay_out_afresh()
            self.pen.draw()

    def draw_picture(self) -> None:
        """What lies under its interface."""

    def lay_out(self) -> None:
        """Tell the pen what to show."""

    def lay_out_afresh(self) -> None:
        self.pen.begin()
        self.lay_out()
        self._lay_out_problems()

    def problems(self) -> list[str]:
        """What to warn of, over the rest of the page."""
        return self.app.failures()

    def on_activate(self) -> None:
        """The window has the focus again, and another game may have changed the files meanwhile."""

    def on_key(self, key: str) -> None:
        if key == "Escape":
            self.app.pop()

    def on_key_held(self, key: str) -> None:
        if key in ("Up", "Down", "Left", "Right", "Backspace"):
            self.on_key(key)

    def on_click(self) -> None:
        """Handle a click that no part of the interface took."""

    def on_right_click(self) -> None:
        self.on_key("Escape")

    def on_pointer_moved(self) -> None:
        pass

    def on_scroll(self, notches: int) -> None:
        self.on_key("Up" if notches > 0 else "Down")

    def _lay_out_problems(self) -> None:
        width = self.display.width - 24
        if lines := [line for problem in self.problems() for line in wrapped(problem, width)][:MOST_PROBLEM_LINES]:
            height = len(lines) * LINE_DOTS + 4
            top = self.display.height - self.problems_bottom_dots - height
            self.pen.box((8, top, width + 8, height), PANEL)
            for number, line in enumerate(lines):
                self.pen.text(12, top + 1 + number * LINE_DOTS, line, RED)
