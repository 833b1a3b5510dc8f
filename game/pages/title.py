"""The title, the pause menu, and the end of a run."""

from rampfire.game.pages.help import HelpPage
from rampfire.game.pages.menu import Choice, HexMenuPage
from rampfire.game.pages.options import OptionsPage
from rampfire.game.pages.page import Context
from rampfire.game.pages.runs import ReplacePage, RunsPage, saved_runs
from rampfire.game.rules.state import FRAGMENTS, Game
from rampfire.game.storage import Save, Stored
from rampfire.game.ui.pen import INK, Box
from rampfire.systems.widgets import ImageWidget


class PicturedPage(HexMenuPage):
    """A menu over a picture that fills the screen."""

    is_overlay = False

    def __init__(self, app: Context, ramp: str, image: str, *, covers: bool) -> None:
        super().__init__(app, ramp, covers=covers)
        self._picture = ImageWidget(self.display.whole, image, fit="cover", pixelated=True)

    def draw_picture(self) -> None:
        self._picture.rect = self.display.whole
        with self.display.widget_camera().activate():
            self._picture.draw()


class TitlePage(PicturedPage):
    title = "The Sun Wolf"

    def __init__(self, app: Context) -> None:
        super().__init__(app, "ember", "story_night", covers=True)
        self._has_runs = bool(saved_runs(app))

    def choices(self) -> list[Choice]:
        going_on = [Choice("Continue", self._continue)] if self._has_runs else []
        return [*going_on, Choice("New game", self._begin), *_common_choices(self.app), Choice("Quit", self.app.quit)]

    def problems(self) -> list[str]:
        return self.app.problems()

    def on_activate(self) -> None:
        self._read_runs()

    def on_key(self, key: str) -> None:
        if key != "Escape":
            super().on_key(key)

    def _continue(self) -> None:
        if len(runs := self._read_runs()) > 1:
            self.app.push(RunsPage(self.app, runs))
        elif runs:
            self.app.run.resume(runs[0])

    def _begin(self) -> None:
        if run := next((it for it in self._read_runs() if not it.is_in_use()), None):
            self.app.push(ReplacePage(self.app, run))
        else:
            self.app.run.begin()

    def _read_runs(self) -> list[Stored[Save]]:
        """Reads them afresh, since another game may have changed them. The cursor stays on its choice."""
        runs = saved_runs(self.app)
        self._cursor = max(self._cursor + bool(runs) - self._has_runs, 0)
        self._has_runs = bool(runs)
        return runs


class PausePage(HexMenuPage):
    title = "Paused"

    def __init__(self, app: Context) -> None:
        super().__init__(app, "midnight", covers=False)

    def choices(self) -> list[Choice]:
        app = self.app
        leaving = [Choice("Save and go to title", app.leave_run), Choice("Save and quit", app.quit)]
        return [Choice("Resume", app.pop), *_common_choices(app), *leaving]


class EndingPage(PicturedPage):
    oval_dots = (250, 170)

    def __init__(self, app: Context, game: Game) -> None:
        has_won = game.outcome == "won"
        super().__init__(
            app, "ember" if has_won else "midnight", "story_day" if has_won else "story_wolf", covers=False
        )
        self.title = "The sun is back" if has_won else "The dark keeps you"
        fate = "The wolf is dead." if has_won else f"Slain by {game.killer} in {game.level.floor.name}."
        self._lines = [
            fate,
            f"{game.fragments} of {FRAGMENTS} fragments",
            f"{game.kills} foe{'s' * (game.kills != 1)} in {game.turns} turns",
            f"Seed {game.seed}",
        ]

    def choices(self) -> list[Choice]:
        return [Choice("New game", self.app.run.begin), Choice("Title", self.app.show_title)]

    def on_key(self, key: str) -> None:
        # Space is also Wait, which a dying player may still be tapping.
        if key != "Space":
            self.app.show_title() if key == "Escape" else super().on_key(key)

    def _top(self, height: int) -> int:
        return self.display.height // 2 + 26

    def _lay_out_frame(self, rows: list[Box]) -> None:
        x, y, width, height = rows[0]
        super()._lay_out_frame([(x, y - 54, width, height)])
        for number, line in enumerate(self._lines):
            self.pen.text(self.display.width // 2, y - 56 + number * 12, line, INK, "center")


def _common_choices(app: Context) -> list[Choice]:
    return [Choice("Options", lambda: app.push(OptionsPage(app))), Choice("Help", lambda: app.push(HelpPage(app)))]
