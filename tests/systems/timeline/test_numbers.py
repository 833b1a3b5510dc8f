"""Numbers: what they say, and where they go."""

import itertools

import esper
import numpy as np
import pytest
from support import blank, differs, lit_map, orc, shot

from rampfire.components import Font, Position, Sprite, cues
from rampfire.systems.timeline.numbers import text_of
from rampfire.tools.testing import assert_same

SIZE = (160, 128)
FONT = Font(":resources:fonts/ttf/Liberation/Liberation_Sans_Bold.ttf", size=11)


@pytest.fixture
def shown(make_stage):
    def show(*turns, seconds=0.4):
        esper.clear_database()
        stage = make_stage()
        for turn in turns:
            stage.timeline.play(*turn, hurry=False)
            stage.update(0)
        stage.update(seconds)
        return shot(stage, SIZE)

    return show


@pytest.mark.parametrize(
    ("value", "text"),
    [(10 / 3, "3.3"), (12.0, "12"), (np.float32(0.1), "0.1"), (np.int64(7), "7"), (0.1 + 0.2, "0.3"), (-2.5, "-2.5")],
)
def test_a_number_is_written_as_a_player_would(value, text):
    assert text_of(value) == text


def test_those_of_one_kind_that_land_together_are_added_up(shown):
    assert_same(shown([cues.Number((4, 2), 3), cues.Number((4, 2), 4.5)]), shown([cues.Number((4, 2), "7.5")]))
    assert_same(shown([cues.Number((4, 2), "miss")] * 3), shown([cues.Number((4, 2), "miss")]))


def test_other_kinds_and_other_turns_are_kept_apart(shown):
    def ink(picture):
        return differs(picture, blank(SIZE)).sum()

    three = cues.Number((4, 2), 3)
    assert (
        ink(shown([three, cues.Number((4, 2), 3, kind="heal")]))
        == ink(shown([three], [three]))
        == 2 * ink(shown([three]))
    )


@pytest.mark.parametrize("kind", cues.NUMBER_COLORS)
def test_each_kind_has_a_color_of_its_own(shown, kind):
    assert list(cues.NUMBER_COLORS.values()).count(cues.NUMBER_COLORS[kind]) == 1
    assert_same(shown([cues.Number((4, 2), 8, kind=kind)]), shown([cues.Number((4, 2), 8, cues.NUMBER_COLORS[kind])]))


@pytest.mark.parametrize("seconds", [0.02, 0.5])
def test_in_a_crowd_none_covers_a_face_or_another(stage, shown, seconds):
    one = differs(shown([cues.Number((4, 2), "miss", "#ff00ff")], seconds=seconds), blank(SIZE))
    one = (
        (shown([cues.Number((4, 2), "miss", "#ff00ff")], seconds=seconds)[one][:, :3] == (255, 0, 255))
        .all(axis=1)
        .sum()
    )
    places = list(itertools.product(range(3, 6), range(2, 5)))
    crowd = [orc(*it) for it in places]
    stage.update(0)
    before = shot(stage, SIZE)
    stage.timeline.play(*(cues.Number(it, "miss", "#ff00ff") for it in crowd))
    stage.update(seconds)
    now = shot(stage, SIZE)
    assert (now[..., :3] == (255, 0, 255)).all(axis=-1).sum() == 9 * one
    for x, y in places:
        face = np.s_[16 * y + 9 : 16 * y + 14, 16 * x + 5 : 16 * x + 11]
        assert_same(now[face], before[face])


def test_an_unseen_creature_does_not_move_a_number(make_stage):
    def picture(has_lurker):
        esper.clear_database()
        stage, level, target = make_stage(), lit_map(), orc(4, 1)
        level.visible[2:] = False
        if has_lurker:
            esper.create_entity(Position(4, 2), Sprite("orc"))
        stage.update(1)
        stage.timeline.play(cues.Number(target, 123))
        stage.update(0.3)
        return shot(stage, SIZE)

    assert_same(picture(True), picture(False))


@pytest.mark.parametrize(("letters", "font"), [("ñåøł×Ж\uf8ff", None), ("Ωμλ\uf8ff", FONT)])  # noqa: RUF001
def test_letters_beyond_ascii_are_each_drawn_and_none_as_a_box(stage, letters, font):
    pictures = set()
    for letter in letters:
        stage.timeline.play(cues.Number((4, 2), letter, font=font))
        stage.update(0.3)
        pictures.add(shot(stage, SIZE).tobytes())
        stage.update(1)
    assert len(pictures) == len(letters)


def test_in_a_pack_it_stays_on_its_own_target(stage):
    pack = [orc(*it) for it in itertools.product(range(2, 7), range(1, 6))]
    stage.timeline.play(cues.Number(pack[12], 77, "#ff00ff"))
    stage.update(0.3)
    y, x = np.argwhere((shot(stage, SIZE)[..., :3] == (255, 0, 255)).all(axis=-1)).mean(axis=0)
    assert (x // 16, y // 16) == (4, 3)
