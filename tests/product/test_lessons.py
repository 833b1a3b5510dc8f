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


@needs_kit
@pytest.mark.slow
def test_the_character_pack_takes_strips_of_many_sizes_and_large_tiles(window, tmp_path):
    (tmp_path / "hero").mkdir()
    sizes = {f"gothic-hero-{name}.png": (width, 48) for name, width in (("idle", 38), ("run", 66), ("attack", 96))}
    for name in sizes:
        shutil.copy(KIT / "figures" / "gothic_hero" / "strips" / name, tmp_path / "hero")
    code = lessons.recipe_files("character-pack")["main.py"]
    code = code.replace("OWN_FRAME_PX = {}", f"OWN_FRAME_PX = {sizes}").replace("TILE_PX = 48", "TILE_PX = 128")
    (picture,), _ = play(tmp_path, {"main.py": code}, "0.5 shot")
    columns = differs(picture, picture[0, 0]).any(axis=0)
    assert columns[:360].any() and columns[360:].any() and not (columns[0] or columns[-1])


@pytest.mark.slow
def test_the_tiled_recipe_keeps_the_hero_off_a_solid_layer(window, tmp_path):
    furnish(tmp_path)
    walls = f"""<layer name="Walls" width="15" height="9"><properties><property name="solid" type="bool" value="true"/>
    </properties><data encoding="csv">{",".join("1" * 135)}</data></layer><objectgroup"""
    (town := tmp_path / "town.tmx").write_text(town.read_text("utf-8").replace("<objectgroup", walls), "utf-8")
    (first, second), printed = play(tmp_path, lessons.recipe_files("tiled-map"), "0.5 shot RIGHT RIGHT 1 shot")
    assert differs(first, second).sum() < 3000 and "['start']" in printed and "'Walls': {'solid': True}" in printed
