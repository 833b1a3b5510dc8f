"""The stack of pages, and the way from one to the next. It knows no window, so it also runs offscreen."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import arcade

from rampfire.game.keys import Keys
from rampfire.game.pages.page import Page
from rampfire.game.pages.title import TitlePage
from rampfire.game.rules.state import Game
from rampfire.game.storage import Autosave, Save, SettingsFile, Store, Stored
from rampfire.game.ui.display import Display
from rampfire.systems.comfort import Comfort
from rampfire.systems.director import ScreenTransitions
from rampfire.systems.transitions import Pools

if TYPE_CHECKING:
    from rampfire.game.run import Run

BACKGROUND = (8, 7, 16, 255)


class App:
    def __init__(self, display: Display, folder: Path, seed: int | None = None) -> None:
        """`folder` holds the runs and the settings. `seed` is for the first new game."""
        self.display, self._seed = display, seed
        self.saves = Store(folder, "run", "a saved game", Save)
        """For reading. Each run writes through a store of its own."""
        self._folder, self._settings_file = folder, SettingsFile(folder)
        self.settings = self._settings_file.settings
        self.keys, self.comfort = Keys(self.settings.keys), Comfort()
        self.settings.apply_to(self.comfort)
        self.pools = Pools(seed or 0)
        self.transitions = ScreenTransitions(self._draw_pages, display.target, self.comfort)
        self.game: Game | None = None
        """The latest, which may be over."""
        self.has_quit = False
        self._spared: Path | None = None
        self.log: list[str] = []
        self._autosave: Autosave | None = None
        self._warned_of: set[str] = set()
        """What a try to quit could not save, if there has been one since the last turn."""
        self._pages: list[Page] = []

    @cached_property
    def run(self) -> "Run":
        """Imported and made when play begins, so that the title need not wait for the stage."""
        from rampfire.game.run import Run

        return Run(self, self._seed)

    @property
    def page(self) -> Page:
        return self._pages[-1]

    def failures(self) -> list[str]:
        """What could not be written, and why. Each stays until a write succeeds."""
        failures = [it.failure for it in (self._autosave, self._settings_file) if it and it.failure]
        return ["Quit again to leave without saving.", *failures] if failures and self._warned_of else failures

    def problems(self) -> list[str]:
        """The failures, and what is wrong with the files that were read."""
        return [*self.failures(), *self.saves.problems, *self._settings_file.problems, *self.keys.problems()]

    def update(self, delta_time: float) -> None:
        self.transitions.update(delta_time)
        for page in self._shown_pages():
            page.update(delta_time)
        if self._autosave:
            self._autosave.update(delta_time)

    def draw(self) -> None:
        self._draw_pages()
        self.transitions.draw()
        if self._autosave:
            self._autosave.poll()

    def click(self) -> None:
        # A key may have changed the page since it was last drawn.
        self.page.lay_out_afresh()
        if not (page := self.page).pen.click():
            page.on_click()

    def push(self, page: Page) -> None:
        self._pages.append(page)

    def pop(self) -> None:
        self._pages.pop()

    def play_transition(self, occasion: str) -> None:
        """Starts one of the transitions that suit the occasion, from the picture as it is now."""
        self.transitions.change(self.pools.pick(occasion))

    def show(self, make_page: Callable[[], Page], occasion: str | None = None) -> None:
        """Show one page in place of all. It is made after the snapshot, since it may take over the world."""
        if occasion and self._pages:
            self.play_transition(occasion)
        self._pages = [make_page()]

    def show_title(self) -> None:
        self.show(lambda: TitlePage(self), "story")

    def run_on_from(self, path: Path, save: Save) -> None:
        """Plays on from what a file held, in a new save. That file is from then on none of this game's runs."""
        self._spared = path
        self.run.resume_copy(save)

    def saved_runs(self) -> list[Stored[Save]]:
        """The runs that are on disk now, the last played first."""
        runs = (it for it in self.saves.read_all() if not (self._spared and _is_same(it.path, self._spared)))
        return sorted(runs, key=lambda run: -run.modified)

    def open_run(self, game: Game, log: list[str], stored: Stored[Save] | None) -> None:
        """Starts saving a game: over `stored` if no other game has that open or has changed it, or else anew."""
        self.save()
        self._close_run()
        store = Store(self._folder, "run", "a saved game", Save)
        if stored:
            store.claim(stored)
        self.game, self.log, self._autosave = game, log, Autosave(store, game, log)

    def note_turn(self) -> None:
        """Has the open run saved in the background, or deleted if it is over."""
        self._warned_of = set()
        if self._autosave:
            self._autosave.note_change()

    def save(self) -> bool:
        """Saves the open run and waits for the disk. Returns whether it is safe."""
        return not self._autosave or self._autosave.flush()

    def leave_run(self) -> None:
        if self.save():
            self._close_run()
            self.show_title()
        else:
            self.pop()

    def keep_settings(self) -> None:
        self.settings.apply_to(self.comfort)
        self._settings_file.save()

    def quit(self) -> None:
        """If anything cannot be saved, the first try only says so."""
        if self.game:
            self.run.stage.settle()
        unsaved = {name for name, save in (("run", self.save), ("settings", self._settings_file.save)) if not save()}
        self.has_quit, self._warned_of = unsaved <= self._warned_of, unsaved
        if self.has_quit:
            self._close_run()
        del self._pages[1:]

    def _close_run(self) -> None:
        if self._autosave:
            self._autosave.close()
        self._autosave, self._warned_of = None, set()

    def _shown_pages(self) -> list[Page]:
        return self._pages[max(place for place, page in enumerate(self._pages) if not page.is_overlay) :]

    def _draw_pages(self) -> None:
        (self.display.target or arcade.get_window().ctx.screen).clear(color=BACKGROUND)
        for page in self._shown_pages():
            page.draw(is_on_top=page is self.page)


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
