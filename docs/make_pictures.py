"""Draws the manual's pictures: uv run docs/make_pictures.py [NAME...]

A name is a file's, less its ending: `statuses`, `tutorial-3` or `game`. With none, it draws them all.
"""

import copy
import itertools
import sys
from pathlib import Path

from authoring.pictures import PICTURES
from authoring.pictures.sheets import save
from rampfire.components import unknown_name
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import BOSS
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.tools.display import hidden_window
from rampfire.tools.output import GIF_FPS, save_gif
from rampfire.tools.testing import fresh_world

HERE = Path(__file__).parent
SEED = 16


def boss_fight() -> None:
    """Close up: the wolf's breath, and then his death."""
    from rampfire.tools.recording import Recording

    game, bot, starts = new_game(SEED), Bot(), {}
    while not game.has_met_boss or any(it.key == BOSS for it in game.creatures):
        assert game.outcome == "playing"
        if any(it.threat and (it.threat.key, it.threat.rounds) == ("breath", 1) for it in game.foes_in_sight()):
            starts.setdefault("breath", copy.deepcopy(game))
        starts["death"] = copy.deepcopy(game) if game.has_met_boss else None
        take_turn(game, bot.choose(game))
    frames = []
    for name, turns, count in (("breath", 2, 48), ("death", 1, 56)):
        film = Recording(starts[name], (852, 480)).film(starts[name].turns + turns)
        frames += [it[124:384, 250:636] for it in itertools.islice(film, GIF_FPS - 2, GIF_FPS - 2 + count)]
    save_gif(HERE / "game.gif", frames)


if __name__ == "__main__":
    known = ["game", *PICTURES]
    for name in set(sys.argv[1:]) - set(known):
        sys.exit(str(unknown_name("picture", name, known)))
    hidden_window()
    for name in sys.argv[1:] or known:
        print(name)
        with fresh_world():
            if name == "game":
                boss_fight()
            else:
                save(PICTURES[name](), HERE / "images" / f"{name}.png")
