"""Where an entity is shown, and the camera that follows it."""

import math

import arcade
import esper
import numpy as np
import pytest
from support import orc

from rampfire.components import Position, RampfireError, TileMap, cues
from rampfire.systems.stage import FollowCamera


def run(stage, camera, seconds, rate):
    for _ in range(round(seconds * rate)):
        stage.update(1 / rate)
        camera.update(1 / rate)
        yield tuple(camera.position)


@pytest.mark.parametrize("y_down", [False, True])
def test_shown_at_is_where_the_step_has_got_to(make_stage, y_down):
    stage, walker = make_stage(y_down=y_down), orc(1, 1)
    stage.update(0)
    esper.add_component(walker, Position(5, 3))
    stage.timeline.play(cues.Step(walker, seconds=1))
    assert stage.shown_at(walker) == (1, 1)
    stage.update(0.25)
    assert stage.shown_at(walker) == pytest.approx((2, 1.5))
    stage.update(1)
    assert stage.shown_at(walker) == (5, 3)
    with pytest.raises(RampfireError, match="has no body"):
        stage.shown_at(esper.create_entity())


@pytest.mark.parametrize("rate", [10, 144])
def test_it_lags_a_steady_walker_by_its_seconds_at_any_rate(stage, gl, rate):
    walker = orc(0, 0)
    camera = FollowCamera(stage, walker, zoom=4, seconds=0.25, viewport=arcade.LBWH(0, 0, 640, 360))
    stage.timeline.play(cues.Step(walker, (20, 0), seconds=2))
    *_, (x, _) = run(stage, camera, 1, rate)
    assert x == pytest.approx(8 + 160 * (1 - 0.25 * (1 - math.exp(-4))), abs=0.25)


def test_its_corner_is_on_a_whole_pixel_of_the_screen_while_it_glides_and_shakes(stage, gl):
    walker = orc(0, 0)
    camera = FollowCamera(stage, walker, zoom=3)
    stage.timeline.play(cues.Step(walker, (3, 1), seconds=0.7))
    camera.shake(0.5, 0.5)
    corners = np.array(list(run(stage, camera, 1, 60))) * 3 - np.array(camera.viewport.size) / 2
    assert np.abs(corners - corners.round()).max() < 1e-6 and len(np.unique(corners.round(), axis=0)) > 30


def test_comfort_stills_its_shake_and_its_zoom(stage, gl):
    stage.comfort.reduced_motion, camera = True, FollowCamera(stage, (2, 2))
    camera.shake(1)
    assert len(set(run(stage, camera, 0.3, 60))) == 1
    camera.target_zoom = 2
    camera.update(0.01)
    assert camera.zoom == 2


def test_it_stays_where_its_target_died_and_can_keep_to_the_map(stage, gl):
    esper.create_entity(TileMap(np.zeros((200, 200), int), ["floor"]))
    hero = orc(100, 100)
    camera = FollowCamera(stage, hero, stays_on_map=True)
    esper.delete_entity(hero)
    assert set(run(stage, camera, 0.5, 10)) == {(1608, 1608)}
    camera.target = (0, 0)
    camera.cut()
    assert tuple(camera.position) == (camera.viewport_width / 2, camera.viewport_height / 2)


def test_a_write_to_its_zoom_stays(stage, gl):
    camera = FollowCamera(stage, (2, 2))
    camera.zoom = 3
    camera.update(1)
    assert camera.zoom == 3


@pytest.mark.parametrize("is_updated", [False, True])
def test_it_may_be_aimed_before_a_y_down_map_exists(make_stage, gl, is_updated):
    stage = make_stage(y_down=True)
    camera = FollowCamera(stage, (2, 3))
    esper.create_entity(TileMap(np.zeros((stage.scene.grid.rows + 4, 9), int), ["floor"]))
    stage.update(0.01)
    if is_updated:
        camera.update(0.01)
    with camera.activate():
        assert tuple(camera.position) == pytest.approx(stage.center_of(2, 3), abs=0.5)
