"""A list of choices, on the hex wave or on a plain panel."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from rampfire.game.keys import WALKS
from rampfire.game.pages.page import Context, Page
from rampfire.game.ui.lettering import shortened, text_width
from rampfire.game.ui.pen import FADED, GOLD, INK, Box
from rampfire.systems.widgets import HexMenu

ROW_DOTS, LEAST_ROW_DOTS, FRAME_DOTS = 16, 11, 46
HEX_DOTS = 10


class Choice(NamedTuple):
    label: str
    act: Callable[[], object]
    value: str = ""
    act_backward: Callable[[], object] | None = None


class MenuPage(Page):
    is_overlay = True
    title = ""
    note = ""
    width: ClassVar[int] = 200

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
            is_lit, text_y = place == self._cursor, y + (height - 12) // 2
            if is_lit:
                pen.frame((x, y - (height < 14), width, max(height, 14)), "ui_button_lit")
                pen.picture(x - 3, text_y + 2, "ui_stud")
                pen.picture(x + width - 4, text_y + 2, "ui_stud")
            if choice.value:
                value = shortened(choice.value, width - 16 - text_width(choice.label))
                pen.text(x + 7, text_y, choice.label, INK)
                pen.text(x + width - 6, text_y, value, INK if is_lit else GOLD, "right")
            else:
                pen.text(x + width // 2, text_y, choice.label, INK, "center", outlined=not is_lit)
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
        height = self._row_dots(count)
        left, top = self._middle() - self.width // 2, self._top(count * height)
        return [(left, top + place * height, self.width, height) for place in range(count)]

    def _row_dots(self, count: int) -> int:
        return max(min((self.display.height - FRAME_DOTS) // count, ROW_DOTS), LEAST_ROW_DOTS)

    def _middle(self) -> int:
        return self.display.width // 2

    def _top(self, height: int) -> int:
        return (self.display.height - height) // 2 + 11 - 5 * bool(self.note)

    def _lay_out_frame(self, rows: list[Box]) -> None:
        (x, top, width, height), bottom = rows[0], rows[-1][1]
        bottom += height
        self.pen.veil()
        self.pen.frame((x - 11, top - 30, width + 22, bottom - top + 38 + 10 * bool(self.note)))
        self.pen.heading(x + width // 2, top - 23, self.title)
        self.pen.text(x + width // 2, bottom, self.note, FADED, "center")

    def _choose(self, place: int) -> None:
        self._cursor = place
        self.choices()[place].act()


class HexMenuPage(MenuPage):
    width = 108
    oval_dots: ClassVar[tuple[int, int]] = (150, 150)

    def __init__(self, app: Context, ramp: str, *, covers: bool) -> None:
        super().__init__(app)
        self._ramp, self._covers = ramp, covers
        self._hexes: tuple[Box, HexMenu] | None = None

    def update(self, delta_time: float) -> None:
        self._fitted_hexes()[1].update(delta_time)

    def draw(self, *, is_on_top: bool) -> None:
        self.draw_picture()
        if is_on_top:
            box, hexes = self._fitted_hexes()
            self.display.draw_widget(hexes, box)
            self.lay_out_afresh()
            self.pen.draw()

    def _lay_out_frame(self, rows: list[Box]) -> None:
        self.pen.heading(self._middle(), rows[0][1] - 26, self.title)

    def _oval_y(self) -> int:
        return self.display.height // 2

    def _fitted_hexes(self) -> tuple[Box, HexMenu]:
        """Their oval is in the middle of their box, so that reaches past the screen on the nearer sides."""
        display, x, y = self.display, self._middle(), self._oval_y()
        across, down = max(x, display.width + 1 - x), max(y, display.height + 1 - y)
        box = (x - across, y - down, 2 * across, 2 * down)
        if not self._hexes or self._hexes[0] != box:
            oval = (max(self.oval_dots[0] / box[2], 0.01), max(self.oval_dots[1] / box[3], 0.01))
            look = {"radius_px": HEX_DOTS / display.pixel_ratio, "oval": oval, "decay": 0.55, "covers": self._covers}
            hexes = HexMenu(display.coarse_rect(box), self._ramp, comfort=self.app.comfort, **look)
            hexes.pixelated = True
            hexes.open(seconds=0 if self._hexes else 1.7 if self._covers else 0.7)
            self._hexes = box, hexes
        return self._hexes
