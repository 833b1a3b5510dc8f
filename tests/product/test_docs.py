"""Everything that the docs show must run."""

import ast
import importlib
import inspect
import re
import runpy
import tomllib
from functools import cache, partial

import pytest
from public_names import public_names
from samples import TILESET, aseprite
from support import ROOT, as_image, differs, noise, python, read, user_environment
from tiled_writer import layer, tmx

from authoring.lessons import INSTRUCTION
from authoring.pictures import PICTURES
from authoring.public import MODULES
from rampfire.systems.packs import pack_folder

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = [path for path in sorted((ROOT / "examples").glob("*.py")) if not path.name.startswith("test_")]
BLOCKS = {
    f"{page.name} {number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    if not INSTRUCTION.match(code)  # test_lessons.py runs those
}


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    """The files that the docs suppose a user has."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "art" / "cloak").mkdir(parents=True)
    for name in ("troll", "strip", "dungeon", "cloak/gray", "cloak/red"):
        as_image(noise(67 if name == "dungeon" else 64, 16)).save(f"art/{name}.png")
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


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


@cache
def anchors_of(page):
    """As a git host makes them from headings."""
    headings = re.findall(r"^#+ (.+)", re.sub(r"\]\(.*?\)", "", prose_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each link within the repository."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def test_links_lead_somewhere():
    links = [(page.name, file, anchor) for page in PAGES for file, anchor in links_of(page)]
    assert len(links) > 500
    assert [link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors_of(link[1]))] == []


def test_every_picture_is_shown_is_small_and_has_a_script():
    files = set((ROOT / "docs" / "images").iterdir())
    assert files == {file for page in PAGES for file, _ in links_of(page) if file.parent.name == "images"}
    assert {file.stem for file in files} == set(PICTURES)
    assert [file.name for file in files if file.stat().st_size > 100_000] == []


@pytest.mark.slow
def test_every_picture_can_be_drawn(window):
    """Those that come from running a program are left to test_lessons.py."""
    for name, draw in PICTURES.items():
        if not isinstance(draw, partial):
            assert len(draw().convert("RGB").getcolors(1 << 24)) > 8, name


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


def test_the_reference_lists_just_the_public_names(window):
    exported = {module: importlib.import_module(module) for module in MODULES}
    assert public_names() == {
        name: {it for it in module.__all__ if not inspect.ismodule(getattr(module, it))}
        for name, module in exported.items()
    }


@pytest.mark.parametrize("module", MODULES)
def test_the_reference_has_the_real_signatures(window, module):
    """It is made without importing anything, so it could be wrong about what a decorator does."""
    page = (ROOT / "docs" / "reference" / f"{module.rpartition('.')[2]}.md").read_text("utf-8")
    imported = importlib.import_module(module)
    shown = re.findall(r"^## (\w+)\n\n```py\n(?:class )?(\1\(.*?)\n```", page, re.DOTALL | re.MULTILINE)
    assert shown
    for name, signature in shown:
        written = ast.parse(f"def {signature}: ...").body[0].args
        real = inspect.signature(getattr(imported, name)).parameters.values()
        placed = [it.name for it in real if it.kind <= it.POSITIONAL_OR_KEYWORD]
        assert [it.arg for it in written.posonlyargs + written.args] == placed, name
        assert [it.arg for it in written.kwonlyargs] == [it.name for it in real if it.kind == it.KEYWORD_ONLY], name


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
