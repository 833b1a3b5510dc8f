"""Story files, their checker and their player."""

from pathlib import Path

import esper
import pytest
from support import ROOT, Hexed, as_image, image_widget, noise, widget_shot

from rampfire.components import Aura, Burning, RampfireError
from rampfire.systems.story import StoryPlayer, StoryWarning, check_story, load_story
from rampfire.systems.transitions import Transition
from rampfire.tools.testing import assert_same

SAMPLE = ROOT / "tests" / "formats" / "story-1.story"


class Log(list):
    def show(self, image, transition):
        self.append((image, transition and (transition.kind.name, transition.seconds, transition.curve(0.5))))


def written(folder, text):
    (path := folder / "tale.story").write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    "resave", [str, lambda text: "\ufeff" + text.replace("\n", "  \r\n\r\n").replace("@im", "\t@IM")]
)
def test_version_1_plays(tmp_path, resave):
    shown, actor, seen = Log(), esper.create_entity(own := Aura("red")), []
    player = StoryPlayer(load_story(written(tmp_path, resave(SAMPLE.read_text("utf-8")))), shown, actor)
    while not player.is_over:
        seen.append((player.text, esper.has_component(actor, Burning), len(shown)))
        player.advance()
    assert seen == [
        ("The orc waits.", False, 1),
        ("Then the light fails: 100% {gone}.", True, 2),
        ("@ is only a sign here.", True, 2),
        ("Café.", False, 3),
    ]
    assert shown == [("orc", None), ("black", ("burn", 1.5, 0.25)), ("wolf", ("iris", 0.8, 0.5))]
    assert esper.components_for_entity(actor) == (own,)


def test_skipping_paints_nothing_in_vain():
    shown = Log()
    StoryPlayer(load_story(SAMPLE), shown, esper.create_entity()).go_to(3)
    assert [image for image, _ in shown] == ["orc", "wolf"]
    with pytest.raises(RampfireError, match="needs an actor"):
        StoryPlayer(load_story(SAMPLE), shown)


def test_a_story_drives_a_widget_with_files_beside_it_and_names_of_your_own(window, tmp_path):
    as_image(new := noise(seed=1)).save(tmp_path / "my art.png")
    path = written(tmp_path, "One\n@image my art.png\n@transition slow\n@effect hexed\nTwo")
    story = load_story(path, effects=[Hexed], transitions={"slow": Transition("crossfade", 4)})
    widget = image_widget(noise())
    StoryPlayer(story, widget, actor := esper.create_entity()).advance()
    widget.update(2)
    assert_same(widget_shot(widget), (noise() + new) / 2, within=1)
    assert esper.has_component(actor, Hexed)


LOSSY = "@image orc\n@image rat\nOne\n@transition burn\nTwo\n@effect frozen\n"
BROKEN = "@imag orc\n@image orx\n@effect burnin\n@transition a.glsl\nOne\n@image x.png\n@transition iris 1 fast\nTwo\n"


def test_lost_cues_are_warned_of_and_the_last_wins(tmp_path):
    with pytest.warns(StoryWarning) as caught:
        story = load_story(path := written(tmp_path, LOSSY))
    assert [str(it.message) for it in caught] == [
        f"{path}:1: this @image never shows: line 2 overwrites it",
        f"{path}:4: this @transition never shows: its line has no @image to change to",
        f"{path}:6: this @effect never shows: no line of text follows it",
    ]
    assert [line.image for line in story.lines] == ["rat", "rat"]


def test_the_command_and_loading_report_the_same(rampfire, tmp_path, capsys):
    written(tmp_path, BROKEN)
    with pytest.raises(RampfireError) as raised:
        load_story("tale.story")
    with pytest.raises(SystemExit):
        rampfire("story check tale.story")
    assert capsys.readouterr().out.strip() == str(raised.value)
    starts = (
        "1: unknown cue",
        "2: unknown image",
        "3: unknown effect",
        "4: unknown transition",
        "6: x.png",
        "7: unknown easing",
    )
    for line, start in zip(str(raised.value).splitlines(), starts, strict=True):
        assert line.startswith(f"tale.story:{start}")
    assert rampfire(f"story check {SAMPLE}").endswith("4 lines, no problems\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Café".encode("latin-1"), "not UTF-8"),
        ("Hello".encode("utf-16"), "not UTF-8"),
        (b"@version 2\n@new\nHi", "version '2'"),
        (b"# nothing", "no line of text"),
        (b"@image\nHi", "needs a name"),
        (b"@image orc\n@transition iris -1\nHi", "0 or more"),
        (b"@image orc\n@transition iris nan\nHi", "finite"),
        (b"@image orc\n@transition iris 0,5\nHi", "such as 0.8"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    (path := Path(tmp_path, "a.story")).write_bytes(content)
    (problem,) = check_story(path).problems
    assert cause in problem.cause and problem.is_fatal


def test_a_story_may_name_the_games_own_pictures(tmp_path, rampfire):
    path = written(tmp_path, "@image Harbor_at_dusk\nOnce.")
    assert load_story(path, images=["harbor_at_Dusk"]).lines[0].image == "harbor_at_Dusk"
    assert rampfire(f"story check {path} --image harbor_at_dusk").endswith("no problems\n")
    with pytest.raises(RampfireError, match="harbor_at_dusk"):
        load_story(path)
