"""The sample's screens offscreen, and then in a real window."""

import json
import random
from functools import partial

import esper
import numpy as np
import pytest
from desktop import Desktop
from support import ROOT, differs, python

from rampfire.components import Effect, Position
from rampfire.game.app import App
from rampfire.game.keys import DEFAULT_KEYS
from rampfire.game.pages.play import PlayPage
from rampfire.game.rules import guide
from rampfire.game.rules.actions import Cast, Split, Take, Walk
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.show.visuals import effects_of
from rampfire.game.storage import Save, Store
from rampfire.game.ui.display import Display
from rampfire.game.ui.lettering import icon_texture
from rampfire.systems.comfort import INSTANT
from rampfire.systems.story import check_story
from rampfire.tools.canvas import Canvas
from rampfire.tools.testing import assert_same, step


@pytest.fixture
def make_app(window, tmp_path):
    apps = []

    def make(*keys, size=(512, 300), seed=0):
        canvas = Canvas(*size)
        apps.append(app := App(Display(size, target=canvas.framebuffer), tmp_path, seed))
        app.shot = lambda: canvas.capture(app.draw, "black").astype(int)
        app.press = lambda *keys: [app.page.on_key(key) for key in keys] and type(app.page).__name__
        app.show_title()
        app.press(*keys)
        return app

    yield make
    for app in apps:
        app.run.stage.close()


NEW = ("Enter", "Escape")


def test_all_the_data_has_its_art_and_the_stories_are_sound(window):
    entries = [*catalog().creatures.values(), *catalog().items.values()]
    assert all(icon_texture(it.sprite, it.ramp).width >= 16 for it in entries)
    stories = [check_story(path) for path in (ROOT / "data" / "stories").glob("*.story")]
    assert len(stories) == 3 and not any(story.problems for story in stories)


def test_the_same_actions_give_one_game_at_every_speed_and_under_skipping(make_app):
    plain, bot, actions = new_game(0), Bot(), []
    while plain.turns < 260:
        actions.append(bot.choose(plain))
        take_turn(plain, actions[-1])
    assert plain.level.depth > 0

    for speed in (0.5, 4, INSTANT):
        app, rng, game = make_app(), random.Random(speed), new_game(0)
        app.comfort.speed = speed
        app.run.watch(game)
        for action in actions:
            app.page.act(action)
            rng.choice([lambda: None, app.run.stage.settle, app.run.stage.timeline.hurry])()
            app.update(rng.choice([0, 0.02, 0.3]))
        step(app, 3, rate=4)
        assert game.state_hash() == plain.state_hash() and not app.run.stage.busy
        scene = app.page.scene
        assert list(scene.entities) == game.creatures and scene.readings.health == game.hero.health
        for creature, entity in scene.entities.items():
            position = esper.component_for_entity(entity, Position)
            assert (position.x, position.y) == creature.spot
            assert sum(isinstance(it, Effect) for it in esper.components_for_entity(entity)) == len(
                list(effects_of(game, creature))
            )
        app.run.stage.close()


def test_a_whole_run_reaches_every_page_and_leaves_no_save(make_app, tmp_path):
    app, bot, pages = make_app("Enter"), Bot(), set()
    app.comfort.speed = INSTANT
    while (name := type(app.page).__name__) != "EndingPage":
        pages.add((name, app.game.level.depth))
        if name != "PlayPage":
            app.shot()
            app.press("Escape")
        elif app.game.outcome == "playing":
            app.game.hero.health = app.game.hero.most_health
            app.page.act(bot.choose(app.game))
            if app.game.outcome == "playing" and app.game.turns % 200 == 0:
                assert app.save() and app.saves.load().game.level.depth == app.game.level.depth
        app.update(0.1)
    assert app.game.outcome == "won" and app.save() and not list(tmp_path.iterdir())
    assert {("StoryPage", 0), ("TransferPage", 0), ("StoryPage", 5), *(("PlayPage", it) for it in range(6))} <= pages


def test_the_stairs_wipe_through_black_and_the_opening_is_a_reveal(make_app):
    app = make_app(*NEW)
    app.update(0.01)
    assert app.run.stage.busy
    app.game.hero.spot = app.game.level.stairs
    app.press("Enter")
    app.transitions.playback.seek(0.5)
    assert app.game.level.depth == 1 and app.shot()[..., :3].max() == 0


def test_continue_resumes_with_the_same_picture_and_new_game_asks_first(make_app):
    app = make_app(*NEW, "Down", "s", "s")
    app.game.hero.statuses["shielded"] = 9
    assert app.press("Space") == "PlayPage"

    def picture(app):
        app.transitions.settle()
        app.run.stage.settle()
        app.page.camera.jump()
        app.run.stage.clock.seek(50)
        return app.shot()

    before, state = picture(app), app.game.state_hash()
    app.quit()
    app.run.stage.close()
    again = make_app(seed=7)
    assert again.press("Down", "Enter") == "ReplacePage" and again.press("Enter", "Up", "Enter") == "PlayPage"
    assert again.game.state_hash() == state
    assert_same(picture(again), before)


def test_one_pane_serves_the_chest_and_the_pack_with_its_filter_and_tab(make_app):
    app = make_app(*NEW, "Right")
    chest, pack = app.page.panes
    assert type(chest) is type(pack) and app.press("/", "M", "a", "p", "Enter") == "TransferPage"
    assert [stack.key for _, stack in pack.rows()] == ["mapping"]
    app.press("/", "Escape", "Tab", "Tab", "Tab", "a")
    assert app.game.pack[-1].key == "leather" and chest.stacks() and not chest.rows()
    app.press("Escape", "i", "s", "Enter", "d", "Escape")
    assert [(it.key, it.count) for it in app.game.pack][:2] == [("healing", 1), ("mapping", 1)]


def test_keys_and_comfort_are_remembered(make_app):
    app = make_app("Down", "Enter", "Left", "Down", "Enter")
    app.press("Up", "Up", "Up", "Enter", "Enter", "f")
    again = make_app()
    assert (again.comfort.speed, again.comfort.reduced_motion) == (0.5, True)
    assert (again.keys.command("F"), again.keys.command("Up"), again.keys.label("fire")) == ("north", "north", "1")


def test_a_binding_that_cannot_be_used_is_named_and_spoils_no_other(make_app, tmp_path):
    keys = '{"nrth": "k", "east": "Rihgt", "rest": "Tab", "West": "a", "map": "page up", "pack": "A"}'
    (tmp_path / "settings.json").write_text(f'{{"version": 1, "shake": 2, "keys": {keys}}}')
    app = make_app()
    assert [app.keys.command(key) for key in ("k", "a", "Page Up", "Tab")] == ["north", "west", "map", None]
    assert app.comfort.shake == 2 and app.keys.label("east") == "Right"
    for problem, cause in zip(app.problems(), ("mean 'north'", "mean 'Right'", "Tab cannot", "twice"), strict=True):
        assert cause in problem
    app.keys.bind("west", "q")
    assert (app.keys.command("q"), app.keys.command("a"), len(app.problems())) == ("west", "pack", 3)


def test_auto_actions_stop_for_a_foe_and_hovering_tells_of_it(make_app):
    app = make_app(*NEW)
    for _ in range(99):
        app.press("x" if isinstance(app.page, PlayPage) else "Escape")
        step(app, 9, rate=10)
        if foes := app.game.foes_in_sight():
            break
    turns, hero = app.game.turns, app.game.hero.spot
    app.page.on_key_held("Up")
    step(app, 3, rate=10)
    assert foes and app.game.turns == turns
    plain = app.shot()
    app.display.pointer = (256 + 16 * (foes[0].spot.x - hero.x), 150 + 16 * (foes[0].spot.y - hero.y))
    assert differs(app.shot(), plain).sum() > 2000


@pytest.mark.parametrize("size", [(1281, 723), (1100, 1500)])
def test_any_size_is_crisp(make_app, size):
    app = make_app(*NEW, "?", size=size)
    app.transitions.settle()
    top, left = size[1] // 4 * 2 - 200, size[0] // 4 * 2 - 200
    middle = app.shot()[top : top + 400, left : left + 400]
    assert_same(middle, middle[::2, ::2].repeat(2, 0).repeat(2, 1))
    assert len(np.unique(middle.reshape(-1, 4), axis=0)) < 30


ARROWS = {
    (0, 1): "Up",
    (0, -1): "KP_2",
    (-1, 0): "h",
    (1, 0): "Right",
    (-1, 1): "y",
    (1, 1): "u",
    (-1, -1): "b",
    (1, -1): "n",
}
PLAY = ("rampfire", (255, 216, 96), "--seed", "0", "--json")
QUIT = ("Escape", "Up", "Return")


def test_a_real_window_from_the_title_through_a_chest_and_a_fight_to_continue(window, display, tmp_path):
    desktop, game = Desktop(display, tmp_path), new_game(0)
    for action in (Walk(1, 0), Take(0, 1), Split(0, 1)):
        take_turn(game, action)
    keys = []
    while not game.kills:
        foes = game.foes_in_sight()
        if foes and "spark" not in game.cooldowns:
            keys += ["e", "Return"]
            take_turn(game, Cast("spark", foes[0].spot))
        else:
            walk = guide.walk_toward(game, foes[0].spot if foes else game.creatures[1].spot) or guide.explore(game)
            keys.append(ARROWS[walk.dx, walk.dy])
            assert not any(type(cue).__name__ == "Opened" for cue in take_turn(game, walk))

    with desktop.running(*PLAY):
        desktop.do("xdotool", "mousemove", 640, 336, "click", 1)  # New game
        desktop.keys("Escape", "Right")
        desktop.wait_for((255, 216, 96), (240, 150, 620, 160))
        desktop.do("xdotool", "mousemove", 400, 205, "click", 1)  # the chest's first stack
        # All at once, far faster than anything can play.
        desktop.keys("Escape", "i", "s", "1", "Return", "Escape", *keys, *QUIT)
    assert json.loads(desktop.printed) == {
        "seed": 0,
        "turns": game.turns,
        "outcome": "playing",
        "state_hash": game.state_hash(),
    }
    assert Store(tmp_path / "rampfire", "run", "", Save).load().game.state_hash() == game.state_hash()

    # On a French keyboard the key for 4 types an apostrophe; on a German one, y is where z is on an American.
    for layout, keycodes, action in (("fr", (13, 13), "wolf"), ("de", (52,), Walk(-1, 1))):
        desktop.do("setxkbmap", layout)
        with desktop.running(*PLAY):
            desktop.keys("Return", *keycodes, *QUIT)
        saved = Store(tmp_path / "rampfire", "run", "", Save).load().game
        if action == "wolf":
            assert saved.turns == game.turns + 1 and saved.creatures[-1].key == "spirit_wolf"
            game = saved
        else:
            take_turn(game, action)
            assert json.loads(desktop.printed)["state_hash"] == game.state_hash() and saved.turns == game.turns


def test_walking_keys_never_drop_things_and_exploring_refuses_near_a_foe(make_app):
    game = (app := make_app(*NEW)).game
    app.keys.bind("east", "d")
    held = len(game.pack)
    app.press("i", "d", "Left")
    assert len(game.pack) == held
    app.press("Delete", "Escape")
    assert len(game.pack) == held - 1

    game.spawn("rat", next(it for it in game.hero.spot.neighbors() if game.visible[it.cell]))
    app.press("x")
    assert game.turns == 0 and app.page.scene.log[-1] == f"You cannot explore with {game.creatures[-1].name} in sight."


def test_ten_thousand_random_keys_and_clicks_crash_no_screen(make_app):
    app, rng, seen = make_app(), random.Random(0), set()
    keys = [
        *(key for it in DEFAULT_KEYS.values() for key in it),
        *"ads/0é",
        "Tab",
        "Backspace",
        *["Enter", "Escape"] * 5,
    ]
    for number in range(10_000):
        app.display.pointer = rng.uniform(-5, 517), rng.uniform(-5, 305)
        page, key = app.page, rng.choice(keys)
        moves = [app.click, page.on_pointer_moved, page.on_right_click, partial(page.on_scroll, rng.choice([-1, 1]))]
        rng.choice([*moves, partial(page.on_key_held, key), *[partial(page.on_key, key)] * 7])()
        seen.add(type(app.page).__name__)
        if number % 10 == 0:
            app.update(0.2)
        if number % 50 == 0:
            app.shot()
        if number % 2000 == 1999 and isinstance(app.page, PlayPage):
            app.game.hero.health = 0
    assert len(seen) >= 10, seen


def test_a_held_key_repeats_again_after_another_is_tapped(window, tmp_path):
    """With Shift, a key may go up under another symbol than it went down."""
    events = "+LEFT +UP -UP -LEFT   +L +K -K -L   +NUM_6 -NUM_RIGHT   +L -QUESTION"
    done = python(ROOT / "tests" / "scripts" / "holding.py", *events.split(), cwd=tmp_path)
    assert " ".join(done.stdout.split()) == "Left Up Left . l k l . Num6 . l .", done.stderr


def test_the_title_waits_for_no_library_that_only_play_needs(window, tmp_path):
    script = """
import pathlib, sys
import rampfire.tools.cli.play
from rampfire.tools.display import hidden_window
hidden_window(640, 360)
from rampfire.game.app import App, Display
app = App(Display((640, 360)), pathlib.Path())
app.show_title(), app.update(0), app.draw()
print(*sorted({"rich", "tcod", "rampfire.systems.stage"} & sys.modules.keys()), "|", end=" ")
app.page.on_key("Enter")
print(*sorted({"rich", "tcod", "rampfire.systems.stage"} & sys.modules.keys()))
"""
    assert python("-c", script, cwd=tmp_path).stdout.strip() == "| rampfire.systems.stage tcod"


def test_old_lines_of_the_log_leave_the_screen(make_app):
    app = make_app(*NEW)
    scene = app.page.scene
    app.press(*["Space"] * 4)
    scene.say("Later.")
    assert scene.news() == scene.log and len(scene.log) == 2
    app.press(*["Space"] * 4)
    assert scene.news() == ["Later."]
