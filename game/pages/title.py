"""The title, the pause menu, and the end of a run."""

from rampfire.game.pages.help import HelpPage
from rampfire.game.pages.menu import Choice, HexMenuPage
from rampfire.game.pages.options import OptionsPage
from rampfire.game.pages.page import Context
from rampfire.game.pages.runs import ReplacePage, RunsPage
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.state import FRAGMENTS, Game
from rampfire.game.storage import Save, Stored
from rampfire.game.ui.backdrop import Hour, backdrop
from rampfire.game.ui.lettering import LINE_DOTS, wrapped
from rampfire.game.ui.pen import FADED, INK, Box
from rampfire.systems.widgets import ImageWidget

LOGO_WIDTH, LOGO_HEIGHT, EMBLEM_DOTS = 226, 66, 132


class PicturedPage(HexMenuPage):
    """A menu over the land."""

    is_overlay = False

    def __init__(self, app: Context, ramp: str, hour: Hour, *, covers: bool) -> None:
        super().__init__(app, ramp, covers=covers)
        self._hour: Hour = hour
        self._picture, self._size = ImageWidget(self.display.whole, fit="stretch", pixelated=True), (0, 0)

    def draw_picture(self) -> None:
        # One more than fits, for a window that is not a whole number of dots.
        if self._size != (size := (self.display.width + 1, self.display.height + 1)):
            self._size = size
            self._picture.show(backdrop(*size, self._hour))
        self.display.draw_widget(self._picture, (0, 0, *size))


class TitlePage(PicturedPage):
    width = 84
    oval_dots = (124, 92)

    def __init__(self, app: Context) -> None:
        super().__init__(app, "ember", "night", covers=True)
        self._has_runs = bool(app.saved_runs())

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

    def _oval_y(self) -> int:
        return self.display.height // 2 + 38

    def _top(self, height: int) -> int:
        return self._oval_y() - height // 2

    def _lay_out_frame(self, rows: list[Box]) -> None:
        y = max((self._oval_y() - 58 - LOGO_HEIGHT) // 2, 2)
        for part in ("logo_sun", "logo_wolf", "logo_words"):
            self.pen.picture(self._middle() - LOGO_WIDTH // 2, y, part)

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
        runs = self.app.saved_runs()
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
    """The sun or the wolf has the left of the screen to itself."""

    width = 84
    oval_dots = (170, 170)

    def __init__(self, app: Context, game: Game) -> None:
        self._has_won = has_won = game.outcome == "won"
        super().__init__(app, "ember" if has_won else "midnight", "dawn" if has_won else "dusk", covers=False)
        self._boons = game.boons
        self.title = "The sun is back" if has_won else "The dark wins"
        fate = "The wolf is dead." if has_won else f"Slain by {game.killer} in {game.level.floor.name}."
        self._fate = wrapped(fate, 140)
        self._score = [
            f"{game.fragments} of {FRAGMENTS} fragments, {game.kills} foe{'s' * (game.kills != 1)}",
            f"Turn {game.turns}, seed {game.seed}",
        ]

    def choices(self) -> list[Choice]:
        return [Choice("New game", self.app.run.begin), Choice("Title", self.app.show_title)]

    def on_key(self, key: str) -> None:
        # Space is also Wait, which a dying player may still be tapping.
        if key != "Space":
            self.app.show_title() if key == "Escape" else super().on_key(key)

    def emblem_box(self) -> Box:
        x = (self._middle() - self.oval_dots[0] // 2 - EMBLEM_DOTS) // 2
        return x, (self.display.height - EMBLEM_DOTS) // 3, EMBLEM_DOTS, EMBLEM_DOTS

    def _middle(self) -> int:
        return self.display.width * 3 // 4 - 6

    def _top(self, height: int) -> int:
        return self.display.height // 2 + 36

    def _lay_out_frame(self, rows: list[Box]) -> None:
        pen, middle, y = self.pen, self._middle(), rows[0][1] - 100
        for part in ("logo_great_sun", "logo_great_wolf")[: 2 - self._has_won]:
            pen.picture(*self.emblem_box()[:2], part)
        pen.heading(middle, y, self.title)
        lines = [*((it, INK) for it in self._fate), *((it, FADED) for it in self._score)]
        for number, (line, color) in enumerate(lines):
            pen.text(middle, y + 48 + (2 * number - len(lines)) * LINE_DOTS // 2, line, color, "center", outlined=True)
        step = min(17, 140 // max(len(self._boons), 1))
        for number, key in enumerate(self._boons):
            x = middle + (2 * number - len(self._boons)) * step // 2
            pen.picture(x, y + 78, f"ui_boon_{key}", catalog().boons[key].ramp)


def _common_choices(app: Context) -> list[Choice]:
    return [Choice("Options", lambda: app.push(OptionsPage(app))), Choice("Help", lambda: app.push(HelpPage(app)))]
