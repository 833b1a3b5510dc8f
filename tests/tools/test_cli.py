import json
import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from support import as_image, needs_links, noise, python, read

from rampfire.systems.ramps import read_atlas
from rampfire.tools.testing import assert_same

HEXED = """
from dataclasses import dataclass
from rampfire.components import Effect, looks

@dataclass
class SoulHexed(Effect):
    strength: float = 1.0

    def describe(self) -> list[looks.Look]:
        return [looks.Tint("#8040c0", amount=0.5 * self.strength), looks.Outline("violet", width=1)]
"""


def test_render_centers_scales_and_pads_on_a_clear_background(window, rampfire):
    as_image(pixels := noise(5, 8)).save("in.png")
    rampfire("render in.png --scale 3 --pad 2 -o out.png")
    assert_same(read("out.png")[0], np.pad(pixels, ((2, 2), (2, 2), (0, 0))).repeat(3, 0).repeat(3, 1))


def test_render_writes_straight_alpha(window, rampfire):
    as_image(pixels := noise(alpha=128)).save("in.png")
    rampfire("render in.png --pad 0 -o out.png")
    assert_same(read("out.png")[0], pixels, within=2)


@pytest.mark.parametrize("saved_as", [HEXED.encode(), b"\xef\xbb\xbf" + HEXED.replace("\n", "\r\n").encode()])
def test_render_takes_a_users_effect_from_their_file(window, rampfire, tmp_path, saved_as):
    (tmp_path / "mine.py").write_bytes(saved_as)
    as_image(pixels := noise()).save("in.png")
    rampfire("render in.png --load mine.py --effect soul_hexed --background black -o out.png")
    frame = read("out.png")[0]
    assert_same(frame[16:32, 16:32], (pixels + np.array([0x80, 0x40, 0xC0, 255])) / 2, within=1)
    assert frame[15, 20].tolist() == [238, 130, 238, 255]
    assert "soul_hexed" in rampfire("list effects --load mine.py").split()


def test_render_places_a_burst(window, rampfire):
    rampfire("render orc --effect burning --burst shatter --progress 0.125 -o shatter.png")
    rampfire("render orc --effect burning --burst summon --progress 0.875 -o summon.png")
    assert_same(read("shatter.png"), read("summon.png"))


def test_a_gif_is_the_whole_burst(window, rampfire):
    rampfire("render orc -o whole.png")
    rampfire("render orc --burst shatter -o out.gif")
    frames, whole = read("out.gif"), read("whole.png")[0]
    assert len(frames) > 10 and not frames[-1][..., 3].any()
    assert_same(frames[0] * frames[0][..., 3:] // 255, whole, within=12)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("render gone.png -o out.png", "gone.png: no such image file"),
        ("render bad.py -o out.png", "bad.py: not an image"),
        ("render ork -o out.png", "did you mean 'orc'"),
        ("render orc --effect burnin -o out.png", "did you mean 'burning'"),
        ("render orc --ramp fier -o out.png", "did you mean 'fire'"),
        ("render orc --frame 3 -o out.png", "no frame 3"),
        ("render orc --time nan -o out.png", "--time"),
        ("render orc --progress 2 -o out.png", "--progress"),
        ("render orc --scale -1 -o out.png", "--scale"),
        ("render orc --scale 9999 -o out.png", "8192"),
        pytest.param("render orc --scale 170 -o out.gif", "a GIF may hold", marks=pytest.mark.slow),
        ("render orc --pad -1 -o out.png", "--pad"),
        ("render orc --background blak -o out.png", "did you mean 'black'"),
        ("render orc -o out.jpg", "must end in .png or .gif"),
        ("render orc -o gone/out.png", "no folder gone"),
        ("render in.png -o ./in.png", "is an input"),
        ("render orc --load gone.py -o out.png", "gone.py: no such file"),
        ("render orc --load bad.py -o out.png", "bad.py, line 2: SyntaxError"),
        ("render orc --load raises.py --effect soul_hexed -o out.gif", "raises.py, line 10: ZeroDivisionError"),
        ("render orc --load exits.py -o out.png", "exits.py exits"),
        (f"render orc -o {'a' * 300}.png", f"aaa.png: .*{'cannot write' if sys.platform == 'win32' else 'too long'}"),
        ("render orc --grid 8 -o out.png", "orc is built in"),
        ("list efects", "did you mean 'effects'"),
        ("play --bot --turns -1", "--turns"),
        ("play --record out.gif --turns 9999", "--turns for a GIF"),
    ],
)
def test_bad_input_gets_a_short_message_and_writes_nothing(window, rampfire, tmp_path, command, message):
    as_image(noise()).save("in.png")
    (tmp_path / "exits.py").write_text("raise SystemExit")
    (tmp_path / "bad.py").write_text("\ndef (")
    (tmp_path / "raises.py").write_text(HEXED.replace("0.5 *", "1 / 0 *"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=message):
        rampfire(command)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_gif_past_its_limit_is_refused(window, rampfire, tmp_path, monkeypatch):
    monkeypatch.setattr("rampfire.tools.output.MAX_GIF_PIXELS", 10_000)
    with pytest.raises(SystemExit, match="a GIF may hold 10,000 pixels"):
        rampfire("render orc -o out.gif")
    assert not list(tmp_path.iterdir())


WEARING = """
from dataclasses import dataclass
from pathlib import Path
from PIL import Image
from rampfire.components import Effect, Sheet, looks

{setup}

@dataclass
class Smoking(Effect):
    def describe(self):
        return [{look}]
"""
RED = "looks.Tint('red')"


@pytest.mark.parametrize(
    ("setup", "look", "out"),
    [
        ("", "looks.Overlay('strip.png')", "strip.png"),
        ("", "looks.Overlay('hero.gif')", "hero.gif"),
        ("", "looks.Overlay(Sheet('strip.png', 16))", "strip.png"),
        ("", "looks.Overlay('hero.json')", "strip.png"),
        ("", "looks.Overlay('ground.tsx')", "strip.png"),
        pytest.param("", "looks.Overlay('link.png')", "strip.png", marks=needs_links),
        pytest.param("", "looks.Overlay('strip.png')", "link.png", marks=needs_links),
        ("", "looks.Overlay('solid', ramp='ramp.png')", "ramp.png"),
        ("Image.open('strip.png').close()", RED, "strip.png"),
        ("try: Path('strip.png').read_bytes()\nexcept Exception: pass", RED, "strip.png"),
    ],
)
def test_render_keeps_a_file_that_an_effect_reads(window, folder, rampfire, setup, look, out):
    (folder / "fx.py").write_text(WEARING.format(setup=setup, look=look))
    if "link.png" in look + out:
        (folder / "link.png").symlink_to("strip.png")
    as_image(noise(256, 1)).save("ramp.png")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(SystemExit, match=f"{out} is an input"):
        rampfire(f"render orc --load fx.py --effect smoking -o {out}")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "command",
    [
        "render orc --ramp ramp.png#0 -o ramp.png",
        "render hero.json -o strip.png",
        "transition strip.png black white -o strip.png",
        "transition burn ground.tsx white -o strip.png",
        "transition mask.glsl black white --set mask=strip.png --progress 0 -o strip.png",
        "ramp extract hero.json hero.gif -o new.png --compare strip.png",
        "ramp import ramp.png -o ramp.png",
    ],
)
def test_a_named_input_is_refused_before_anything_is_drawn(window, folder, rampfire, monkeypatch, command):
    as_image(noise(256, 1)).save("ramp.png")
    (folder / "mask.glsl").write_text("uniform sampler2D mask;\nvec4 transition(vec2 uv) { return texture(mask, uv); }")
    monkeypatch.setattr("rampfire.tools.canvas.Canvas.capture", lambda *_: pytest.fail("a frame was drawn"))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(SystemExit, match="is an input"):
        rampfire(command)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    "command",
    ["render hero.json", "transition burn hero.gif black", "ramp extract hero.json hero.gif", "ramp import a.hex"],
)
def test_a_command_replaces_its_own_output_which_the_next_may_read(window, folder, rampfire, command):
    (folder / "a.hex").write_text("000000\nff8000\n")
    rampfire(f"{command} -o out.png")
    expected = read("out.png")
    rampfire("render out.png -o next.png")
    as_image(noise()).save("out.png")
    rampfire(f"{command} -o out.png")
    assert_same(read("out.png"), expected)


def test_wildcards_are_expanded_on_windows_alone(rampfire, tmp_path, monkeypatch):
    for name in ("dusk", "dawn"):
        (tmp_path / f"{name}.gpl").write_text("GIMP Palette\n0 0 0\n255 128 0\n")
    (tmp_path / "mine.py").write_text(HEXED)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "posix"}))
    with pytest.raises(SystemExit, match=r"\*\.gpl"):
        rampfire("ramp import *.gpl -o ramps.png")
    monkeypatch.setattr("click.core.os.name", "nt")
    rampfire("ramp import *.gpl -o ramps.png")
    assert read_atlas("ramps.png").keys() == {"dusk", "dawn"}
    assert "soul_hexed" in rampfire("list effects --load m*.py").split()
    assert json.loads(rampfire("--bot --turns 1 --json"))["turns"] == 1


def test_list_prints_one_name_a_line(rampfire):
    assert {"aura", "burning", "frozen", "poisoned"} < set(rampfire("list effects").splitlines())
    assert "hellfire" in rampfire("list ramps").splitlines()


def test_the_game_is_the_same_with_pictures_and_without(window, rampfire):
    alone = json.loads(rampfire("play --bot --seed 3 --turns 40 --json"))
    assert alone.keys() == {"seed", "turns", "outcome", "state_hash"} and alone["turns"] == 40
    assert json.loads(rampfire("--bot --seed 3 --turns 40 --json --record last.png")) == alone
    assert len(np.unique(read("last.png").reshape(-1, 4), axis=0)) > 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.slow
def test_with_no_display_it_records_a_gif_and_says_where_and_why(window, tmp_path):
    done = python("-m", "rampfire.tools.cli", "--turns", "2", cwd=tmp_path, XDG_CACHE_HOME=str(tmp_path))
    gif = tmp_path / "rampfire" / "demo.gif"
    assert done.returncode == 0 and "no display" in done.stderr and str(gif) in done.stdout
    assert Image.open(gif).n_frames > 20


@pytest.mark.skipif(sys.platform != "linux", reason="the advice is for Linux")
@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("EGL", "libegl1"),
        ("GL", "libgl1"),
        ("freetype", "libfreetype6"),
    ],
)
def test_a_missing_library_names_its_package(tmp_path, library, package):
    script = f"""
import ctypes, ctypes.util, sys
find, load = ctypes.util.find_library, ctypes.CDLL.__init__
ctypes.util.find_library = lambda name: None if name == {library!r} else find(name)
def refuse(self, name, *args, **kwargs):
    if "lib{library}." in str(name):
        raise OSError(f"{{name}}: cannot open shared object file: No such file or directory")
    load(self, name, *args, **kwargs)
ctypes.CDLL.__init__ = refuse
from rampfire.tools.cli import main
sys.argv = ["rampfire", "--turns", "0"]
main()
"""
    done = python("-c", script, cwd=tmp_path, XDG_CACHE_HOME=str(tmp_path))
    assert done.returncode == 1 and f"{package} " in done.stderr and "Traceback" not in done.stderr
