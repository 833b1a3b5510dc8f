"""The stack of pages, and the way from one to the next. It knows no window, so it also runs offscreen."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from rampfire.components import RampfireError
from rampfire.game.keys import Keys
from rampfire.game.pages.page import Page
from rampfire.game.pages.title import TitlePage
from rampfire.game.rules.state import Game
from rampfire.game.storage import Save, Settings, Store
from rampfire.game.ui.display import Display
from rampfire.systems.comfort import Comfort
from rampfire.systems.director import ScreenTransitions
from rampfire.systems.transitions import Pools

if TYPE_CHECKING:
    from rampfire.game.run import Run

BACKGROUND = (8, 7, 16, 255)


class App:
    def __init__(self, display: Display, folder: Path, seed: int | None = None) -> None:
        """`folder` holds the run and the settings. `seed` is for the first new game."""
        self.display, self._seed = display, seed
        self.saves = Store(folder, "run", "a saved game", Save)
        self._settings_store = Store(folder, "settings", "a settings file", Settings)
        self.settings = self._settings_store.load() or Settings()
        self.keys, self.comfort = Keys(self.settings.keys), Comfort()
        self.settings.apply_to(self.comfort)
        self.pools = Pools(seed or 0)
        self.transitions = ScreenTransitions(self._draw_pages, display.target, self.comfort)
        self.game: Game | None = None
        """The latest, which may be over."""
        self.has_quit = False
        self.log: list[str] = []
        self._failure = ""
        self._pages: list[Page] = []

    @cached_property
    def run(self) -> "Run":
        """Imported and made when play begins, so that the title need not wait for the stage."""
        from rampfire.game.run import Run

        return Run(self, self._seed)

    @property
    def page(self) -> Page:
        return self._pages[-1]

    def problems(self) -> list[str]:
        of_settings = [*self._settings_store.problems, *self.keys.problems()]
        return [*self.saves.problems, *of_settings, *filter(None, [self._failure])]

    def update(self, delta_time: float) -> None:
        self.transitions.update(delta_time)
        for page in self._shown_pages():
            page.update(delta_time)

    def draw(self) -> None:
        self._draw_pages()
        self.transitions.draw()

    def click(self) -> None:
        # A key may have changed the page since it was last drawn.
        self.page.lay_out_afresh()
        if not (page := self.page).pen.click():
            page.on_click()

    def push(self, page: Page) -> None:
        self._pages.append(page)

    def pop(self) -> None:
        self._pages.pop()

    def show(self, make_page: Callable[[], Page], occasion: str | None = None) -> None:
        """In place of all the pages. The new one is made after the snapshot, since it may take over the world."""
        if occasion and self._pages:
            self.transitions.change(self.pools.pick(occasion))
        self._pages = [make_page()]

    def show_title(self) -> None:
        self.show(lambda: TitlePage(self), "story")

    def leave_run(self) -> None:
        if self.save():
            self.show_title()
        else:
            self.pop()

    def save(self) -> bool:
        """Returns whether all is safe."""
        game = self.game
        if game is None or game.outcome != "playing":
            return True
        return self._storing(lambda: self.saves.save(Save.of(game, self.log)))

    def forget_run(self) -> None:
        if self.game and self.game.outcome != "playing":
            self._storing(self.saves.delete)

    def keep_settings(self) -> None:
        self.settings.apply_to(self.comfort)
        self._storing(lambda: self._settings_store.save(self.settings))

    def quit(self) -> None:
        """If the run cannot be saved, the first try only says so."""
        was_warned = bool(self._failure)
        if self.game:
            self.run.stage.settle()
        self.has_quit = self.save() or was_warned
        del self._pages[1:]

    def _storing(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except RampfireError as error:
            self._failure = f"Not saved! {error}"
            self.log[:] = [*self.log[1:], self._failure]
            return False
        self._failure = ""
        return True

    def _shown_pages(self) -> list[Page]:
        return self._pages[max(place for place, page in enumerate(self._pages) if not page.is_overlay) :]

    def _draw_pages(self) -> None:
        (self.display.target or arcade.get_window().ctx.screen).clear(color=BACKGROUND)
        for page in self._shown_pages():
            page.draw(is_on_top=page is self.page)
