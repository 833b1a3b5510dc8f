"""Choosing one of the spells or boons that are on offer."""

from collections.abc import Callable
from functools import partial

from rampfire.game.keys import WALKS
from rampfire.game.pages.page import Context, Page
from rampfire.game.pages.title import PausePage
from rampfire.game.rules.actions import Action, Choose
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.spells import cooldown_of
from rampfire.game.rules.state import Game
from rampfire.game.ui.pen import FADED, GOLD, INK, Box
from rampfire.game.ui.pictures import shade_of
from rampfire.game.ui.vitals import turns

DEAF_SECONDS, DEAL_SECONDS = 0.45, 0.25
"""For a moment nothing chooses, since a key or a click may still have been meant for the level."""
CARD_WIDTH, CARD_HEIGHT, GAP = 112, 136, 5
# With what the same keys type on a French keyboard.
CARD_KEYS = {"1": 0, "2": 1, "3": 2, "&": 0, "é": 1, '"': 2}


class BoonPage(Page):
    """No card is lit at first, and a walking key only moves the light, so none is taken by accident."""

    is_overlay = True

    def __init__(self, app: Context, game: Game, act: Callable[[Action], None]) -> None:
        super().__init__(app)
        self._game, self._act, self._offer = game, act, list(game.offer)
        self._cursor: int | None = None
        self._seconds = 0.0

    def update(self, delta_time: float) -> None:
        self._seconds += delta_time

    def lay_out(self) -> None:
        pen, cards, middle = self.pen, self._cards(), self.display.width // 2
        is_spell = catalog().boons[self._offer[0]].teaches
        pen.veil()
        pen.heading(middle, cards[0][1] - 26, "Learn a spell" if is_spell else "Choose a boon")
        deal = self.app.comfort.swing(self.app.comfort.seconds(DEAL_SECONDS))
        for place, box in enumerate(cards):
            to_go = max(1 - self._seconds / (deal * (1 + place / 3)), 0) if deal else 0
            x, y, width, height = box
            self._lay_out_card(place, (x, y + round(to_go**3 * 60) - 2 * (place == self._cursor), width, height))
            pen.hotspot(box, partial(self._choose, place))
        hint = f"{', '.join('123'[: len(cards)])}, a click, or the arrows and Enter"
        pen.text(middle, cards[0][1] + CARD_HEIGHT + 4, hint, FADED, "center", outlined=True)

    def on_key(self, key: str) -> None:
        command, count = self.app.keys.command(key), len(self._offer)
        if key in ("Left", "Right") or command in WALKS:
            way = {"Left": -1, "Right": 1}.get(key) or WALKS[command or ""][0]
            start = {-1: 0, 0: count // 2, 1: count - 1}[way]
            self._cursor = start if self._cursor is None else (self._cursor + way) % count
        elif CARD_KEYS.get(key, count) < count:
            self._choose(CARD_KEYS[key])
        elif key == "Enter" and self._cursor is not None:
            self._choose(self._cursor)
        elif key == "Escape":
            self.app.push(PausePage(self.app))

    def on_key_held(self, key: str) -> None:
        pass

    def on_pointer_moved(self) -> None:
        self._cursor = next((place for place, box in enumerate(self._cards()) if self.pen.is_over(box)), self._cursor)

    def _cards(self) -> list[Box]:
        width = max(min(CARD_WIDTH, (self.display.width - 4) // 3 - GAP), 60)
        left = (self.display.width + GAP - len(self._offer) * (width + GAP)) // 2
        top = (self.display.height - CARD_HEIGHT) // 2 + 6
        return [(left + place * (width + GAP), top, width, CARD_HEIGHT) for place in range(len(self._offer))]

    def _lay_out_card(self, place: int, box: Box) -> None:
        pen, key, (x, y, width, height) = self.pen, self._offer[place], box
        boon, middle, is_lit = catalog().boons[key], x + width // 2, place == self._cursor
        pen.frame(box, "ui_window" if is_lit else "ui_card", takes_clicks=False)
        for band in range(6):
            glow = (*shade_of(boon.ramp, 6), (22 if is_lit else 11))
            pen.box((x + 6, y + 6, width - 12, 10 + 8 * band), glow)
        pen.picture(middle - 23, y + 5, "ui_halo", boon.ramp)
        pen.picture(middle - 8, y + 20, f"ui_boon_{key}", boon.ramp)
        pen.text(middle, y + 51, boon.name, shade_of(boon.ramp, 13), "center", outlined=True)
        pen.rule(x + 12, y + 65, width - 24)
        pen.paragraph(x + 6, y + 70, width - 12, boon.lore, INK, centered=True)
        if boon.teaches:
            note = f"{self.app.keys.label(key)}, every {turns(cooldown_of(self._game, boon.teaches))}"
            pen.text(middle, y + height - 22, note, FADED, "center")
        pen.frame((middle - 7, y + height - 10, 14, 14), "ui_button_lit" if is_lit else "ui_button", takes_clicks=False)
        pen.text(middle, y + height - 9, str(place + 1), INK if is_lit else GOLD, "center")

    def _choose(self, place: int) -> None:
        if self._seconds >= DEAF_SECONDS:
            self.app.pop()
            self._act(Choose(place))
