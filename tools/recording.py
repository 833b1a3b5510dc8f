"""Films the bot at play."""

from collections.abc import Iterator

from rampfire.game.rules import bot
from rampfire.game.rules.state import Game
from rampfire.game.screen import BACKGROUND, Screen
from rampfire.tools.canvas import Canvas
from rampfire.tools.output import GIF_FPS, Frame

WIDTH, HEIGHT = 720, 406
OPENING_SECONDS, WALK_SECONDS, FIGHT_SECONDS, END_SECONDS = 1.0, 0.12, 0.4, 1.4


class Recording:
    def __init__(self, game: Game, zoom: int | None = None) -> None:
        self._game, self._canvas = game, Canvas(WIDTH, HEIGHT)
        self._screen = Screen(game, WIDTH, HEIGHT, self._canvas.framebuffer, zoom)

    def film(self, turns: int) -> Iterator[Frame]:
        for _ in self._play(turns):
            yield self._capture()

    def last_frame(self, turns: int) -> Frame:
        for _ in self._play(turns):
            pass
        return self._capture()

    def _play(self, turns: int) -> Iterator[None]:
        """Stops at every frame."""
        game, scene = self._game, self._screen.scene
        yield from self._wait(OPENING_SECONDS)
        while game.turns < turns and game.outcome == "playing":
            self._screen.act(bot.choose(game))
            yield from self._wait(FIGHT_SECONDS if game.nearest_foe(game.hero) else WALK_SECONDS)
            while scene.busy or scene.stage.clock.now < scene.overview_until:
                yield from self._wait(1 / GIF_FPS)
        yield from self._wait(END_SECONDS)

    def _wait(self, seconds: float) -> Iterator[None]:
        for _ in range(round(seconds * GIF_FPS)):
            self._screen.update(1 / GIF_FPS)
            yield

    def _capture(self) -> Frame:
        return self._canvas.capture(self._screen.draw, BACKGROUND)
