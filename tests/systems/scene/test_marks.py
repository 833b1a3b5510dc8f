"""What lasts and is not a status: highlights, weather, bars, tethers and trails."""

from dataclasses import dataclass

import esper
import numpy as np
import pytest
from support import as_image, blank, differs, lit_map, orc, shot

from rampfire.components import (
    Effect,
    HealthBar,
    Highlight,
    Position,
    RampfireError,
    Tether,
    TileMap,
    Weather,
    cues,
    looks,
)
from rampfire.tools.testing import assert_same, step

SIZE = (160, 80)


def tiles_of(mask):
    return {(x, y) for y, x in np.argwhere(mask.reshape(5, 16, 10, 16).any(axis=(1, 3))).tolist()}


@pytest.mark.parametrize("style", ["fill", "warning", "path"])
def test_a_highlight_marks_just_its_tiles_that_are_in_sight_and_follows_writes(stage, style):
    level = lit_map()
    level.explored[:], level.visible[:, 7:] = True, False
    stage.update(1)
    before, entity = shot(stage, SIZE), esper.create_entity(mark := Highlight([(1, 1), (2, 1), (8, 3)], style=style))

    def marked():
        stage.update(0)
        return tiles_of(differs(shot(stage, SIZE), before))

    assert marked() == {(1, 1), (2, 1)}
    mark.remembered = True
    assert marked() == {(1, 1), (2, 1), (8, 3)}
    mark.tiles = np.eye(5, 10, dtype=bool)
    assert marked() == {(it, it) for it in range(5)}
    esper.delete_entity(entity)
    assert marked() == set()


def test_highlights_areas_and_stains_count_rows_as_the_stage_does(make_stage):
    stage = make_stage(y_down=True)
    esper.create_entity(TileMap(np.zeros((5, 10), int), ["floor"]))
    stage.update(1)
    before = shot(stage, SIZE)
    esper.create_entity(Highlight([(1, 0)]))
    stage.timeline.play(cues.Area([(4, 1)], style="warning"), cues.Stain((7, 4), "scorch", radius=0.3))
    stage.update(0.1)
    assert tiles_of(differs(shot(stage, SIZE), before)) == {(1, 4), (4, 3), (7, 0)}


@pytest.mark.parametrize("kind", ["rain", "snow", "ash"])
def test_weather_falls_on_all_that_is_in_sight_and_on_nothing_else(stage, kind):
    level = lit_map()
    level.visible[:, 6:] = level.visible[4] = False
    stage.update(1)
    before = shot(stage, SIZE)
    esper.create_entity(weather := Weather(kind, 1, wind=-1))
    fallen = np.any([stage.update(0.37) or differs(shot(stage, SIZE), before) for _ in range(16)], axis=0)
    assert tiles_of(fallen) <= {(x, y) for x in range(6) for y in range(4)} and len(tiles_of(fallen)) > 16
    weather.strength = 0
    stage.update(0)
    assert_same(shot(stage, SIZE), before)


def test_bad_marks_are_refused_where_they_are_written():
    for make in (lambda: Weather("hail"), lambda: Weather(strength=2), lambda: Highlight([3, 4])):
        with pytest.raises(RampfireError):
            make()


def test_a_health_bar_is_as_long_as_its_share_and_is_never_falsely_full_or_empty(stage):
    orc(2, 2, bar := HealthBar(1, "#ff00ff"))

    def length(share):
        bar.share = share
        stage.update(0)
        return (shot(stage, SIZE)[..., :3] == (255, 0, 255)).all(axis=-1).any(axis=0).sum()

    whole = length(1)
    assert whole > 10 and abs(length(0.5) - whole / 2) <= 0.5
    assert [length(it) for it in (0, 0.001, 0.999)] == [0, 1, whole - 1]


def test_a_shattered_body_leaves_no_bar(stage):
    victim = orc(2, 2, HealthBar(1, "#ff00ff"))
    stage.update(1)
    stage.timeline.play(cues.Shatter(victim))
    stage.update(0.35)
    assert not (shot(stage, SIZE)[..., :3] == (255, 0, 255)).all(axis=-1).any()


def test_a_tether_joins_two_bodies_as_they_move_and_ends_with_either(stage):
    one, other = orc(1), orc(8)
    esper.add_component(one, Tether(other))

    def between():
        step(stage, 0.5, 2)
        return differs(shot(stage, SIZE), blank(SIZE))[:, 36:124]

    assert between()[32:48].any(axis=0).all() and not between()[52:].any()
    esper.component_for_entity(other, Position).y = 4
    assert between().any(axis=0).all() and between()[60:, -8:].any()
    esper.delete_entity(other)
    assert not between().any()
    orc(9, 0)
    assert not between().any()


def test_a_tether_does_not_point_to_what_is_unseen(stage):
    level, one, other = lit_map(), orc(1), orc(8)
    level.visible[:, 6:] = False
    stage.update(1)
    before = shot(stage, SIZE)
    esper.add_component(one, Tether(other))
    stage.update(1)
    assert_same(shot(stage, SIZE), before)


@dataclass
class Dots(Effect):
    stays: bool = True

    def describe(self):
        still = dict.fromkeys(("area", "velocity", "spread"), (0, 0))
        return [looks.Emitter(count=80, life_seconds=1, color="#ff00ff", size_px=(2, 2), stays=self.stays, **still)]


def dotted_columns(stage):
    picture = shot(stage, SIZE)
    return np.flatnonzero(
        ((picture[..., 0] > picture[..., 1] + 60) & (picture[..., 2] > picture[..., 1] + 60)).any(axis=0)
    )


@pytest.mark.parametrize("rate", [1, 144])
@pytest.mark.parametrize(("stays", "span"), [(True, (56, 120)), (False, (120, 120))])
def test_a_trail_lies_where_its_body_was_for_as_long_as_its_particles_live(stage, rate, stays, span):
    walker = orc(0, 2, Dots(stays))
    stage.update(2)
    stage.timeline.play(cues.Step(walker, (8, 2), seconds=2, hop=0))
    step(stage, 1.75, rate)
    assert dotted_columns(stage)[[0, -1]] == pytest.approx(span, abs=6)


def test_a_trail_does_not_tell_where_a_body_was_while_out_of_sight(stage):
    level, walker = lit_map(), orc(0, 2, Dots())
    level.visible[:, :5] = False
    stage.update(2)
    stage.timeline.play(cues.Step(walker, (8, 2), seconds=1, hop=0))
    stage.update(0.95)
    assert 79 <= dotted_columns(stage).min() < 90


def test_a_stain_may_be_a_file_that_is_named_like_a_built_in_one(stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    as_image(np.full((8, 8, 3), (0, 255, 0))).save("splat.png")
    esper.create_entity(TileMap(np.zeros((5, 10), int), ["floor"]))
    stage.timeline.play(cues.Stain((2, 2), "splat.png"))
    stage.update(1)
    assert (shot(stage, SIZE)[..., :3] == (0, 255, 0)).all(axis=-1).any()
    with pytest.raises(RampfireError, match="unknown stain 'splatt'; did you mean 'splat'"):
        stage.timeline.play(cues.Stain((2, 2), "splatt"))
