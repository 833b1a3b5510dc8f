"""Everything that the docs show must run."""

import re
import runpy

import pytest
from samples import TILESET, aseprite
from support import ROOT, as_image, noise, python

from rampfire.systems.packs import pack_folder

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@pytest.mark.parametrize("example", ["first_light", "own_sprites"])
def test_examples_draw_fire(window, example):
    script = f"""
import arcade, numpy, runpy
demo = runpy.run_path({str(ROOT / "examples" / f"{example}.py")!r})["Demo"]()
demo.on_update(1)
demo.on_draw()
red, green, blue, _ = numpy.array(arcade.get_image(), int).T
print(((red > 240) & (green > 100) & (blue < 80))[:300].sum())
"""
    done = python("-c", script, PYGLET_AUDIO="silent", **{"ARCADE_HEADLESS": "1"} if window.headless else {})
    assert int(done.stdout) > 500, done.stderr
