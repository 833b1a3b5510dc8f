"""One screen. The topmost gets all input."""

from typing import TYPE_CHECKING, ClassVar

from rampfire.game.ui.pen import Pen

if TYPE_CHECKING:
    from rampfire.game.app import App


class Page:
    is_overlay: ClassVar[bool] = False
    """Does the page under it show through?"""

    def __init__(self, app: "App") -> None:
        self.app, self.display, self.pen = app, app.display, Pen(app.display)

    def update(self, delta_time: float) -> None:
        pass

    def draw(self, *, is_on_top: bool) -> None:
        """Only the top page shows its interface."""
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

    def on_key(self, key: str) -> None:
        if key == "Escape":
            self.app.pop()

    def on_key_held(self, key: str) -> None:
        if key in ("Up", "Down", "Left", "Right", "Backspace"):
            self.on_key(key)

    def on_click(self) -> None:
        """One that no part of the interface took."""

    def on_right_click(self) -> None:
        self.on_key("Escape")

    def on_pointer_moved(self) -> None:
        pass

    def on_scroll(self, notches: int) -> None:
        self.on_key("Up" if notches > 0 else "Down")
