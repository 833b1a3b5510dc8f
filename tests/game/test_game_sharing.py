"""What becomes of the player's files: two games in one folder, failed writes, links, and killed processes."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time

import pytest
from desktop import Desktop
from support import ROOT, differs, needs_links, user_environment

from rampfire.game.app import App
from rampfire.game.rules.actions import Choose
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.storage import Save, Store
from rampfire.game.ui.display import Display
from rampfire.tools.canvas import Canvas
from rampfire.tools.cli.saves import read_save


class Player:
    """One game, from its title on."""

    def __init__(self, folder, seed):
        self.canvas = Canvas(512, 300)
        self.app = App(Display((512, 300), target=self.canvas.framebuffer), folder, seed)
        self.app.show_title()

    @property
    def page(self):
        return type(self.app.page).__name__

    def labels(self):
        return [it.label for it in self.app.page.choices()]

    def choose(self, *labels):
        for label in labels:
            next(it for it in self.app.page.choices() if label in f"{it.label} {it.value}").act()
        if self.page == "StoryPage":
            self.app.page.on_key("Escape")
        while self.page == "PlayPage" and self.app.game.offer:
            self.app.page.act(Choose(0))
        return self

    def wait(self, turns):
        for _ in range(turns):
            self.app.page.on_key("Space")
        return self

    def die(self):
        self.app.game.hero.health = 0
        self.app.page.act(None)
        self.app.quit()

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            self.app.update(0.05)
            time.sleep(0.001)

    def shot(self):
        self.app.transitions.settle()
        return self.canvas.capture(self.app.draw, "black")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def player(window, data):
    players = []
    yield lambda seed=0: players.append(Player(data, seed)) or players[-1]
    for it in players:
        it.app.run.stage.close()


def runs(folder):
    """The seed and the turn of each."""
    games = [json.loads(path.read_text("utf-8"))["game"] for path in folder.glob("run*.json") if path.exists()]
    return sorted((game["seed"], game["turns"]) for game in games)


def put(folder, seed, name="run.json"):
    take_turn(game := new_game(seed), Choose(0))
    Store(folder / "spare", "run", "a saved game", Save).save(Save.of(game, []))
    (folder / "spare" / "run.json").replace(folder / name)
    shutil.rmtree(folder / "spare")


def break_the_disk(monkeypatch):
    def fsync(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


@pytest.mark.parametrize("title_first", [True, False])
def test_a_second_game_neither_replaces_nor_deletes_the_first_ones_run(player, data, title_first):
    second = player(2) if title_first else None
    player(1).choose("New game")
    second = (second or player(2)).choose("New game")
    assert runs(data) == [(1, 0), (2, 0)]
    second.die()
    assert runs(data) == [(1, 0)]


def test_a_title_made_before_a_run_was_saved_asks_about_it_and_offers_it(player, data):
    asking, returning = player(2), player(3)
    player(1).choose("New game").wait(2).app.quit()
    assert asking.choose("New game").page == "ReplacePage" and runs(data) == [(1, 2)]
    returning.app.page.on_activate()
    assert returning.choose("Continue").app.game.turns == 2


def test_continue_takes_the_run_as_it_is_now_and_never_one_that_has_ended(player, data):
    put(data, 1)
    first, second, third = player(), player(), player()
    first.choose("Continue").wait(3).app.quit()
    assert second.choose("Continue").app.game.turns == 3
    second.die()
    assert third.choose("Continue").page == "TitlePage" and "Continue" not in third.labels()


def test_two_games_that_continue_one_run_each_keep_their_own(player, data):
    put(data, 1)
    first = player().choose("Continue")
    player().choose("Continue").app.quit()
    assert runs(data) == [(1, 0)]
    player().choose("Continue").wait(2).app.quit()
    assert runs(data) == [(1, 0), (1, 2)]
    first.app.quit()
    player().choose("Continue", "turn 0").die()
    assert runs(data) == [(1, 2)]


def test_dying_in_a_run_that_is_open_elsewhere_leaves_it(player, data):
    player(1).choose("New game")
    player().choose("Continue").die()
    assert runs(data) == [(1, 0)]


@pytest.mark.parametrize(("ending", "left"), [("quit", [(1, 1), (9, 0)]), ("die", [(9, 0)])])
def test_a_file_that_something_else_has_rewritten_is_no_longer_ours(player, data, ending, left):
    first = player(1).choose("New game")
    put(data, 9)
    first.wait(1).app.quit() if ending == "quit" else first.die()
    assert runs(data) == left


def test_a_run_left_for_the_title_is_not_written_again(player, data):
    first = player(1).choose("New game")
    first.app.leave_run()
    player().choose("Continue").die()
    first.app.quit()
    assert first.app.has_quit and runs(data) == []


def test_only_the_run_that_was_shown_is_given_up(player, data):
    put(data, 1)
    late = player(2).choose("New game")
    player().choose("Continue").wait(2).app.quit()
    late.choose("Yes")
    assert runs(data) == [(1, 2), (2, 0)]
    player(3).choose("New game", "Yes")
    assert runs(data) == [(2, 0), (3, 0)]


def test_every_run_in_the_folder_can_be_continued(player, data):
    for seed in range(1, 11):
        put(data, seed, f"run-{seed}.json")
        os.utime(data / f"run-{seed}.json", (seed, seed))
    one = player(11).choose("New game", "start another")
    for seed in range(1, 12):
        one.app.leave_run()
        one.choose("Continue", *["Older runs"] * (seed <= 3)).shot()
        next(it for it in one.app.page.choices() if it.value == f"Seed {seed}").act()
        assert one.app.game.seed == seed


def test_two_games_change_different_settings(player, data):
    (data / "settings.json").write_text('{"version": 1, "keys": {"map": "z", "rest": "v"}}')
    first, second = player().app, player().app
    first.settings.shake = 0.5
    for command, key in {"fire": "q", "wall": "p", "pack": "z"}.items():
        first.keys.bind(command, key)
    first.keep_settings()
    second.settings.high_contrast = True
    second.keys.bind("frost", "q")
    second.keep_settings()
    third = player().app
    assert (third.settings.shake, third.settings.high_contrast, third.problems()) == (0.5, True, [])
    assert third.settings.keys == {"rest": "v", "wall": "p", "pack": "z", "frost": "q"}


def test_the_first_quit_warns_whatever_failed_before(player, data, monkeypatch):
    one = player().choose("New game").wait(1)
    break_the_disk(monkeypatch)
    one.app.settings.shake = 0
    one.app.keep_settings()
    one.app.quit()
    assert not one.app.has_quit and any(it.startswith("Not saved!") for it in one.app.problems())
    one.wait(1).app.quit()
    assert not one.app.has_quit
    one.app.quit()
    assert one.app.has_quit


def test_settings_that_failed_are_written_on_quitting(player, monkeypatch):
    app = player().app
    with monkeypatch.context() as patch:
        break_the_disk(patch)
        app.settings.shake = 0
        app.keep_settings()
    app.quit()
    assert app.has_quit and player().app.settings.shake == 0


def test_a_failure_shows_on_a_page_that_has_no_log(player, monkeypatch):
    one = player()
    one.app.page.on_key("Enter")
    before = one.shot()
    one.app.game.turns += 1
    break_the_disk(monkeypatch)
    one.app.quit()
    assert one.page == "StoryPage" and differs(one.shot(), before).sum() > 1000


def test_a_failed_background_write_is_told_and_tried_again(player, data, monkeypatch):
    one = player().choose("New game")
    with monkeypatch.context() as patch:
        break_the_disk(patch)
        one.wait(1).until(one.app.problems)
        assert "No space left" in one.app.page.problems()[0]
    one.until(lambda: not one.app.problems())
    assert runs(data) == [(0, 1)]


def test_play_goes_on_over_a_stalled_disk_and_the_late_write_revives_no_run(player, data, monkeypatch):
    one, stalled, go_on = player().choose("New game"), threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: (stalled.set(), go_on.wait(60)))
    one.wait(1).until(stalled.is_set)
    one.wait(2).app.update(0.1)
    one.app.game.hero.health = 0
    one.app.page.act(None)
    one.until(lambda: one.page == "EndingPage")
    assert runs(data) == [(0, 0)]
    go_on.set()
    one.until(lambda: not list(data.iterdir()))
    one.app.quit()
    assert runs(data) == []


@needs_links
def test_a_linked_save_is_written_and_deleted_through_its_link(player, data, tmp_path):
    put(tmp_path, 1)
    (link := data / "run.json").symlink_to(tmp_path / "run.json")
    player().choose("Continue").wait(1).app.quit()
    assert link.is_symlink() and runs(tmp_path) == [(1, 1)]
    player().choose("Continue").die()
    assert link.is_symlink() and runs(tmp_path) == []
    assert not player(2).choose("New game").app.problems() and runs(tmp_path) == [(2, 0)]


@needs_links
def test_a_link_into_a_missing_folder_is_named_and_kept(player, data, tmp_path):
    (link := data / "run.json").symlink_to(tmp_path / "unplugged" / "run.json")
    one = player(1)
    assert str(link) in one.app.problems()[0]
    one.choose("New game")
    assert link.is_symlink() and runs(data) == [(1, 0)]


@pytest.mark.slow
def test_a_killed_game_loses_at_most_a_few_turns_and_leaves_nothing_behind(player, data):
    command = [sys.executable, ROOT / "tests" / "scripts" / "waiting.py", data, "30"]
    with subprocess.Popen(command, env=user_environment(), stdout=subprocess.PIPE, text=True) as game:
        try:
            assert game.stdout.readline().strip() == "30"
        finally:
            game.kill()
    one = player()
    assert [it.name for it in data.iterdir()] == ["run.json"]
    assert one.choose("Continue").app.game.turns >= 27


OLD_RUN = ROOT / "tests" / "formats" / "run-1.json"


def test_a_run_of_version_1_is_written_back_whole(player, data):
    shutil.copy(OLD_RUN, data / "run.json")
    one = player()
    one.app.page.on_key("Enter")
    (data / "run.json").unlink()
    one.app.quit()
    old, new = json.loads(OLD_RUN.read_bytes()), read_save(data / "run.json")
    assert new.log == old["log"] and new.game.state_hash() == read_save(OLD_RUN).game.state_hash()
    assert all(new.state[name] == old["game"][name] for name in ("seed", "turns", "level", "pack", "equipped"))


@pytest.mark.parametrize("is_linked", [False, pytest.param(True, marks=needs_links)])
def test_a_resumed_file_in_the_data_folder_is_never_written_deleted_or_locked(player, data, tmp_path, is_linked):
    put(folder := tmp_path if is_linked else data, 1)
    path, before = folder / "run.json", (folder / "run.json").read_bytes()
    if is_linked:
        (data / "run.json").symlink_to(path)
    one = player(2)
    one.app.run_on_from(path, read_save(path))
    assert runs(data) == [(1, 0), (1, 0)] and one.wait(2).app.save() and runs(data) == [(1, 0), (1, 2)]
    assert [it.path.name for it in one.app.saves.read_all() if it.is_in_use()] == ["run-2.json"]
    one.app.leave_run()
    one.choose("New game", "Yes").app.leave_run()
    one.choose("Continue").die()
    assert runs(data) == [(1, 0)] and path.read_bytes() == before


def test_the_bot_resumes_a_save_of_the_last_release_with_pictures_and_without(window, rampfire, tmp_path):
    shutil.copy(OLD_RUN, "old.json")
    alone, start = json.loads(rampfire("play --resume old.json --bot --turns 9 --json")), read_save(OLD_RUN).game
    assert (alone["seed"], alone["turns"]) == (start.seed, start.turns + 9)
    assert json.loads(rampfire("play --resume old.json --record end.png --turns 9 --json")) == alone
    assert {it.name for it in tmp_path.iterdir()} == {"old.json", "end.png"}
    assert (tmp_path / "old.json").read_bytes() == OLD_RUN.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.json --bot", "missing.json"),
        ("damaged.json --bot", "damaged.json.*checksum"),
        ("cut.json --record out.gif", "cut.json"),
        ("newer.json --bot", "version 99"),
        (". --bot", "folder|directory"),
        ("save.png --seed 0 --bot", "--seed"),
        ("save.png --record save.png", "is an input"),
        ("save.png --record twin.png", "is an input"),
        (".rampfire-1.part", "resume a copy"),
    ],
)
def test_a_resume_that_cannot_be_done_says_why_and_changes_no_file(rampfire, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setattr("rampfire.tools.cli.play.has_display", lambda: True)
    text = OLD_RUN.read_text("utf-8")
    texts = {"damaged.json": text.replace('"checksum":"', '"checksum":"0'), "newer.json": '{"version": 99}'}
    for name, content in (texts | {"cut.json": text[:99], "save.png": text, ".rampfire-1.part": text}).items():
        (tmp_path / name).write_text(content, "utf-8")
    (tmp_path / "twin.png").hardlink_to(tmp_path / "save.png")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=message):
        rampfire(f"play --resume {arguments}")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_real_window_resumes_a_file_in_a_save_of_its_own(window, display, tmp_path):
    (folder := tmp_path / "rampfire").mkdir()
    put(folder, 5)
    desktop, before = Desktop(display, tmp_path), (folder / "run.json").read_bytes()
    with desktop.running("rampfire", (255, 216, 96), "play", "--resume", str(folder / "run.json")):
        desktop.keys("space", "period", "Escape", "Up", "Return")
    assert runs(folder) == [(5, 0), (5, 2)] and (folder / "run.json").read_bytes() == before
