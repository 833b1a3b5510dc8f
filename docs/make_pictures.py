"""Regenerates the pictures in this folder: uv run docs/make_pictures.py"""

import itertools
from pathlib import Path

import numpy as np

from rampfire.components import Aura, Burning, Frozen, Sprite
from rampfire.game.rules import bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.tools.display import hidden_window
from rampfire.tools.output import GIF_FPS, save_gif, save_png

HERE = Path(__file__).parent
SEED, FIRST_TURN = 112, 84


def boss_fight() -> None:
    from rampfire.tools.recording import Recording

    game = Game(SEED)
    while game.turns < FIRST_TURN:
        take_turn(game, bot.choose(game))
    frames = Recording(game, zoom=3).film(FIRST_TURN + 12)
    save_gif(HERE / "game.gif", itertools.islice(frames, GIF_FPS, None))  # without the opening reveal


def effects() -> None:
    from rampfire.tools.portrait import Portrait

    columns = [
        ("orc", [Burning()], None),
        ("skeleton", [Burning(ramp="frostfire")], None),
        ("goblin", [Burning(ramp="hellfire")], None),
        ("wolf", [Frozen()], None),
        ("draugr", [Aura()], None),
        ("valkyrie", [], "shatter"),
    ]
    stills = [
        Portrait(Sprite(name), worn, scale=4, pad=8, background="#1e1e30", seed=1).still(1, burst, 0.16)
        for name, worn, burst in columns
    ]
    save_png(HERE / "effects.png", np.hstack(stills))


if __name__ == "__main__":
    hidden_window()
    boss_fight()
    effects()
