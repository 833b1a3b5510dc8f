"""`rampfire play`."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_cache_path, user_data_path

from rampfire.components import RampfireError, checks
from rampfire.game.rules.state import Game
from rampfire.tools.cli import PATH
from rampfire.tools.cli.saves import read_save
from rampfire.tools.display import has_display, starting_gl


@click.command()
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same world.")
@click.option("--resume", type=PATH, metavar="FILE", help="Start from this saved game, which is left as it is.")
@click.option("--bot", is_flag=True, help="Let the bot play, with no window.")
@click.option("--turns", type=int, metavar="N", help="Stop the bot after this many turns.")
@click.option("--record", type=PATH, metavar="OUT.gif|OUT.png", help="Film the bot, or its last frame.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    seed: int | None, resume: Path | None, bot: bool, turns: int | None, record: Path | None, as_json: bool
) -> None:
    """Play the sample roguelike."""
    if turns is not None:
        checks.whole("--turns", turns, 0)
    if resume and seed is not None:
        raise RampfireError("--seed is for a new game; the one that --resume names has its own")
    is_for_a_person = not (bot or record)
    if is_for_a_person and has_display():
        if turns is not None:
            raise RampfireError("--turns is for the bot; add --bot or --record")
        if not (game := _play_in_window(seed, resume)):
            return
    else:
        from rampfire.tools.cli.bot import play_without_a_window

        if is_for_a_person:
            record = user_cache_path("rampfire", ensure_exists=True) / "demo.gif"
            print("There is no display to open a window on, so the bot plays for you.", file=sys.stderr)
        game = play_without_a_window(seed or 0, resume, turns, record)
        if record:
            print(f"The recording is in {record.resolve()}", file=sys.stderr if as_json else sys.stdout)

    result = {"seed": game.seed, "turns": game.turns, "outcome": game.outcome, "state_hash": game.state_hash()}
    print(json.dumps(result) if as_json else "Seed {seed}: {outcome} after {turns} turns.".format(**result))


def _play_in_window(seed: int | None, resume: Path | None) -> Game | None:
    resumed = (resume, read_save(resume)) if resume else None
    if resume and resume.resolve().name.startswith(".rampfire-"):
        raise RampfireError(f"{resume}: the game clears away temporary files of that name; resume a copy of it")
    # pyglet checks for errors after every GL call unless told not to, which doubles their cost.
    os.environ.setdefault("PYGLET_DEBUG_GL", "0")
    with starting_gl(), _kept_for_good():
        from rampfire.game.window import GameWindow

        window = GameWindow(user_data_path("rampfire", appauthor=False), seed, resumed)
    window.run()
    return window.app.game


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """The collector never looks at what is made inside. Going through every module would cost a fight three frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
