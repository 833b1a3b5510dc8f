"""Asks how many."""

from collections.abc import Callable
from functools import partial

from rampfire.game.pages.menu import Choice, MenuPage
from rampfire.game.pages.page import Context


class AmountPage(MenuPage):
    note = "Left and Right, or type a number."

    def __init__(self, app: Context, title: str, most: int, act: Callable[[int], object]) -> None:
        super().__init__(app)
        self.title, self._most, self._act = title, most, act
        self._count, self._typed = (most + 1) // 2, ""

    def choices(self) -> list[Choice]:
        more, fewer = Choice("More", partial(self._add, 1)), Choice("Fewer", partial(self._add, -1))
        return [
            Choice("OK", self._accept, f"{self._count} of {self._most}"),
            more,
            fewer,
            Choice("Cancel", self.app.pop),
        ]

    def on_key(self, key: str) -> None:
        digit = key.removeprefix("Num ")
        if key in ("Left", "Right"):
            self._add(1 if key == "Right" else -1)
        elif digit in list("0123456789"):
            self._typed = self._typed + digit if int(self._typed + digit) <= self._most else digit
            self._count = min(max(int(self._typed), 1), self._most)
        else:
            super().on_key(key)

    def _add(self, change: int) -> None:
        self._count, self._typed = min(max(self._count + change, 1), self._most), ""

    def _accept(self) -> None:
        self.app.pop()
        self._act(self._count)
