"""Films the bot at play."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from rampfire.game.app import BACKGROUND, App
from rampfire.game.pages.play import PlayPage
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.ui.display import Display
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

SIZE = (720, 406)
OPENING_SECONDS, WALK_SECONDS, FIGHT_SECONDS, END_SECONDS = 1.0, 0.12, 0.4, 1.4
# A still shows the end, so only this many turns before it need be drawn.
LAST_TURNS = 3


class Recording:
    def __init__(self, game: Game, size: tuple[int, int] = SIZE) -> None:
        self._game, self._bot, self._canvas = game, Bot(), Canvas(*size)
        # An empty folder, so that the player's own settings do not change the film.
        with tempfile.TemporaryDirectory() as folder:
            self.app = App(Display(size, target=self._canvas.framebuffer), Path(folder), game.seed)

    def film(self, turns: int) -> Iterator[Frame]:
        for _ in self._play(turns):
            yield self.capture()

    def last_frame(self, turns: int) -> Frame:
        while self._game.turns < turns - LAST_TURNS and self._game.outcome == "playing":
            take_turn(self._game, self._bot.choose(self._game))
        for _ in self._play(turns):
            pass
        return self.capture()

    def capture(self) -> Frame:
        return self._canvas.capture(self.app.draw, BACKGROUND)

    def _play(self, turns: int) -> Iterator[None]:
        """Stops at every frame."""
        game, app = self._game, self.app
        app.run.watch(game)
        yield from self._wait(OPENING_SECONDS)
        while game.turns < turns and game.outcome == "playing":
            page = app.page
            assert isinstance(page, PlayPage)
            page.act(self._bot.choose(game))
            yield from self._wait(FIGHT_SECONDS if game.foes_in_sight() else WALK_SECONDS)
            while (
                app.run.stage.timeline.busy
                or app.transitions.busy
                or (page is app.page and page.camera.overview_seconds)
            ):
                yield from self._wait(1 / GIF_FPS)
        yield from self._wait(END_SECONDS)

    def _wait(self, seconds: float) -> Iterator[None]:
        for _ in range(round(seconds * GIF_FPS)):
            self.app.update(1 / GIF_FPS)
            yield
