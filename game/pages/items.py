"""The pack, and moving things between it and a chest or a pile."""

from collections.abc import Callable
from functools import partial

from rampfire.game.keys import WALKS
from rampfire.game.pages.amount import AmountPage
from rampfire.game.pages.page import Context, Page
from rampfire.game.rules.actions import Action, Put, Split, Take, TakeOff, Use
from rampfire.game.rules.state import Game, Stack
from rampfire.game.ui.comparison import compare
from rampfire.game.ui.item_pane import TABS, ItemPane
from rampfire.game.ui.lettering import shortened, text_width
from rampfire.game.ui.pen import INK

WIDTH, HEIGHT, PADDING, MOST_FILTER = 340, 212, 9, 20
AROUND_PANES = 57
"""The dots above and below them: the tabs, two lines on the chosen stack, and the buttons."""
SPARE_KEYS = {"a": "*", "d": "Delete", "s": "Insert"}
Act = Callable[[Action], None]
"""Has the hero do something, and shows it."""
Verb = tuple[str, str, Callable[[], object]]
"""Its key, its label, and what it does."""


class ItemsPage(Page):
    """Two panes, under one row of tabs and one filter."""

    is_overlay = True

    def __init__(self, app: Context, game: Game, act: Act, *panes: ItemPane) -> None:
        super().__init__(app)
        self.game, self.act, self.panes = game, act, panes
        self.active = panes[0]
        self._is_typing = False

    def verbs(self) -> list[Verb]:
        """What can be done with the chosen stack. The first is also what a click on it does."""
        raise NotImplementedError

    def lay_out(self) -> None:
        pen, active = self.pen, self.active
        width, height = max(min(WIDTH, self.display.width - 2), 200), max(min(HEIGHT, self.display.height - 2), 140)
        left, top = (self.display.width - width) // 2, (self.display.height - height) // 2
        pen.veil()
        pen.frame((left, top, width, height))
        left, top, width, height = left + PADDING, top + PADDING, width - 2 * PADDING, height - 2 * PADDING
        x = left
        for tab in TABS:
            x = pen.button(x, top, tab, partial(self._set, "tab", tab), is_on=tab == active.tab)
        label = shortened(f"/ Find: {active.filter}{'_' * self._is_typing}", left + width - x - 16)
        pen.button(x + 6, top, label, self._start_typing, is_on=self._is_typing or bool(active.filter))

        half, tall = width // 2, height - AROUND_PANES - 4
        for number, pane in enumerate(self.panes):
            box = (left - 1 + number * (half + 2), top + 18, half, tall)
            pane.draw(pen, box, partial(self._click, pane), is_active=pane is active)
        if active.chosen:
            item, x, y = active.chosen[1].item, left + 1, top + tall + 19
            pen.text(x, y, shortened(item.lore, width), INK)
            for words, color in compare(self.game, item):
                pen.text(x, y + 11, words, color)
                x += text_width(words) + 5
        x = left
        for verb in [*self.verbs(), ("Esc", "Close", self.app.pop)]:
            x = pen.button(x, top + height - 15, f"{self._key_of(verb).capitalize()} {verb[1]}", verb[2])

    def on_key(self, key: str) -> None:
        command, tabs = self.app.keys.command(key), list(TABS)
        if self._is_typing and key not in ("Up", "Down", "Left", "Right", "Tab"):
            self._type(key)
        elif verb := next((it for it in self.verbs() if self._key_of(it).lower() == key.lower()), None):
            verb[2]()
        elif key == "/":
            self._start_typing()
        elif key == "Tab":
            self._set("tab", tabs[(tabs.index(self.active.tab) + 1) % len(tabs)])
        elif key in ("Up", "Down") or command in ("north", "south"):
            self.active.move(-1 if key == "Up" or (key != "Down" and command == "north") else 1)
        elif key in ("Left", "Right") or command in ("west", "east"):
            self.active = self.panes[key == "Right" or (key != "Left" and command == "east")]
        elif key == "Escape" or command == "pack":
            self.app.pop()

    def ask_amount(self, title: str, most: int, act: Callable[[int], object]) -> None:
        self.app.push(AmountPage(self.app, title, most, act))

    def _key_of(self, verb: Verb) -> str:
        """A letter that the player has given to walking moves the cursor, and the verb takes a spare key."""
        return SPARE_KEYS.get(verb[0], verb[0]) if self.app.keys.command(verb[0]) in WALKS else verb[0]

    def _type(self, key: str) -> None:
        text, self._is_typing = self.active.filter, key not in ("Enter", "Escape")
        edits = {"Backspace": text[:-1], "Escape": "", "Space": text + " "}
        self._set("filter", edits.get(key, text + key * (len(key) == 1))[:MOST_FILTER])

    def _start_typing(self) -> None:
        self._is_typing = True

    def _set(self, name: str, value: str) -> None:
        for pane in self.panes:
            setattr(pane, name, value)

    def _click(self, pane: ItemPane, was_chosen: bool) -> None:
        self.active, self._is_typing = pane, False
        if was_chosen:
            self.verbs()[0][2]()


class PackPage(ItemsPage):
    def __init__(self, app: Context, game: Game, act: Act) -> None:
        worn = ItemPane("Worn", lambda: [Stack(key) for key in game.equipped.values()])
        super().__init__(app, game, act, ItemPane("Pack", lambda: game.pack), worn)

    def verbs(self) -> list[Verb]:
        if not (chosen := self.active.chosen):
            return []
        (index, stack), act = chosen, self.act
        if self.active is self.panes[1]:
            return [("Enter", "Take off", partial(self._spend_turn, TakeOff(list(self.game.equipped)[index])))]
        verbs: list[Verb] = [("Enter", stack.item.verb.capitalize(), partial(self._spend_turn, Use(index)))]
        verbs.append(("d", "Drop", partial(act, Put(index, stack.count))))
        split = partial(self.ask_amount, "Split off how many?", stack.count - 1, lambda count: act(Split(index, count)))
        return [*verbs, ("s", "Split", split)] if stack.count > 1 else verbs

    def _spend_turn(self, action: Use | TakeOff) -> None:
        """The pack closes, since foes move."""
        self.app.pop()
        self.act(action)


class TransferPage(ItemsPage):
    """Moves things between the pack and the chest or the pile that the hero stands on."""

    def __init__(self, app: Context, game: Game, act: Act, title: str) -> None:
        here = ItemPane(title, lambda: it.stacks if (it := game.level.container_at(game.hero.spot)) else [])
        super().__init__(app, game, act, here, ItemPane("Pack", lambda: game.pack))

    def verbs(self) -> list[Verb]:
        everything: list[Verb] = [("a", "Take all", self._take_all)] if self.panes[0].rows() else []
        if not (chosen := self.active.chosen):
            return everything
        (index, stack), (kind, verb) = chosen, (Take, "Take") if self.active is self.panes[0] else (Put, "Put")

        def move(count: int) -> None:
            self.act(kind(index, count))

        some: Verb = ("s", f"{verb} some", partial(self.ask_amount, f"{verb} how many?", stack.count, move))
        return [
            ("Enter", verb, partial(move, stack.count)),
            *[some] * (stack.count > 1),
            *everything,
        ]

    def _take_all(self) -> None:
        while rows := self.panes[0].rows():
            self.act(Take(rows[0][0], rows[0][1].count))
        if not self.panes[0].stacks():
            self.app.pop()
