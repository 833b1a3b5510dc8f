"""Saves and settings."""

import json
import random
import shutil

import msgspec
import pytest
from support import ROOT, python

from rampfire.game.rules.bot import Bot
from rampfire.game.rules.turn import take_turn
from rampfire.game.rules.worlds import new_game
from rampfire.game.storage import Save, Settings, Store

FORMATS = ROOT / "tests" / "formats"


def saves(folder):
    return Store(folder, "run", "a saved game", Save)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_game_saved_and_loaded_at_random_turns_ends_the_same(tmp_path, seed):
    def play(chance):
        game, bot, rng, store = new_game(seed), Bot(), random.Random(seed), saves(tmp_path / "é 存档")
        while game.outcome == "playing":
            take_turn(game, bot.choose(game))
            if rng.random() < chance and game.outcome == "playing":
                store.save(Save.of(game, []))
                game = store.load().game
        return game.state_hash()

    assert play(0.04) == play(0)


@pytest.mark.parametrize(
    "resave", [str, lambda text: "\ufeff" + json.dumps(json.loads(text), indent=1).replace("\n", "\r\n")]
)
def test_version_1_opens_whole(tmp_path, resave):
    text = (FORMATS / "run-1.json").read_text("utf-8")
    (tmp_path / "run.json").write_text(resave(text), "utf-8", newline="")
    save = saves(tmp_path).load()
    old, new = json.loads(text), json.loads(msgspec.json.encode(Save.of(save.game, save.log)))
    assert not any(it.pop("threat", None) for it in new["game"]["creatures"])
    # The offer of the boon that she is owed has used some random numbers.
    assert {**{it: new["game"][it] for it in old["game"]}, "random": 0} == {**old["game"], "random": 0}
    assert (new["log"], len(save.game.spells), save.game.owed, len(save.game.offer)) == (old["log"], 6, ["boon"], 3)
    assert (save.game.level.depth, save.game.fragments) == (2, 1) and save.game.hero.statuses

    shutil.copy(FORMATS / "settings-1.json", tmp_path / "settings.json")
    settings = Store(tmp_path, "settings", "a settings file", Settings).load()
    assert (settings.speed, settings.shake, settings.keys) == ("instant", 0.5, {"fire": "ü"})


@pytest.mark.parametrize("name", ["run-1.json", "run-1-town.json", "run-1-den.json", "run-2.json"])
def test_a_save_of_each_version_can_be_played_to_a_win(tmp_path, name):
    shutil.copy(FORMATS / name, tmp_path / "run.json")
    game, bot = saves(tmp_path).load().game, Bot()
    for _ in range(4000):
        game.hero.health = game.hero.most_health
        take_turn(game, bot.choose(game))
        if game.outcome != "playing":
            break
    assert game.outcome == "won"


def test_version_2_opens_unchanged(tmp_path):
    shutil.copy(FORMATS / "run-2.json", tmp_path / "run.json")
    save = saves(tmp_path).load()
    assert json.loads(msgspec.json.encode(Save.of(save.game, save.log))) == json.loads(
        (FORMATS / "run-2.json").read_bytes()
    )
    assert any(it.threat for it in save.game.creatures) and len(save.game.boons) > 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "Invalid JSON"),
        (lambda text: "", "Invalid JSON"),
        (lambda text: text.replace('"fragments":1', '"fragments":4'), "checksum"),
        (lambda text: text.replace('"version":1', '"version":3'), "version 3"),
        (lambda text: "[]", "not a saved game"),
    ],
)
def test_a_damaged_or_newer_save_is_named_and_kept(tmp_path, spoil, cause):
    (path := tmp_path / "run.json").write_text(spoilt := spoil((FORMATS / "run-1.json").read_text("utf-8")), "utf-8")
    store = saves(tmp_path)
    assert store.load() is None and str(path) in store.problems[0] and cause in store.problems[0]
    store.save(Save.of(new_game(5), []))
    store.save(Save.of(new_game(6), []))
    assert saves(tmp_path).load().game.seed == 6 and len(list(tmp_path.glob("*.json"))) == 2
    store.delete()
    assert list(tmp_path.iterdir()) == [path] and path.read_text("utf-8") == spoilt


def test_settings_that_are_not_utf_8_are_named_and_kept(tmp_path):
    (path := tmp_path / "settings.json").write_bytes(ansi := b'{"version": 1, "keys": {"fire": "\xe9"}}')
    store = Store(tmp_path, "settings", "a settings file", Settings)
    assert store.load() is None and "not UTF-8" in store.problems[0]
    store.save(Settings())
    assert path.read_bytes() == ansi


def test_a_kill_in_mid_save_loses_nothing(tmp_path):
    saves(tmp_path).save(Save.of(new_game(5), []))
    script = f"""
import os, pathlib
from rampfire.game.rules.worlds import new_game
from rampfire.game.storage import Save, Store
os.fsync = lambda descriptor: (os.ftruncate(descriptor, 100), os._exit(9))
Store(pathlib.Path({str(tmp_path)!r}), "run", "a saved game", Save).save(Save.of(new_game(6), []))
"""
    assert python("-c", script).returncode == 9
    store = saves(tmp_path)
    assert store.load().game.seed == 5 and not store.problems
    assert [it.name for it in tmp_path.iterdir()] == ["run.json"]
