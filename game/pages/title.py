"""The title, the pause menu, and the end of a run."""

from typing import TYPE_CHECKING

from rampfire.game.pages.help import HelpPage
from rampfire.game.pages.menu import Choice, HexMenuPage, MenuPage
from rampfire.game.pages.options import OptionsPage
from rampfire.game.rules.state import FRAGMENTS, Game
from rampfire.game.ui.lettering import LINE_DOTS, wrapped
from rampfire.game.ui.pen import INK, RED, Box
from rampfire.systems.widgets import ImageWidget

if TYPE_CHECKING:
    from rampfire.game.app import App


class PicturedPage(HexMenuPage):
    """A menu over a picture that fills the screen."""

    is_overlay = False

    def __init__(self, app: "App", ramp: str, image: str, *, covers: bool) -> None:
        super().__init__(app, ramp, covers=covers)
        self._picture = ImageWidget(self.display.whole, image, fit="cover", pixelated=True)

    def draw_picture(self) -> None:
        self._picture.rect = self.display.whole
        with self.display.widget_camera().activate():
            self._picture.draw()


class TitlePage(PicturedPage):
    title = "The Sun Wolf"

    def __init__(self, app: "App") -> None:
        super().__init__(app, "ember", "story_night", covers=True)
        self._save = app.saves.load()

    def choices(self) -> list[Choice]:
        app, save = self.app, self._save
        going_on = [Choice("Continue", lambda: app.run.resume(save))] if save else []
        new = Choice("New game", lambda: app.push(ReplacePage(app, save.game)) if save else app.run.begin())
        return [*going_on, new, *_common_choices(app), Choice("Quit", app.quit)]

    def lay_out(self) -> None:
        super().lay_out()
        width = self.display.width - 24
        if lines := [line for problem in self.app.problems() for line in wrapped(problem, width)][:6]:
            top = self.display.height - 10 - len(lines) * LINE_DOTS
            self.pen.panel((8, top, width + 8, len(lines) * LINE_DOTS + 4))
            for number, line in enumerate(lines):
                self.pen.text(12, top + 1 + number * LINE_DOTS, line, RED)

    def on_key(self, key: str) -> None:
        if key != "Escape":
            super().on_key(key)


class ReplacePage(MenuPage):
    title = "Give up your run?"

    def __init__(self, app: "App", game: Game) -> None:
        super().__init__(app)
        self.note = f"You are in {game.level.floor.name}, on turn {game.turns}."

    def choices(self) -> list[Choice]:
        return [Choice("No, keep it", self.app.pop), Choice("Yes, start a new game", lambda: self.app.run.begin())]


class PausePage(HexMenuPage):
    title = "Paused"

    def __init__(self, app: "App") -> None:
        super().__init__(app, "midnight", covers=False)

    def choices(self) -> list[Choice]:
        app = self.app
        leaving = [Choice("Save and go to title", app.leave_run), Choice("Save and quit", app.quit)]
        return [Choice("Resume", app.pop), *_common_choices(app), *leaving]


class EndingPage(PicturedPage):
    oval_dots = (250, 170)

    def __init__(self, app: "App", game: Game) -> None:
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


def _common_choices(app: "App") -> list[Choice]:
    return [Choice("Options", lambda: app.push(OptionsPage(app))), Choice("Help", lambda: app.push(HelpPage(app)))]
