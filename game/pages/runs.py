"""Choosing a saved run to continue, or giving one up."""

from functools import partial
from pathlib import Path

from rampfire.game.pages.menu import Choice, MenuPage
from rampfire.game.pages.page import Context
from rampfire.game.storage import Save, Stored

MOST_ROWS = 8


class RunsPage(MenuPage):
    """Lists several runs, a screenful at a time."""

    title = "Which run?"
    width = 280

    def __init__(self, app: Context, runs: list[Stored[Save]]) -> None:
        super().__init__(app)
        self._runs = runs

    def choices(self) -> list[Choice]:
        choices = []
        for run in self._runs[:MOST_ROWS]:
            game = run.content.game
            place = f"{game.level.floor.name}, turn {game.turns}"
            choices.append(Choice(place, partial(self._resume, run.path), f"Seed {game.seed}"))
        if older := self._runs[MOST_ROWS:]:
            choices.append(Choice("Older runs", lambda: self.app.push(RunsPage(self.app, older))))
        return [*choices, Choice("Back", self.app.pop)]

    def _resume(self, path: Path) -> None:
        """Another game may have played on, or ended the run, since the list was made."""
        if run := next((it for it in self.app.saved_runs() if it.path == path), None):
            self.app.run.resume(run)
        else:
            self._runs = [it for it in self._runs if it.path != path]


class ReplacePage(MenuPage):
    """Asks whether a new game should take the place of a saved run."""

    title = "Give up your run?"

    def __init__(self, app: Context, run: Stored[Save]) -> None:
        super().__init__(app)
        self._run, game = run, run.content.game
        self.note = f"You are in {game.level.floor.name}, on turn {game.turns}."

    def choices(self) -> list[Choice]:
        return [
            Choice("No, keep it", self.app.pop),
            Choice("Yes, start a new game", lambda: self.app.run.begin(self._run)),
            Choice("Keep it, and start another", lambda: self.app.run.begin()),
        ]
