"""The sample's busiest fight, lit and with its HUD, against a bare map of 80x80 sprites."""

import copy
import gc
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import arcade
import numpy as np
from harness import HEIGHT, WIDTH, Result, Rival, fresh_world, race, time_frame
from stock_art import textures

from rampfire.game.app import App
from rampfire.game.rules.actions import Action
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.ui.display import Display

SEEDS, TURNS, FRAMES_PER_TURN, PASSES = 6, 12, 21, 5
_FIRST_TIME = f"""
from rampfire.tools.display import hidden_window
hidden_window({WIDTH}, {HEIGHT})
import fight
print(*fight.first_time())
"""


def busiest_fight() -> tuple[Game, list[Action]]:
    """Of the bot's first few games, the dozen turns in a row with the most cues in sight."""
    best = (0, 0, 0, [])
    for seed in range(SEEDS):
        game, bot, actions, counts = new_game(seed), Bot(), [], []
        while game.outcome == "playing":
            actions.append(bot.choose(game))
            counts.append(sum(game.visible[cue.creature.spot.cell] for cue in take_turn(game, actions[-1])))
        sums = np.convolve(counts, np.ones(TURNS), "valid")
        best = max(best, (sums.max(), seed, int(sums.argmax()), actions))
    _, seed, first, actions = best
    game = new_game(seed)
    for action in actions[:first]:
        take_turn(game, action)
    return game, actions[first : first + TURNS]


def playing(game: Game, actions: list[Action]) -> Rival:
    """The rules' own work counts in the frames where a turn is taken."""
    fresh_world()
    with tempfile.TemporaryDirectory() as folder:
        app = App(Display((WIDTH, HEIGHT)), Path(folder))
    app.run.watch(copy.deepcopy(game))
    script = iter([action if frame == 0 else None for action in actions for frame in range(FRAMES_PER_TURN)])
    return Rival(app.update, app.draw, lambda: (action := next(script, None)) and app.page.act(action), clears=False)


def bare_map() -> Rival:
    (floor,), sprites = textures("floor")[:1], arcade.SpriteList()
    for y, x in np.ndindex(80, 80):
        sprites.append(arcade.BasicSprite(floor, 1, 16 * x + 8, 16 * y + 8))
    return Rival(draw=lambda: sprites.draw(pixelated=True))


def first_time() -> tuple[float, float]:
    """The median frame and the 99th percentile, in a process that has used nothing of the fight yet."""
    fight = busiest_fight()
    first = playing(*fight)
    gc.freeze()  # as `rampfire play` does
    # The frame that opens the level is not part of it.
    first.draw()
    arcade.get_window().ctx.finish()
    median_ms, slow_ms = np.percentile([time_frame(first)[1] for _ in range(TURNS * FRAMES_PER_TURN)], [50, 99])
    return median_ms, slow_ms


def run() -> Iterator[Result]:
    # One pass has only three frames above its percentile, so a hiccup of the machine's would decide it.
    command, folder = [sys.executable, "-c", _FIRST_TIME], Path(__file__).parent
    passes = [list(map(float, subprocess.check_output(command, cwd=folder).split())) for _ in range(PASSES)]
    median_ms, slow_ms = sorted(passes, key=lambda pair: pair[1] / pair[0])[PASSES // 2]
    yield Result("the sample's busiest fight: 99th percentile", slow_ms, "its median", median_ms, 1 / 2)

    times = race({"ours": playing(*busiest_fight()), "bare": bare_map()}, TURNS * FRAMES_PER_TURN // 7)
    yield Result(
        "the sample's busiest fight: frame", times["ours"].frame_ms, "a bare map", times["bare"].frame_ms, 1 / 2.5
    )
