"""The sample: its rules alone, its scene, and a real window driven by keys."""

import json
import subprocess
import sys
import time

import esper
import numpy as np
import pytest
from PIL import ImageGrab
from support import run, user_environment

from rampfire.components import Burning, Frozen, Position
from rampfire.game.rules import bot, cues
from rampfire.game.rules.grid import UNREACHABLE, distances, mask_of
from rampfire.game.rules.state import Game
from rampfire.game.rules.turn import Cast, Walk, take_turn


def duel(key="orc", steps=3, seed=0):
    """The hero and one foe, to her right."""
    game = Game(seed)
    game.creatures = {it.id: it for it in (game.hero, game.boss)}
    game.summon(key, game.hero.spot.moved(steps, 0), is_friend=False)
    return game, game.creatures[game.cues[-1].creature]


@pytest.mark.parametrize("seed", range(20))
def test_every_floor_tile_can_be_reached(seed):
    game = Game(seed)
    walkable = game.level.walkable
    assert (distances(mask_of(walkable.shape, game.hero.spot), walkable)[walkable] < UNREACHABLE).all()
    spots = [it.spot for it in game.creatures.values()]
    assert len(set(spots)) == len(spots) and all(walkable[spot.cell] for spot in spots)


def test_the_bot_finishes_games_both_ways_and_meets_every_cue():
    outcomes, seen = set(), set()
    for seed in range(8):
        game = Game(seed)
        for _ in range(1000):
            seen.update(map(type, take_turn(game, bot.choose(game))))
            if game.outcome != "playing":
                break
        outcomes.add(game.outcome)
    assert outcomes == {"won", "died"}
    assert seen == set(cues.Cue.__subclasses__()) - {cues.Refused}


def test_fire_burns_for_turns_and_frost_holds_a_foe_still():
    game, orc = duel()
    assert [type(cue) for cue in take_turn(game, Cast("fire"))][:2] == [cues.Shot, cues.StatusBegan]
    assert orc.health == 16 - 1 - 2
    take_turn(game, Cast("frost"))
    spot = orc.spot
    for _ in range(3):
        take_turn(game, Walk(0, 0))
    assert (orc.spot, orc.health, orc.statuses) == (spot, 12, {})


def test_what_cannot_be_done_takes_no_turn():
    game = Game(0)
    before = game.state_hash()
    assert [type(cue) for cue in take_turn(game, Cast("fire"))] == [cues.Refused]
    assert game.state_hash() == before


@pytest.fixture
def make_scene(window):
    from rampfire.game.scene import Scene

    scenes = []
    yield lambda game: (scenes.append(Scene(game)), scenes[-1])[1]
    for scene in scenes:
        scene.stage.close()


def test_the_bolt_lands_before_the_flames_start(make_scene):
    game, orc = duel()
    scene = make_scene(game)
    scene.play(take_turn(game, Cast("fire")))
    run(scene, 0.1)
    assert not esper.has_component(scene.entities[orc.id], Burning)
    run(scene, 0.2)
    assert esper.has_component(scene.entities[orc.id], Burning)


def test_a_death_out_of_sight_takes_no_time_and_no_words(make_scene):
    game, rat = duel("rat")
    rat.spot, rat.health, rat.statuses = game.level.rooms[5].center, 1, {"fire": 2}
    scene = make_scene(game)
    run(scene, 1)
    words = list(scene.log.lines)
    scene.play(take_turn(game, Walk(0, 0)))
    assert rat.id not in scene.entities
    assert not scene.busy and not scene.stage.busy and list(scene.log.lines) == words


@pytest.mark.parametrize("seconds_per_turn", [0, 0.07])
def test_however_fast_keys_come_the_scene_ends_as_the_rules_do(make_scene, seconds_per_turn):
    game = Game(3)
    scene = make_scene(game)
    while game.outcome == "playing":
        scene.play(take_turn(game, bot.choose(game)))
        scene.update(seconds_per_turn)
    run(scene, 3, rate=10)
    assert scene.entities.keys() == game.creatures.keys()
    for creature in game.creatures.values():
        position = esper.component_for_entity(scene.entities[creature.id], Position)
        assert (position.x, position.y) == creature.spot
        assert esper.has_component(scene.entities[creature.id], Frozen) == ("frost" in creature.statuses)


def test_a_real_window_plays_by_keys_and_clicks_and_loses_none(window, display):
    environment = user_environment(DISPLAY=display)

    def xdotool(*arguments):
        return subprocess.check_output(["xdotool", *map(str, arguments)], env=environment, text=True, timeout=60)

    def wait_for_screen(looks_right):
        deadline = time.monotonic() + 60
        while not looks_right(np.array(ImageGrab.grab(xdisplay=display).convert("RGB"), int)):
            assert time.monotonic() < deadline, "the screen never showed it"
            time.sleep(0.1)

    def hero_is_at(x, y):
        # The blue of her shield, which nothing else in the first room has.
        return lambda screen: (abs(screen[y - 30 : y + 30, x - 30 : x + 30] - (52, 100, 196)).max(-1) < 6).sum() > 20

    command = [sys.executable, "-m", "rampfire.tools.cli", "--seed", "0", "--json"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as app:
        try:
            # A window has its name before it is mapped, and X refuses focus until then.
            handle = xdotool("search", "--sync", "--onlyvisible", "--name", "^rampfire$").split()[0]
            xdotool("windowmove", handle, 0, 0, "windowfocus", handle)
            wait_for_screen(hero_is_at(640, 360))
            xdotool("windowsize", handle, 900, 600)
            wait_for_screen(hero_is_at(450, 300))
            xdotool("mousemove", 450 + 96, 300, "click", 1)
            # All at once, far faster than the steps and summons can play.
            xdotool("key", "--delay", 0, "Left", "Up", "s", "t", "space", "Down", "h", "KP_Right", "Escape")
            printed, errors = app.communicate(timeout=60)
        finally:
            app.kill()

    game = Game(0)
    steps = [(1, 0), (-1, 0), (0, 1), "wolf", "tower", (0, 0), (0, -1), (-1, 0), (1, 0)]
    for step in steps:
        take_turn(game, Cast(step) if isinstance(step, str) else Walk(*step))
    assert (app.returncode, errors) == (0, "")
    assert json.loads(printed) == {"seed": 0, "turns": 9, "outcome": "playing", "state_hash": game.state_hash()}
