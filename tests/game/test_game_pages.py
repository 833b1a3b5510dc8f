"""The sample's screens offscreen, and then in a real window."""

import json
import random
import shutil
import time
from functools import partial

import esper
import numpy as np
import pytest
from desktop import Desktop
from support import ROOT, differs, python

from rampfire.components import Effect, Highlight, Position
from rampfire.game.app import App
from rampfire.game.art import picture_names
from rampfire.game.keys import DEFAULT_KEYS
from rampfire.game.pages.boons import DEAF_SECONDS
from rampfire.game.pages.play import PlayPage
from rampfire.game.rules import boons, guide
from rampfire.game.rules.actions import Cast, Choose, Put, Take, Walk
from rampfire.game.rules.bot import Bot
from rampfire.game.rules.catalog import catalog
from rampfire.game.rules.creature import Threat
from rampfire.game.rules.state import SEEN, Stack
from rampfire.game.rules.statuses import RULES
from rampfire.game.rules.terrain import TRAPS, Terrain
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.show.visuals import effects_of
from rampfire.game.storage import Save, Store
from rampfire.game.ui.comparison import compare
from rampfire.game.ui.display import Display
from rampfire.game.ui.inspection import inspect
from rampfire.game.ui.pen import GREEN, RED
from rampfire.game.ui.pictures import icon_texture
from rampfire.systems.comfort import INSTANT
from rampfire.systems.story import check_story
from rampfire.tools.canvas import Canvas
from rampfire.tools.testing import assert_same, step


def press(app, *keys):
    """A number among them is seconds to wait. Returns the name of the page that they lead to."""
    for key in keys:
        app.page.on_key(key) if isinstance(key, str) else app.update(key)
    return type(app.page).__name__


@pytest.fixture
def make_app(window, tmp_path):
    apps = []

    def make(*keys, size=(512, 300), seed=0):
        canvas = Canvas(*size)
        apps.append(app := App(Display(size, target=canvas.framebuffer), tmp_path, seed))
        app.shot = lambda: canvas.capture(app.draw, "black").astype(int)
        app.press = partial(press, app)
        app.show_title()
        app.press(*keys)
        return app

    yield make
    for app in apps:
        app.run.stage.close()


NEW = ("Enter", "Escape", "Enter", DEAF_SECONDS, "1")
"""A new game, past its story and with the fire spell."""
SIZES = [(640, 360), (1280, 720), (1920, 1080)]


def in_a_corridor(make_app, *, is_open=False, **options):
    """She is alone, at the west end of a known corridor of 12 tiles, or else in the open."""
    game = (app := make_app(*NEW, **options)).game
    level, (x, y) = game.level, game.hero.spot
    level.terrain[:], level.explored[:] = Terrain.FLOOR if is_open else Terrain.WALL, SEEN
    level.terrain[y, x : x + 12] = Terrain.FLOOR
    level.terrain[y, x + 11], level.stairs = Terrain.STAIRS, game.hero.spot.moved(11, 0)
    level.known[:], level.containers, game.creatures = level.terrain, [], [game.hero]
    game.look_around()
    app.show(lambda: PlayPage(app, game, []))
    app.transitions.settle()
    return app, game


def marks(app):
    app.shot()
    return app.page.pen._marks


def boxes_of(app, image, ramp=None, frames=1):
    textures = [icon_texture(image, ramp, frame) for frame in range(frames)]
    return [it.box for it in marks(app) if it.texture in textures]


def click(app, box):
    display, (x, y, width, height) = app.display, box
    display.pointer = (x + width / 2) * display.dot_px, display.size_px[1] - (y + height / 2) * display.dot_px
    app.click()


def test_all_the_data_has_its_art_and_the_stories_are_sound(window):
    entries = [*catalog().creatures.values(), *catalog().items.values()]
    assert all(icon_texture(it.sprite, it.ramp).width >= 16 for it in entries)
    assert all(icon_texture(f"ui_{name}", None) for name in (*RULES, *(f"boon_{key}" for key in catalog().boons)))
    stories = [check_story(path, images=picture_names()) for path in (ROOT / "data" / "stories").glob("*.story")]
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


@pytest.mark.slow
def test_a_whole_run_reaches_every_page_and_leaves_no_save(make_app, tmp_path):
    app, bot, pages = make_app("Enter"), Bot(), set()
    app.comfort.speed = INSTANT
    while (name := type(app.page).__name__) != "EndingPage":
        pages.add((name, app.game.level.depth))
        if name == "BoonPage":
            app.press(DEAF_SECONDS, "1")
        elif name != "PlayPage":
            app.shot()
            app.press("Escape")
        elif app.game.outcome == "playing":
            app.game.hero.health = app.game.hero.most_health
            app.page.act(bot.choose(app.game))
            if app.game.outcome == "playing" and app.game.turns % 200 == 0:
                assert app.save() and app.saves.load().game.level.depth == app.game.level.depth
        app.update(0.1)
    assert app.game.outcome == "won" and app.save() and not list(tmp_path.iterdir())
    assert {
        ("StoryPage", 0),
        ("TransferPage", 0),
        ("BoonPage", 1),
        ("StoryPage", 5),
        *(("PlayPage", it) for it in range(6)),
    } <= pages


def test_the_stairs_wipe_through_black_and_the_opening_is_a_reveal(make_app):
    app = make_app(*NEW)
    app.update(0.01)
    assert app.run.stage.busy
    app.game.hero.spot = app.game.level.stairs
    app.press("Enter")
    app.transitions.playback.seek(0.5)
    assert app.game.level.depth == 1 and app.shot()[..., :3].max() == 0


def test_continue_resumes_with_the_same_picture_and_new_game_asks_first(make_app):
    app = make_app(*NEW, "Down")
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
    app.game.pack[:] = [Stack("healing", 2), Stack("mapping")]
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
    turns = app.game.turns
    app.page.on_key_held("Up")
    step(app, 3, rate=10)
    assert foes and app.game.turns == turns
    plain, (x, y) = app.shot(), app.page.camera.dots_of(foes[0].spot)
    app.display.pointer = (x, 300 - y)
    assert differs(app.shot(), plain).sum() > 1000


@pytest.mark.parametrize(("size", "dot_px"), [*zip(SIZES, (2, 3, 4), strict=True), ((1281, 723), 3), ((1000, 1500), 2)])
def test_at_any_size_the_title_and_the_hud_are_on_one_grid_and_the_level_has_its_pixel(make_app, size, dot_px):
    app = make_app(3.0, size=size)

    def is_on_the_grid(dots_across, dots_down):
        part = app.shot()[: dots_down * dot_px, : dots_across * dot_px]
        return np.array_equal(part, part[::dot_px, ::dot_px].repeat(dot_px, 0).repeat(dot_px, 1))

    assert app.display.dot_px == dot_px and is_on_the_grid(app.display.width, app.display.height)
    app.press(*NEW, 9.0, 9.0)
    assert app.page.camera.lens.zoom == dot_px
    app.run.stage.draw = lambda: None
    assert is_on_the_grid(app.display.width, app.display.height)


def test_every_page_fits_the_smallest_window(make_app):
    app = make_app(size=(640, 360))
    ways = ["Down Enter", "Up Up Enter", "Escape Escape Down Enter", "Tab", "Tab", "Tab", "Escape Up Up Enter"]
    for keys in (*map(str.split, ways), ("Escape", "Enter", 1.0), ("1", "Right"), ("Escape", "i"), ("Escape",) * 2):
        name = app.press(*keys)
        boxes = [it.box for it in marks(app) if it.box != (0, 0, 321, 181)]
        assert all(x >= 0 and y >= 0 and x + wide <= 320 and y + high <= 181 for x, y, wide, high in boxes), name
    assert name == "PausePage"


ARROWS = {
    (0, 1): "Up",
    (0, -1): 88,  # the numpad's 2. For "KP_2", xdotool would toggle NumLock while the key is down.
    (-1, 0): "h",
    (1, 0): "Right",
    (-1, 1): "y",
    (1, 1): "u",
    (-1, -1): "b",
    (1, -1): "n",
}
PLAY = ("rampfire", (244, 236, 216), "--seed", "0", "--json")
QUIT = ("Escape", "Up", "Return")


@pytest.mark.slow
def test_a_real_window_from_the_title_through_a_chest_and_a_fight_to_continue(window, display, tmp_path):
    desktop, game = Desktop(display, tmp_path), new_game(0)
    for action in (Choose(2), Walk(1, 0), Take(0, 1), Put(0, 1)):
        take_turn(game, action)
    keys = []
    while not game.kills or game.cooldowns:
        foes = game.foes_in_sight()
        if foes and not game.kills and not game.cooldowns:
            keys += ["e", "Return"]
            take_turn(game, Cast("spark", foes[0].spot))
        else:
            walk = guide.walk_toward(game, foes[0].spot if foes else game.level.stairs) or guide.explore(game)
            keys.append(ARROWS[walk.dx, walk.dy])
            assert not any(type(cue).__name__ == "Opened" for cue in take_turn(game, walk))

    with desktop.running(*PLAY):
        desktop.do("xdotool", "mousemove", 640, 402, "click", 1)  # New game
        desktop.keys("Escape", "Return")
        while not (run := Store(tmp_path / "rampfire", "run", "", Save).load()) or not run.game.boons:
            desktop.do("xdotool", "mousemove", 990, 360, "click", 1)  # the third card, once it listens
            time.sleep(1)
        desktop.keys("Right")
        desktop.wait_for((107, 63, 30), (300, 150, 600, 200))
        desktop.do("xdotool", "mousemove", 400, 178, "click", 1)  # the chest's first stack
        # All at once, far faster than anything can play.
        desktop.keys("Escape", "i", "d", "Escape", *keys, *QUIT)
    assert json.loads(desktop.printed) == {
        "seed": 0,
        "turns": game.turns,
        "outcome": "playing",
        "state_hash": game.state_hash(),
    }
    assert Store(tmp_path / "rampfire", "run", "", Save).load().game.state_hash() == game.state_hash()

    # On a French keyboard the key for 3 types a quotation mark; on a German one, y is where z is on an American.
    for layout, keycodes, action in (("fr", (12, 12), "spark"), ("de", (52,), Walk(-1, 1))):
        desktop.do("setxkbmap", layout)
        with desktop.running(*PLAY):
            desktop.keys("Return", *keycodes, *QUIT)
        saved = Store(tmp_path / "rampfire", "run", "", Save).load().game
        if action == "spark":
            assert saved.turns == game.turns + 1 and "spark" in saved.cooldowns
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


@pytest.mark.slow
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
    app.press(9.0, *["Space"] * 4)
    scene.say("Later.")
    assert scene.news() == scene.log and len(scene.log) == 3
    app.press(*["Space"] * 4)
    assert scene.news() == ["Later."]


def test_an_offer_opens_after_its_effect_and_no_walking_key_takes_it(make_app):
    app, game = in_a_corridor(make_app)
    game.level.fragment = game.hero.spot.moved(1, 0)
    assert app.press("Right", 0.1, "Right", "Right") == "PlayPage" and game.turns == 1
    step(app, 5, rate=10)
    app.keys.bind("west", "3")
    assert app.press("Enter", "Space", "Num 1", "Num 3", "Up", "l", "3", "f") == "BoonPage" and len(game.boons) == 1
    offer = list(game.offer)
    assert app.press("Escape", "Escape", "Left", "Enter") == "PlayPage" and game.boons[1:] == [offer[0]]
    assert boxes_of(app, f"ui_boon_{offer[0]}", catalog().boons[offer[0]].ramp)


def test_an_offer_is_deaf_at_first_comes_back_with_a_save_and_never_stops_a_watched_game(make_app):
    app = make_app("Enter", "Escape", "1", "1", "Left", "Enter")
    click(app, (250, 150, 1, 1))
    assert app.press() == "BoonPage" and not app.game.boons
    app.quit()
    app.run.stage.close()
    app = make_app("Enter", 1.0, 1.0)
    click(app, boxes_of(app, "ui_boon_frost", "frostfire")[0])
    assert app.game.spells == ["frost"] and boxes_of(app, "ui_boon_frost") and not boxes_of(app, "ui_boon_fire")
    assert app.press("f") == "PlayPage" and app.page.scene.log[-1] == "You have not learned that spell."
    boons.owe(app.game, "spell")
    app.run.watch(app.game)
    assert app.press(9.0, 9.0) == "PlayPage"


def test_the_potion_slot_drinks_by_key_and_by_click_and_wastes_none(make_app):
    app, game = in_a_corridor(make_app)
    game.pack[:] = [Stack("haste"), Stack("healing"), Stack("healing")]
    app.press("q")
    assert (game.turns, app.page.scene.log[-1]) == (0, "You are not hurt.")
    potion = catalog().items["healing"]
    for drink in (partial(app.press, "q"), partial(click, app, boxes_of(app, potion.sprite, potion.ramp)[0])):
        game.hero.health = 1
        drink()
        assert game.hero.health > 20
    app.press(9.0, "q")
    assert (game.turns, game.pack, app.page.scene.log[-1]) == (2, [Stack("haste")], "You have no healing potion.")


def test_settings_of_the_last_release_keep_their_meaning_even_for_q(make_app, tmp_path):
    path = shutil.copy(ROOT / "tests" / "formats" / "settings-1.json", tmp_path / "settings.json")
    app = make_app()
    assert (app.keys.command("ü"), app.keys.command("q"), app.comfort.shake) == ("fire", "quaff", 0.5)
    path.write_text(path.read_text("utf-8").replace('"ü"', '"q"'), "utf-8")
    app = make_app()
    assert (app.keys.command("q"), app.keys.label("quaff"), app.problems()) == ("fire", "P", [])


def test_the_pack_compares_gear_with_what_she_wears_and_lists_runes(make_app):
    game, items = (app := make_app(*NEW)).game, catalog().items
    assert compare(game, items["hammer"])[1:] == [("+3 damage", GREEN), ("spells 4 slower", RED), ("+stunned", GREEN)]
    game.equipped["armor"] = "mail"
    assert compare(game, items["cloak"])[1:] == [("-2 armor", RED), ("spells 4 sooner", GREEN)]
    assert not compare(game, items["healing"])
    game.pack[:] = [Stack("runestone")]
    assert app.press("i", "Enter", 9.0) == "BoonPage"


@pytest.mark.parametrize("way", ["explore", "travel", "hold"])
@pytest.mark.parametrize("danger", ["trap", "blow", "gas"])
def test_she_stops_short_of_a_danger_says_why_and_goes_on_if_asked(make_app, way, danger):
    app, game = in_a_corridor(make_app)
    level, start = game.level, game.hero.spot
    if danger == "trap":
        level.terrain[start.moved(4, 0).cell] = level.known[start.moved(4, 0).cell] = Terrain.FROST_TRAP
    elif danger == "gas":
        level.gas[start.moved(4, 0).cell] = 20
    else:
        game.spawn("golem", start.moved(0, 5)).threat = Threat("slam", [start.moved(4, 0)], 99)
    for _ in range(9):
        {"explore": partial(app.press, "x"), "travel": partial(app.page.click_tile, level.stairs)}.get(
            way, partial(app.page.on_key_held, "Right")
        )()
        app.update(0.5)
    assert game.hero.spot == start.moved(3, 0) and any("You stop" in it and danger in it for it in app.page.scene.log)
    app.page.click_tile(start.moved(4, 0)) if way == "travel" else app.press("Right")
    assert game.hero.spot == start.moved(4, 0)


@pytest.mark.parametrize("way", ["explore", "travel"])
def test_with_seed_7_the_stop_after_the_chest_names_the_foe_and_the_screen_shows_it(make_app, way):
    game = (app := make_app(*NEW, "Right", "a", seed=7, size=(640, 360))).game
    while not game.foes_in_sight():
        if app.press() != "PlayPage":
            app.press("Escape")
        game.level.explored[:], game.level.known[:] = SEEN, game.level.terrain
        app.press("x") if way == "explore" else app.page.click_tile(game.level.stairs)
        step(app, 20, rate=2)
    foe = game.foes_in_sight()[0]
    x, y = app.page.camera.dots_of(foe.spot)
    assert f"You stop: {foe.name} is in sight." in app.page.scene.news()
    assert boxes_of(app, foe.species.sprite, foe.species.ramp) and 8 <= x <= 312 and 8 <= y <= 172


def test_the_list_keeps_a_foe_until_its_death_has_been_shown(make_app):
    app, game = in_a_corridor(make_app, is_open=True)
    game.spawn("rat", game.hero.spot.moved(1, 0))
    app.show(lambda: PlayPage(app, game, []))
    while game.foes_in_sight():
        app.page.act(Walk(1, 0))
    assert [it.key for it in app.page.hud.foes] == ["rat"]
    step(app, 3, rate=10)
    assert not app.page.hud.foes


def test_foes_that_cannot_all_be_on_screen_are_pointed_to_and_a_threat_is_listed_first(make_app):
    app, game = in_a_corridor(make_app, is_open=True, size=(640, 360))
    for dx, dy in ((0, 7), (0, -7), (3, 0)):
        game.spawn("golem", game.hero.spot.moved(dx, dy))
    game.creatures[2].threat = Threat("slam", [game.hero.spot], 2)
    app.show(lambda: PlayPage(app, game, []))
    top, bottom = sorted(y for _, y, _, _ in boxes_of(app, "ui_arrow", frames=8))
    assert top < 20 and bottom > 150 and len(boxes_of(app, "ui_threat")) == 1 and app.page.hud.foes[0].threat
    assert any("falls here in 2 turns" in words for words, _ in inspect(game, game.hero.spot))


def test_tips_tell_of_the_new_ground_and_quote_the_townsfolk(make_app):
    game = make_app(*NEW).game
    elder, spot = next(it for it in game.creatures if it.key == "elder"), game.hero.spot.moved(0, -1)
    assert [words for words, _ in inspect(game, elder.spot)] == ["Elder", f'"{elder.species.lore}"']
    for kind in (Terrain.OIL, Terrain.VENT, Terrain.SPENT_TRAP, *(it for it in Terrain if TRAPS[it])):
        game.level.known[spot.cell] = kind
        assert kind.name.split("_")[-1].lower() in inspect(game, spot)[-1][0].lower()


def test_aiming_highlights_what_the_spell_covers_and_leaves_nothing(make_app):
    app, _ = in_a_corridor(make_app, is_open=True)
    app.press("f", "Right", "Up", "Up")
    assert sorted(len(it.tiles) for _, it in esper.get_component(Highlight)) == [0, 1, 9]
    app.press("Escape")
    assert len(esper.get_component(Highlight)) == 1


def test_the_hud_is_laid_out_only_when_it_changes(make_app):
    app, game = in_a_corridor(make_app)
    before = marks(app)
    assert app.press(0.1) and marks(app) is before
    game.hero.statuses["hasted"] = 9
    assert app.press("Space", 1.0) and boxes_of(app, "ui_hasted")


@pytest.mark.parametrize("size", SIZES)
def test_nothing_covers_the_wolf_when_she_has_died(make_app, size):
    app = make_app(*NEW, size=size)
    app.game.hero.health, app.game.killer = 0, "the venomous storm serpent"
    assert app.press(9.0, 9.0) == "EndingPage"
    (x, y, _, _), dot_px, wolf = (
        *boxes_of(app, "logo_great_wolf"),
        app.display.dot_px,
        icon_texture("logo_great_wolf", None),
    )
    pixels = np.array(wolf.image)
    shown = app.shot()[y * dot_px :: dot_px, x * dot_px :: dot_px][: wolf.height, : wolf.width]
    assert np.array_equal(shown[pixels[..., 3] > 0], pixels[pixels[..., 3] > 0])


def test_the_hud_keeps_up_though_a_turn_is_taken_in_every_frame(make_app):
    app, _ = in_a_corridor(make_app)
    layouts = [(app.press("Right", 1 / 60), marks(app))[1] for _ in range(9)]
    assert all(layouts[it] is not layouts[it + 4] for it in range(5))
