"""`rampfire play --bot` and `--record`."""

from pathlib import Path

from rich.console import Console

from rampfire.components import checks
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.tools import output
from rampfire.tools.display import hidden_window, starting_gl

BOT_TURNS, GIF_TURNS, MAX_GIF_TURNS = 5000, 30, 300


def play_without_a_window(seed: int, turns: int | None, record: Path | None) -> Game:
    game, bot = new_game(seed), Bot()
    if record:
        _record(game, record, turns)
    else:
        while game.turns < (BOT_TURNS if turns is None else turns) and game.outcome == "playing":
            take_turn(game, bot.choose(game))
    return game


def _record(game: Game, path: Path, turns: int | None) -> None:
    output.claim(path)
    if output.is_gif(path):
        turns = checks.whole("--turns for a GIF", GIF_TURNS if turns is None else turns, 0, MAX_GIF_TURNS)
    hidden_window()
    with starting_gl():
        from rampfire.tools.recording import Recording

        recording = Recording(game)
    with Console(stderr=True).status("Recording"):
        if output.is_gif(path):
            output.save_gif(path, recording.film(turns or 0))
        else:
            output.save_png(path, recording.last_frame(BOT_TURNS if turns is None else turns))
