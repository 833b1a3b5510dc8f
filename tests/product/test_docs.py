"""Everything that the docs show must run."""

import importlib
import re
import runpy
import tomllib

import pytest
from samples import TILESET, aseprite
from support import ROOT, as_image, differs, noise, python, read, user_environment
from tiled_writer import layer, tmx

from rampfire.systems.packs import pack_folder

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [path for path in sorted((ROOT / "examples").glob("*.py")) if not path.name.startswith("test_")]
BLOCKS = {
    f"{page.name} {number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    """The files that the docs suppose a user has."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "art" / "cloak").mkdir(parents=True)
    for name in ("troll", "strip", "dungeon", "cloak/gray", "cloak/red"):
        as_image(noise(64, 16)).save(f"art/{name}.png")
    as_image(noise()).save("art/smoke.gif", save_all=True, append_images=[as_image(noise(seed=1))])
    tags = [{"name": name, "from": 0, "to": 3} for name in ("walk", "attack")]
    (tmp_path / "art" / "hero.json").write_text(aseprite(tags))
    (tmp_path / "art" / "ground.tsx").write_text(TILESET)
    things = '<objectgroup><object name="start" x="8" y="8"><point/></object><object gid="2" y="16"/></objectgroup>'
    town = layer([[1, 2, 3]] * 2) + layer([[0, 0, 4]] * 2, 'name="Walls"') + layer([[4, 0, 0]] * 2, 'name="Roofs"')
    tileset = '<tileset firstgid="1" source="ground.tsx"/>'
    (tmp_path / "art" / "town.tmx").write_text(tmx(town + things, tileset, tilewidth=16, tileheight=16))
    (tmp_path / "art" / "sunset.hex").write_text("000000\nff8000\n")
    pack_folder("art/cloak", "packed")


@pytest.mark.parametrize("block", BLOCKS)
def test_code_blocks_run(window, users_folder, tmp_path, block):
    (script := tmp_path / "block.py").write_text(BLOCKS[block], "utf-8")
    if stage := runpy.run_path(str(script)).get("stage"):
        stage.close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.findall(r"^## (.+)\n\n\S", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[0] == version


@pytest.mark.slow
def test_the_testing_page_works_in_an_empty_project(window, pytester, monkeypatch):
    monkeypatch.setattr("os.environ", user_environment())
    pytester.makeconftest(BLOCKS["testing.md 0"])
    pytester.makepyfile(BLOCKS["testing.md 1"])
    pytester.runpytest_subprocess().assert_outcomes(passed=2, failed=1)
    pytester.runpytest_subprocess("--update-references").assert_outcomes(passed=3)


def test_the_reference_names_every_public_name():
    text = (ROOT / "docs" / "reference.md").read_text("utf-8")
    sections = dict(re.findall(r"^## `(.+)`\n((?:(?!## ).*\n)*)", text, re.MULTILINE))
    assert len(sections) > 10
    for module, section in sections.items():
        imported, named = importlib.import_module(module), set(re.findall(r"`(\w+)`", section))
        assert all(hasattr(imported, name) for name in named), module
        assert set(getattr(imported, "__all__", ())) <= named, module


def run_example(window, path, seconds):
    """Its first picture, and its picture a while after Space."""
    environment = {"ARCADE_HEADLESS": "1"} if window.headless else {}
    done = python(ROOT / "tests" / "scripts" / "example.py", path, str(seconds), PYGLET_AUDIO="silent", **environment)
    assert done.returncode == 0, done.stderr
    return [read(f"{name}.png")[0] for name in ("first", "later")]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_example_runs(window, users_folder, path):
    if "class Demo" in path.read_text("utf-8"):
        first, later = run_example(window, path, 0.5)
        assert differs(first, first[0, 0]).sum() > 2000 and differs(first, later).sum() > 2000
    else:
        done = python("-m", "pytest", "-n0", "-p", "no:cacheprovider", path.with_stem(f"test_{path.stem}"))
        assert "3 passed" in done.stdout, done.stdout


def test_the_first_program_shows_fire(window, users_folder, tmp_path):
    (path := tmp_path / "orc.py").write_text(BLOCKS["getting-started.md 0"])
    red, green, blue, _ = run_example(window, path, 1)[1].T
    assert ((red > 240) & (green > 100) & (blue < 80)).sum() > 500
