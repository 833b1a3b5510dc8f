"""Everything that the docs show must run."""

import re
import runpy

import pytest
from support import ROOT, python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = {
    f"{page.name} {number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.mark.parametrize("block", BLOCKS)
def test_code_blocks_run(window, tmp_path, block):
    (script := tmp_path / "block.py").write_text(BLOCKS[block], "utf-8")
    if stage := runpy.run_path(str(script)).get("stage"):
        stage.close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)]+)\)", page.read_text("utf-8"))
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
