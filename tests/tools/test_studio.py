"""The studio: its session and panels offscreen, and then a real window."""

import shutil
import time

import numpy as np
import pytest
from ase_writer import ase, cel, layer
from desktop import Desktop
from support import as_image, differs, noise, read

from rampfire.game.ui.lettering import text_width
from rampfire.game.ui.pen import RED, Pen
from rampfire.tools.studio.controls import effect_controls
from rampfire.tools.studio.panels import Panels
from rampfire.tools.studio.recipe import Recipe
from rampfire.tools.studio.session import Session
from rampfire.tools.studio.view import StudioDisplay
from rampfire.tools.testing import assert_same

PAINTED = """from dataclasses import dataclass, field
from typing import Literal
from rampfire.components import Effect, looks

@dataclass
class Painted(Effect):
    color: str = "{color}"
    amount: float = 1.0
    count: int = field(default=2, metadata={{"min": 1, "max": 5}})
    mood: Literal["calm", "wild"] = "calm"
    loud: bool = False

    def describe(self):
        return [{look}]
"""


def painted(path, color="#12fe34", look="looks.Tint(self.color, self.amount)"):
    """As an editor saves: a new file in the old one's place."""
    (draft := path.with_suffix(".tmp")).write_text(PAINTED.format(color=color, look=look))
    return draft.replace(path)


@pytest.fixture
def open_studio(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    sessions = []
    yield lambda *arguments, **options: (sessions.append(Session(Recipe(*arguments, **options))), sessions[-1])[1]
    for session in sessions:
        session.close()


def middle(session):
    return session.preview.frame(0.7, 1)[24, 24, :3].tolist()


def until(session, is_so):
    deadline = time.monotonic() + 30
    while not is_so():
        assert time.monotonic() < deadline, session.error
        time.sleep(0.02)
        session.update(0)


def test_errors_name_their_line_while_the_last_good_version_runs(open_studio, tmp_path):
    session = open_studio(path := painted(tmp_path / "mine.py"))
    assert middle(session) == [0x12, 0xFE, 0x34]
    for look, words in (
        ("oops(", "line 14: SyntaxError"),
        ("1 / 0", "line 14: ZeroDivisionError"),
        ("looks.Tint('rde')", "'red'"),
    ):
        painted(path, look=look)
        until(session, lambda words=words: words in session.error)
        assert "mine.py, line 14" in session.error and middle(session) == [0x12, 0xFE, 0x34]
    painted(path, "blue")
    until(session, lambda: middle(session) == [0, 0, 255] and not session.error)


def test_it_reloads_shaders_modules_ramps_and_images(open_studio, tmp_path):
    def shader(code):
        (tmp_path / "look.glsl").write_text(f"vec4 look(vec2 px) {{\n return {code};\n}}")

    (tmp_path / "my_colors.py").write_text("AMOUNT = 0")
    (tmp_path / "ramp.hex").write_text("ff0000\n")
    as_image(np.full((16, 16, 3), 9)).save("sprite.png")
    shader("sprite(px)")
    look = "looks.Shader('look.glsl'), looks.Tint('white', __import__('my_colors').AMOUNT)"
    path = painted(tmp_path / "mine.py", look=look)
    path.write_text("import my_colors\n" + path.read_text())
    session = open_studio(path, "sprite.png", "ramp.hex")
    assert middle(session) == [255, 0, 0]

    (tmp_path / "ramp.hex").write_text("000000\n00ff00\n")
    until(session, lambda: middle(session) == [0, 0, 0])
    as_image(np.full((16, 16, 3), 250)).save("sprite.png")
    until(session, lambda: middle(session) == [0, 255, 0])
    shader("sprite(px).rbga + nope")
    until(session, lambda: "look.glsl, line 2" in session.error)
    shader("sprite(px).rbga")
    until(session, lambda: middle(session) == [0, 0, 255])
    (tmp_path / "my_colors.py").write_text("AMOUNT = 1")
    until(session, lambda: middle(session) == [255, 255, 255])


def plain(gray):
    return np.full((16, 16, 4), (gray, gray, gray, 255), np.uint8)


def test_it_takes_and_reloads_aseprite_files_and_xml_atlases(open_studio, tmp_path):
    def save_ase(gray, mode=0):
        (tmp_path / "hero.ASE").write_bytes(ase([layer(mode=mode), cel(0, plain(gray))], size=(16, 16)))

    def save_xml(x):
        frame = f'<SubTexture x="{x}" y="0" width="16" height="16"/>'
        (tmp_path / "atlas.xml").write_text(f"<TextureAtlas>{frame}</TextureAtlas>")

    save_ase(10)
    (session := open_studio()).drop(tmp_path / "hero.ASE")
    assert middle(session) == [10] * 3
    save_ase(20, mode=2)
    until(session, lambda: "blend mode Screen" in session.error)
    save_ase(20)
    until(session, lambda: middle(session) == [20] * 3)

    as_image(np.hstack([plain(30), plain(40)])).save("atlas.png")
    save_xml(0)
    session.drop(tmp_path / "atlas.xml")
    assert middle(session) == [30] * 3
    save_xml(16)
    until(session, lambda: middle(session) == [40] * 3)
    as_image(np.hstack([plain(30), plain(50)])).save("atlas.png")
    until(session, lambda: middle(session) == [50] * 3)


def test_it_follows_a_folder_as_frames_come_and_go_and_when_it_is_made_anew(open_studio, tmp_path):
    def shows(*grays):
        def is_so():
            return [it[0, 0, 0] for it in session.preview.stage.images.frames(str(folder)).pixels.values()] == [*grays]

        until(session, is_so)

    (folder := tmp_path / "walk").mkdir()
    as_image(plain(10)).save(folder / "1.png")
    (session := open_studio()).drop(folder)
    assert middle(session) == [10] * 3
    as_image(plain(20)).save(folder / "2.png")
    shows(10, 20)
    (folder / "1.png").unlink()
    shows(20)
    shutil.rmtree(folder)
    folder.mkdir()
    until(session, lambda: "no image" in session.error)
    as_image(plain(30)).save(folder / "1.png")
    shows(30)


def test_controls_come_from_the_dataclass_and_a_bad_value_changes_nothing(open_studio, tmp_path):
    session = open_studio(painted(tmp_path / "mine.py"))
    controls = {it.name: it for it in effect_controls(session.preview.effects["painted"])}
    assert (controls["amount"].at(0.257), controls["count"].at(1), controls["mood"].stepped(1)) == (0.26, 5, "wild")
    assert controls["loud"].stepped(1) is True and controls["color"].choices

    panels = Panels(session, Pen(StudioDisplay((1280, 720))))
    for text, color, notice in (("(1, 2, 3)", [1, 2, 3], ""), ("gould", [1, 2, 3], "did you mean 'gold'")):
        panels.typing = (("effect", "painted", "color"), text)
        panels.finish_typing()
        assert middle(session) == color and notice in session.notice


@pytest.mark.parametrize(
    "options", [{"burst": "shatter"}, {"burst": "summon"}, {"transition": "hex_flip"}, {"backdrop": "lit room"}]
)
def test_scrubbing_gives_any_moment_in_any_order(open_studio, options):
    preview = open_studio(effects=["burning", "frozen"], **options).preview
    forward = [preview.frame(seconds, 2).astype(int) for seconds in (0.1, 1.2, 3.5)]
    for seconds, expected in zip((3.5, 1.2, 0.1), forward[::-1], strict=True):
        assert_same(preview.frame(seconds, 2), expected)
    assert differs(forward[0], forward[1]).any() and differs(forward[1], forward[2]).any()


def test_every_click_works_and_dropped_files_find_their_use(open_studio, tmp_path):
    session, display = open_studio(effects=["aura"], burst="shatter", transition="iris"), StudioDisplay((1280, 720))
    panels = Panels(session, pen := Pen(display))
    rng = np.random.default_rng(0)
    for _ in range(150):
        display.pointer = (rng.choice([rng.uniform(0, 240), rng.uniform(900, 1280)]), rng.uniform(380, 715))
        panels.lay_out()
        if display.pointer[1] < 680 or display.pointer[0] < 240:
            pen.click()
    assert len(session.recipe.effects) > 1 and any(session.recipe.values.values()) and not session.error

    as_image(noise(40, 20)).save(path := tmp_path / "dropped é.PNG")
    session.drop(path)
    assert session.preview.side_px == 120
    session.drop(tmp_path / "song.mp3")
    assert "drop an image" in session.notice


def test_exports_are_what_it_shows_and_overwrite_nothing(open_studio, tmp_path):
    session = open_studio(effects=["burning"], burst="shatter")
    (tmp_path / "orc-burning-1.png").write_text("mine")
    session.export_sheet()
    session.export_gif()
    assert (tmp_path / "orc-burning-1.png").read_text() == "mine" and read("orc-burning-1.gif").shape[1:3] == (288, 288)
    sheet = read("orc-burning-2.png")[0][::-1]
    assert sheet.shape == (6 * 48, 8 * 48, 4) and sheet[0, 0, 3] == 0
    assert_same(sheet[48:96, 4 * 48 : 5 * 48], session.preview.frame(1, 1, is_clear=True))
    assert differs(sheet[:48, :48], open_studio().preview.frame(0, 1, is_clear=True)).sum() > 50


@pytest.mark.parametrize("export", [Session.export_sheet, Session.export_gif])
def test_a_frame_that_fails_in_an_export_is_a_notice(open_studio, tmp_path, monkeypatch, export):
    session = open_studio()
    monkeypatch.setattr(session.preview.stage, "draw", lambda: 1 / 0)
    export(session)
    assert "ZeroDivisionError" in session.notice and not list(tmp_path.glob("orc*"))


def test_a_real_window_shows_each_save_of_an_effect_file(window, display, tmp_path):
    desktop, path = Desktop(display, tmp_path), painted(tmp_path / "mine.py")
    picture = (400, 100, 800, 460)
    with desktop.running("rampfire studio", (0x12, 0xFE, 0x34), "studio", "mine.py"):
        painted(path, "#fe12dc")
        desktop.wait_for((0xFE, 0x12, 0xDC), picture)
        painted(path, look="oops(")
        desktop.wait_for(RED)
        desktop.wait_for((0xFE, 0x12, 0xDC), picture)
        painted(path, "#1234fe")
        desktop.wait_for((0x12, 0x34, 0xFE), picture)
        desktop.wait_for(RED, shows=False)
        desktop.do("xdotool", "mousemove", 1130, 86, "click", 1, "type", "#abcdef")
        desktop.keys("Return")
        desktop.wait_for((0xAB, 0xCD, 0xEF), picture)
        desktop.keys("Escape", "ctrl+q")
    assert desktop.printed.startswith("Painted(color='#abcdef', amount=1.0")


def test_odd_files_neither_crash_it_nor_hold_it_up(open_studio, tmp_path):
    for folder, color in (("one", "red"), ("two", "blue")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "my_helper.py").write_text(f"COLOR = {color!r}")
        path = painted(tmp_path / folder / "mine.py", "no color", "looks.Tint(my_helper.COLOR, 1)")
        path.write_text("from __future__ import annotations\nimport my_helper\n" + path.read_text())
    session = open_studio(tmp_path / "one" / "mine.py")
    Panels(session, Pen(StudioDisplay((1280, 720)))).lay_out()
    assert ("calm", "wild") in [tuple(it.choices) for it in effect_controls(session.preview.effects["painted"])]
    (tmp_path / "bad.png").write_text("no image")
    session.drop(tmp_path / "bad.png")
    assert "bad.png" in session.notice and not session.error
    session.drop(path)
    assert middle(session) == [0, 0, 255]


def test_explanations_are_wrapped_and_lose_no_word(open_studio, monkeypatch):
    session, said = open_studio(effects=["burning"]), []
    panels = Panels(session, pen := Pen(StudioDisplay((1280, 720))))
    monkeypatch.setattr(pen, "text", lambda x, y, text, *_: said.append((x + text_width(text), text)))
    panels._steps()
    steps, (left, _, width, _) = session.preview.explain(), panels.stage_box
    assert " ".join(text for _, text in said) == " ".join(
        f"{it.effect}, {it.route}, {it.outcome}: {it.reason}" for it in steps
    )
    assert len(said) > 2 * len(steps) and max(said)[0] < left + width
