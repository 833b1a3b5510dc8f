"""Cues in `rampfire render` and the studio, and the rule that fills their fields."""

from dataclasses import dataclass

import pytest
from PIL import Image
from support import differs, read
from test_studio import open_studio, until  # noqa: F401

from rampfire.components import Frozen, cues
from rampfire.game.ui.pen import Pen
from rampfire.tools.cue_room.fields import make_cue
from rampfire.tools.studio.panels import Panels
from rampfire.tools.studio.view import StudioDisplay
from rampfire.tools.testing import Room, assert_same

ZAP = """from __future__ import annotations
from dataclasses import dataclass
from rampfire.components import cues

@dataclass(frozen=True)
class BigZap(cues.Cue):
    mage: int
    victim: cues.Place
    color: str = "{color}"

    def describe(self):
        return [cues.ScreenFlash(self.color, 0.5), cues.Missile(self.mage, self.victim), cues.Stain(self.victim){more}]

@dataclass(frozen=True)
class Vague(BigZap):
    color: str = "red"
    power: float = __import__("dataclasses").field(kw_only=True)
"""


def zap(path, color="#12fe34", more=""):
    path.write_text(ZAP.format(color=color, more=more))
    return path


def test_fields_are_filled_from_their_annotations_and_names():
    @dataclass(frozen=True)
    class Rain(cues.Cue):
        archer: int
        at: cues.Spot
        to: cues.Spot
        damage: int
        victims: tuple[int, ...] = ()
        arrows: int | None = None

    room = Room()
    assert make_cue(Rain, room) == Rain(1, room.foe_tiles[0], room.free_tile, 12, (2, 3, 4))
    assert make_cue(cues.Slash, room) == cues.Slash(at=2, source=1)
    assert make_cue(cues.Area, room) == cues.Area(room.shape, 1)
    assert make_cue(cues.Step, room) == cues.Step(2, room.free_tile, start=room.foe_tiles[0])
    assert make_cue(cues.Gain, room, {"entity": 1, "effect": "frozen"}) == cues.Gain(1, Frozen())


def test_render_makes_a_moment_a_contact_sheet_and_a_gif_of_a_users_cue(window, rampfire, tmp_path):
    zap(tmp_path / "mine.py")
    command = "render orc --load mine.py --cue big_zap"
    rampfire(f"{command} --set color=blue --time 0 -o first.png")
    assert (read("first.png")[0][..., :3] == (0, 0, 255)).all()
    rampfire(f"{command} -o sheet.png")
    sheet = read("sheet.png")[0][::-1]
    assert sheet.shape == (3 * 144, 4 * 208, 4) and sheet[0, 0, 1] > 150 > sheet[-1, -1, 1]
    rampfire(f"{command} -o zap.gif")
    with Image.open("zap.gif") as gif:
        assert gif.size == (208, 144) and gif.n_frames > 12
    assert {"big_zap", "flinch"} < set(rampfire("list cues --load mine.py").split())


def test_the_rooms_tiles_suit_the_figure_and_not_its_padding(window, rampfire):
    padded = Image.new("RGBA", (200, 200))
    padded.paste("red", (90, 80, 110, 112))
    padded.save("in.png")
    rampfire("render in.png --cue flash --time 1 -o out.png")
    assert read("out.png").shape[1:3] == (9 * 32, 13 * 32)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--cue blest", "did you mean 'blast'"),
        ("--cue blast --set radus=2", "did you mean 'radius'"),
        ("--cue blast --set radius", "FIELD=VALUE"),
        ("--cue blast --set radius=big", "Blast.radius"),
        ("--cue blast --burst shatter", "--burst cannot be used with --cue"),
        ("--set radius=2", "--set needs --cue"),
        ("--load mine.py --cue vague", "can fill Vague.power; give it a default or a value"),
        ("--load mine.py --cue big_zap", "mine.py, line 12: ZeroDivisionError"),
    ],
)
def test_a_bad_cue_gets_a_short_message(window, rampfire, tmp_path, options, message):
    zap(tmp_path / "mine.py", more=", 1/0")
    with pytest.raises(SystemExit, match=message):
        rampfire(f"render orc {options} -o out.png")
    assert not (tmp_path / "out.png").exists()


def test_the_studio_scrubs_a_cue_in_any_order_and_reloads_it(open_studio, tmp_path):  # noqa: F811
    def flash():
        return session.preview.frame(0.2, 1)[0, 0, :3].tolist()

    session = open_studio(path := zap(tmp_path / "mine.py"))
    moments = (0.1, 0.3, 0.5, 1.1)
    forward = [session.preview.frame(it, 1).astype(int) for it in moments]
    for seconds, expected in zip(moments[::-1], forward[::-1], strict=True):
        assert_same(session.preview.frame(seconds, 1), expected)
    assert differs(forward[0], forward[-1]).any() and flash() == [0x12, 0xFE, 0x34]

    zap(path, more=", 1/0")
    until(session, lambda: "mine.py, line 12" in session.error)
    assert flash() == [0x12, 0xFE, 0x34]
    zap(path, "blue")
    until(session, lambda: flash() == [0, 0, 255] and not session.error)

    panels = Panels(session, Pen(StudioDisplay((1280, 720))))
    panels.tab, panels.typing = "cue", (("cue", "big_zap", "color"), "red")
    panels.lay_out()
    panels.finish_typing()
    session.change(lambda recipe: setattr(recipe, "cue", "vague"))
    assert "Vague.power" in session.notice and flash() == [255, 0, 0]
    session.export_sheet()
    assert read("orc-big_zap-1.png").shape[1:3] == (3 * 144, 4 * 208)


def test_the_studio_reports_a_cue_or_a_field_that_was_asked_for_and_is_not_there(open_studio):  # noqa: F811
    assert "did you mean 'blast'" in open_studio(cue="blest").error
    assert "did you mean 'radius'" in open_studio(cue="blast", values={("cue", "blast"): {"radus": 2}}).error


def test_a_cue_that_fails_on_a_later_loop_leaves_the_studio_running(open_studio, tmp_path):  # noqa: F811
    Image.new("RGBA", (8, 8), "red").save(tmp_path / "rock.png")
    session = open_studio(zap(tmp_path / "mine.py", more=", cues.Show('rock.png', 2)"))
    assert tmp_path / "rock.png" in {it.resolve() for it in session.preview.files()}
    before = session.frame(1)
    (tmp_path / "rock.png").unlink()
    session.seconds = 0.3
    assert session.frame(1) is before and "rock.png" in session.error
