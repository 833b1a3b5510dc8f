"""`rampfire play`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path, user_data_path
from rich.console import Console
from typer import Option

from rampfire.components import RampfireError, checks
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.tools import output
from rampfire.tools.display import has_display, hidden_window, starting_gl

BOT_TURNS, GIF_TURNS, MAX_GIF_TURNS = 5000, 30, 300


def play(
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same world.")] = None,
    bot: Annotated[bool, Option("--bot", help="Let the bot play, with no window.")] = False,
    turns: Annotated[int | None, Option(metavar="N", help="Stop the bot after this many turns.")] = None,
    record: Annotated[Path | None, Option(metavar="OUT.gif|OUT.png", help="Film the bot, or its last frame.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play the sample roguelike."""
    if turns is not None:
        checks.whole("--turns", turns, 0)
    is_for_a_person = not (bot or record)
    if is_for_a_person and has_display():
        if turns is not None:
            raise RampfireError("--turns is for the bot; add --bot or --record")
        if not (game := _play_in_window(seed)):
            return
    else:
        game, player = new_game(seed or 0), Bot()
        if is_for_a_person:
            record = user_cache_path("rampfire", ensure_exists=True) / "demo.gif"
            print("There is no display to open a window on, so the bot plays for you.", file=sys.stderr)
        if record:
            _record(game, record, turns)
            print(f"The recording is in {record.resolve()}", file=sys.stderr if as_json else sys.stdout)
        else:
            while game.turns < (BOT_TURNS if turns is None else turns) and game.outcome == "playing":
                take_turn(game, player.choose(game))

    result = {"seed": game.seed, "turns": game.turns, "outcome": game.outcome, "state_hash": game.state_hash()}
    print(json.dumps(result) if as_json else "Seed {seed}: {outcome} after {turns} turns.".format(**result))


def _play_in_window(seed: int | None) -> Game | None:
    # pyglet checks for errors after every GL call unless told not to, which doubles their cost.
    os.environ.setdefault("PYGLET_DEBUG_GL", "0")
    with starting_gl():
        from rampfire.game.window import GameWindow

        window = GameWindow(user_data_path("rampfire", appauthor=False), seed)
    window.run()
    return window.app.game


def _record(game: Game, path: Path, turns: int | None) -> None:
    output.check_output(path)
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
