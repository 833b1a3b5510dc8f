"""Films the bot at play."""

from collections.abc import Iterator

from rampfire.game.rules import bot
from rampfire.game.rules.state import Game
from rampfire.game.screen import BACKGROUND, Screen
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

WIDTH, HEIGHT = 720, 406
WALK_SECONDS, FIGHT_SECONDS, END_SECONDS = 0.12, 0.36, 1.0


class Recording:
    def __init__(self, game: Game) -> None:
        self._game, self._canvas = game, Canvas(WIDTH, HEIGHT)
        self._screen = Screen(game, WIDTH, HEIGHT, self._canvas.framebuffer)

    def film(self, turns: int) -> Iterator[Frame]:
        for _ in self._play(turns):
            yield self._capture()

    def last_frame(self, turns: int) -> Frame:
        for _ in self._play(turns):
            pass
        return self._capture()

    def _play(self, turns: int) -> Iterator[None]:
        """Stops at every frame."""
        game = self._game
        yield from self._wait(END_SECONDS)
        while game.turns < turns and game.outcome == "playing":
            self._screen.act(bot.choose(game))
            yield from self._wait(FIGHT_SECONDS if game.nearest_foe(game.hero) else WALK_SECONDS)
            while self._screen.scene.busy:
                yield from self._wait(1 / GIF_FPS)
        yield from self._wait(END_SECONDS)

    def _wait(self, seconds: float) -> Iterator[None]:
        for _ in range(round(seconds * GIF_FPS)):
            self._screen.update(1 / GIF_FPS)
            yield

    def _capture(self) -> Frame:
        return self._canvas.capture(self._screen.draw, BACKGROUND)
