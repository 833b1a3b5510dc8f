"""`rampfire play --bot` and `--record`."""

from pathlib import Path

from rich.console import Console

from rampfire.components import checks
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.tools import output
from rampfire.tools.cli.saves import read_save
from rampfire.tools.display import hidden_window, starting_gl

BOT_TURNS, GIF_TURNS, MAX_GIF_TURNS = 5000, 30, 300


def play_without_a_window(seed: int, resume: Path | None, turns: int | None, record: Path | None) -> Game:
    """`turns` are counted from where it starts."""
    if record:
        # Before the save is read, so that it is refused as an output under any name.
        output.claim(record)
    if record and output.is_gif(record):
        turns = checks.whole("--turns for a GIF", GIF_TURNS if turns is None else turns, 0, MAX_GIF_TURNS)
    game, bot = read_save(resume).game if resume else new_game(seed), Bot()
    last_turn = game.turns + (BOT_TURNS if turns is None else turns)
    if record:
        _record(game, record, last_turn)
    else:
        while game.turns < last_turn and game.outcome == "playing":
            take_turn(game, bot.choose(game))
    return game


def _record(game: Game, path: Path, last_turn: int) -> None:
    hidden_window()
    with starting_gl():
        from rampfire.tools.recording import Recording

        recording = Recording(game)
    with Console(stderr=True).status("Recording"):
        if output.is_gif(path):
            output.save_gif(path, recording.film(last_turn))
        else:
            output.save_png(path, recording.last_frame(last_turn))
