"""A header and a list of stacks. It serves the pack, what is worn, chests and piles alike."""

from collections.abc import Callable, Mapping
from functools import partial

from rampfire.game.rules.state import Stack
from rampfire.game.ui.pen import EDGE, FADED, GOLD, INK, Box, Pen

TABS: Mapping[str, tuple[str, ...]] = {
    "All": ("potion", "scroll", "rune", "weapon", "armor", "charm"),
    "Potions": ("potion",),
    "Scrolls": ("scroll", "rune"),
    "Gear": ("weapon", "armor", "charm"),
}
HEADER_DOTS, ROW_DOTS = 16, 17


class ItemPane:
    """`tab` and `filter` are set from outside. It reads its stacks anew each time, so it can never be out of date."""

    def __init__(self, title: str, stacks: Callable[[], list[Stack]]) -> None:
        self.title, self.stacks = title, stacks
        self.tab, self.filter = "All", ""
        self._cursor = self._first = 0

    def rows(self) -> list[tuple[int, Stack]]:
        """The stacks that pass the tab and the filter, each with its place among them all."""
        words = self.filter.casefold().strip()
        stacks = enumerate(self.stacks())
        return [
            (index, it) for index, it in stacks if it.item.kind in TABS[self.tab] and words in it.item.name.casefold()
        ]

    @property
    def chosen(self) -> tuple[int, Stack] | None:
        rows = self.rows()
        return rows[self._place()] if rows else None

    def move(self, rows: int) -> None:
        self._cursor = (self._place() + rows) % max(len(self.rows()), 1)

    def draw(self, pen: Pen, box: Box, on_click: Callable[[bool], object], *, is_active: bool) -> None:
        """`on_click` hears whether the row was the chosen one already."""
        (x, y, width, height), rows, cursor = box, self.rows(), self._place()
        room = max((height - HEADER_DOTS - 3) // ROW_DOTS, 1)
        self._first = max(min(self._first, cursor, len(rows) - room), cursor - room + 1, 0)
        pen.frame(box, "ui_slot" if is_active else "ui_slot_dim")
        pen.text(x + 5, y + 2, self.title, GOLD if is_active else FADED)
        shown = f"{self._first + 1}-{self._first + room} of " * (len(rows) > room)
        pen.text(x + width - 4, y + 2, f"{shown}{len(rows)} stack{'s' * (len(rows) != 1)}", FADED, "right")
        pen.box((x + 3, y + HEADER_DOTS - 2, width - 6, 1), EDGE)
        if not rows:
            pen.text(
                x + width // 2, y + HEADER_DOTS + 6, "Nothing matches" if self.stacks() else "Empty", FADED, "center"
            )
        for place, (_, stack) in list(enumerate(rows))[self._first : self._first + room]:
            row = (x + 3, y + HEADER_DOTS + (place - self._first) * ROW_DOTS, width - 6, ROW_DOTS)
            is_chosen = is_active and place == cursor
            if is_chosen or pen.is_over(row):
                pen.frame(row, "ui_button_lit" if is_chosen else "ui_button")
            pen.icon(x + 5, row[1], stack.item.sprite, stack.item.ramp)
            pen.text(x + 24, row[1] + 2, stack.item.name, INK)
            if stack.count > 1:
                pen.text(x + width - 6, row[1] + 2, f"x{stack.count}", GOLD, "right")
            pen.hotspot(row, partial(self._click, place, partial(on_click, is_chosen)))

    def _place(self) -> int:
        return max(min(self._cursor, len(self.rows()) - 1), 0)

    def _click(self, place: int, then: Callable[[], object]) -> None:
        self._cursor = place
        then()
