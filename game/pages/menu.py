"""A list of choices, on the hex wave or on a plain panel."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from rampfire.game.keys import WALKS
from rampfire.game.pages.page import Context, Page
from rampfire.game.ui.pen import CHOSEN, FADED, GOLD, INK, PANEL, VEIL, Box
from rampfire.systems.widgets import HexMenu


class Choice(NamedTuple):
    label: str
    act: Callable[[], object]
    value: str = ""
    act_backward: Callable[[], object] | None = None


class MenuPage(Page):
    is_overlay = True
    title = ""
    note = ""
    row_dots: ClassVar[int] = 17
    width: ClassVar[int] = 250

    def __init__(self, app: Context) -> None:
        super().__init__(app)
        self._cursor = 0

    def choices(self) -> list[Choice]:
        raise NotImplementedError

    def lay_out(self) -> None:
        pen, choices, rows = self.pen, self.choices(), self._rows()
        self._lay_out_frame(rows)
        for place, (choice, row) in enumerate(zip(choices, rows, strict=True)):
            x, y, width, height = row
            color, text_y = GOLD if place == self._cursor else INK, y + (height - 11) // 2
            pen.box(row, (*CHOSEN, 255 * (place == self._cursor)))
            if choice.value:
                pen.text(x + 6, text_y, choice.label, color)
                pen.text(x + width - 6, text_y, choice.value, color, "right")
            else:
                pen.text(x + width // 2, text_y, choice.label, color, "center")
            pen.hotspot(row, partial(self._choose, place))

    def on_key(self, key: str) -> None:
        choices = self.choices()
        arrows = {"Up": "north", "Down": "south", "Left": "west", "Right": "east"}
        dx, dy = WALKS.get(arrows.get(key) or self.app.keys.command(key) or "", (0, 0))
        self._cursor = (self._cursor - dy) % len(choices)
        choice = choices[self._cursor]
        if key in ("Enter", "Space") or (dx > 0 and not dy and choice.act_backward):
            choice.act()
        elif dx < 0 and not dy and choice.act_backward:
            choice.act_backward()
        else:
            super().on_key(key)

    def on_pointer_moved(self) -> None:
        self._cursor = next((place for place, row in enumerate(self._rows()) if self.pen.is_over(row)), self._cursor)

    def _rows(self) -> list[Box]:
        count = len(self.choices())
        left, top = (self.display.width - self.width) // 2, self._top(count * self.row_dots)
        return [(left, top + place * self.row_dots, self.width, self.row_dots) for place in range(count)]

    def _top(self, height: int) -> int:
        return (self.display.height - height) // 2 + 6

    def _lay_out_frame(self, rows: list[Box]) -> None:
        (x, top, width, _), bottom = rows[0], rows[-1][1] + self.row_dots
        self.pen.box((0, 0, self.display.width + 1, self.display.height + 1), VEIL)
        self.pen.panel((x - 6, top - 28, width + 12, bottom - top + 34 + 13 * bool(self.note)), PANEL[:3])
        self.pen.text(x + width // 2, top - 26, self.title, GOLD, "center", 2)
        self.pen.text(x + width // 2, bottom + 4, self.note, FADED, "center")

    def _choose(self, place: int) -> None:
        self._cursor = place
        self.choices()[place].act()


class HexMenuPage(MenuPage):
    width = 116
    oval_dots: ClassVar[tuple[int, int]] = (190, 170)

    def __init__(self, app: Context, ramp: str, *, covers: bool) -> None:
        super().__init__(app)
        self._ramp, self._covers = ramp, covers
        self._hexes = self._new_hexes()
        self._hexes.open(seconds=1.7 if covers else 0.7)

    def update(self, delta_time: float) -> None:
        self._hexes.update(delta_time)

    def draw(self, *, is_on_top: bool) -> None:
        self.draw_picture()
        if is_on_top:
            if self._hexes.rect != self.display.whole:
                self._hexes = self._new_hexes()
                self._hexes.open(seconds=0)
            with self.display.widget_camera().activate():
                self._hexes.draw()
            self.lay_out_afresh()
            self.pen.draw()

    def _lay_out_frame(self, rows: list[Box]) -> None:
        self.pen.text(self.display.width // 2, rows[0][1] - 32, self.title, GOLD, "center", 2)

    def _top(self, height: int) -> int:
        return (self.display.height - height) // 2 + 14

    def _new_hexes(self) -> HexMenu:
        display, (width, height) = self.display, self.oval_dots
        radius_px, oval = 13 * display.dot_px / display.pixel_ratio, (width / display.width, height / display.height)
        look = {"radius_px": radius_px, "oval": oval, "decay": 0.7, "covers": self._covers}
        return HexMenu(display.whole, self._ramp, comfort=self.app.comfort, **look)
