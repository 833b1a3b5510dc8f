"""A reader who follows the tutorial or a recipe in an empty folder gets what the page says."""

import re
import shutil

import numpy as np
import pytest
from support import KIT, differs, needs_kit

from authoring import lessons
from authoring.stand_ins import furnish

RECIPES = sorted(path.stem for path in (lessons.DOCS / "recipes").glob("*.md") if path.stem != "README")


def play(folder, files, script):
    lessons.write(files, folder)
    pictures, printed = lessons.play(folder, script)
    return [np.asarray(it, int) for it in pictures], printed


def count(picture, is_color):
    return is_color(*picture.T).sum()


def fire(red, green, blue):
    return (red > 240) & (green > 100) & (blue < 80)


def test_the_tutorial_ends_as_the_example_does():
    finished = {path.name: path.read_text("utf-8") for path in lessons.FINISHED.glob("*.py")}
    assert lessons.tutorial_files(8) == finished, "run docs/authoring/lessons.py"


@pytest.mark.parametrize("page", ["tutorial", *(f"recipes/{name}" for name in RECIPES)])
def test_every_block_says_where_it_goes(page):
    text = (lessons.DOCS / f"{page}.md").read_text("utf-8")
    assert all(map(lessons.INSTRUCTION.fullmatch, re.findall(r"^```(?:python|diff)\n(.*\n)", text, re.MULTILINE)))
    assert "main.py" in lessons.follow(text)


@pytest.mark.parametrize(("code", "times"), [("b\n", 0), ("a\na\n", 2)])
def test_a_diff_must_have_one_place_to_go(code, times):
    with pytest.raises(ValueError, match=f"{times} times"):
        lessons.follow(f"```python\n# x.py\n{code}```\n```diff\n# In x.py\n a\n+c\n```\n")


STEP_SHOWS = {
    1: fire,
    2: lambda red, green, blue: (red < 40) & (blue > 120),  # the pool
    3: fire,
    4: lambda red, green, blue: (red < 40) & (blue > red + 30) & (blue < 90),  # explored ground
    5: lambda red, green, blue: (red == 124) & (green == 224),  # a health bar
    6: lambda red, green, blue: (red > 170) & (green < 150) & (blue > 220),  # the doom
    7: lambda red, green, blue: (red < 120) & (green > 160) & (blue > 240),  # the stars
}


@pytest.mark.parametrize("step", [pytest.param(it, marks=[pytest.mark.slow] * (it != 7)) for it in STEP_SHOWS])
def test_each_step_of_the_tutorial_runs(window, tmp_path, step):
    (first, last), _ = play(tmp_path, lessons.tutorial_files(step), f"0.5 shot {lessons.STEP_PLAYS[step]}")
    before = count(first, STEP_SHOWS[step]) if step > 3 else 0
    assert count(last, STEP_SHOWS[step]) > before + 100
    if step == 3:
        hero = np.s_[5 * 48 : 6 * 48, 3 * 48 : 4 * 48]
        assert differs(first[hero], last[hero]).mean() > 0.5


@pytest.mark.slow
def test_the_tutorials_own_tests_pass(window, tmp_path):
    lessons.write(lessons.tutorial_files(8), tmp_path)
    assert "3 passed" in lessons.run_python(tmp_path, "-m", "pytest")
    assert (tmp_path / "doom.png").exists()


@pytest.mark.slow
def test_the_tutorials_game_survives_any_keys(window, tmp_path):
    """The first run leaves the hero dead, and the second every monster."""
    for keys in ("RIGHT " * 6 + "D " * 14, "RIGHT " * 6 + "SPACE " * 4):
        wandering = " ".join(np.random.default_rng(0).choice(["LEFT", "RIGHT", "UP", "DOWN", "D", "SPACE", "Q"], 80))
        (picture,), _ = play(tmp_path, lessons.tutorial_files(8), f"{keys} {wandering} 1 shot")
        assert picture.any()


@pytest.mark.slow
@pytest.mark.parametrize("name", RECIPES)
def test_each_recipe_runs_and_answers_its_keys(window, tmp_path, name):
    furnish(tmp_path)
    (first, second, *rest), printed = play(tmp_path, lessons.recipe_files(name), lessons.RECIPE_PLAYS[name])
    assert differs(first, first[0, 0]).sum() > 2000 and differs(first, second).sum() > 1000
    if name == "saving":
        assert np.abs(rest[0] - first).mean() < np.abs(second - first).mean() / 4
    if name == "sound":
        key, whoosh, boom = (float(line.split()[1]) for line in printed.splitlines())
        assert whoosh - key < 0.02 and 0.4 < boom - key < 0.6


@needs_kit
@pytest.mark.slow
@pytest.mark.parametrize("name", ["character-pack", "tiled-map"])
def test_recipes_take_real_artists_files(window, tmp_path, name):
    shutil.copytree(KIT / "figures" / "martial_hero", tmp_path / "hero")
    shutil.copytree(KIT / "maps" / "town", tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / "orthogonal-complex.tmx", tmp_path / "town.tmx")
    (first, second), _ = play(tmp_path, lessons.recipe_files(name), lessons.RECIPE_PLAYS[name])
    assert differs(first, second).sum() > 1000
