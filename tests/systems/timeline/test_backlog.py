"""What a timeline costs and keeps, what waits for a burst, and calls that change the world under it."""

import gc
import sys
import tracemalloc
import weakref

import esper
import numpy as np
import pytest
from support import Wearing, blank, differs, orc, shot

from rampfire.components import Burning, Position, TileMap, cues, looks
from rampfire.tools.testing import assert_same, fresh_world


def large_map(stage):
    esper.create_entity(TileMap(np.zeros((1024, 1024), np.uint8), ["floor"]))
    stage.update(0)


def test_a_play_keeps_nothing_of_the_maps_size(stage):
    monsters = [orc(x, 500) for x in range(100)]
    large_map(stage)
    tracemalloc.start()
    try:
        for monster in monsters:
            stage.timeline.play(cues.Step(monster))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1024 * 1024


def test_a_timeline_that_is_never_idle_lets_go_of_finished_cues(stage):
    large_map(stage)
    played = weakref.WeakSet()
    for number in range(100):
        played.add(missile := cues.Missile((number, 0), (number, 9)))
        stage.timeline.play(missile, hurry=False)
        stage.update(0.2)
        assert stage.busy
    del missile
    gc.collect()
    assert 0 < len(played) <= 4


@pytest.mark.parametrize("ending", [{}, {"on_done": list}], ids=["plain", "with on_done"])
def test_one_play_for_each_monster_takes_linear_work(stage, ending):
    def calls_for(count):
        esper.clear_database()
        monsters, calls = [orc(x) for x in range(count)], []
        stage.update(0)
        before = sys.getprofile()
        sys.setprofile(lambda *_: calls.append(None))
        try:
            for _ in range(3):
                for monster in monsters:
                    stage.timeline.play(cues.Step(monster, (0, 0)), cues.Hit(monster, 1), **ending)
                stage.update(1 / 60)
        finally:
            sys.setprofile(before)
        stage.settle()
        return len(calls)

    assert calls_for(160) < 4.4 * calls_for(40)


@pytest.mark.parametrize(
    ("make", "seconds"),
    [
        (lambda it: cues.Shatter(it, seconds=1), 1),
        (lambda it: cues.Summon(it, seconds=1), 1),
        (lambda it: cues.Blast(it, seconds=1), 1),
        (lambda it: cues.Shake(seconds=1), 1),
        (lambda it: cues.ScreenFlash(seconds=1), 1),
        (lambda it: cues.Flare(it, seconds=1), 1.15),
        (lambda it: cues.Number(it, 5), 0),
    ],
)
def test_a_wait_waits_for_every_earlier_cue_but_a_fading_number(stage, make, seconds):
    times = []
    stage.timeline.play(make(orc(1)), cues.Wait(0.5), cues.Call(lambda: times.append(stage.clock.now)))
    stage.update(9)
    assert times == [seconds + 0.5]


def test_on_done_waits_for_the_shards(stage):
    were_busy = []
    stage.timeline.play(cues.Shatter(orc(1), seconds=1), on_done=lambda: were_busy.append(stage.clock.now))
    stage.update(9)
    assert were_busy == [1]


@pytest.mark.parametrize(
    "make", [cues.Shatter, cues.Summon, cues.Step, lambda it: cues.Gain(it, Burning()), lambda it: cues.Hit(it, 1)]
)
@pytest.mark.parametrize("rebuilds", [True, False])
def test_a_call_that_starts_a_new_level_ends_the_old_ones_cues(stage, make_stage, make, rebuilds):
    def descend():
        esper.clear_database()
        assert not rebuilds or orc(2) == victim

    victim, calls = orc(0), []
    stage.update(0)
    stage.timeline.play(cues.Call(descend), make(victim), cues.Call(lambda: calls.append(1)))
    stage.update(0.01)
    stage.update(0.01)
    (fresh := make_stage()).update(0.02)
    assert_same(shot(stage), shot(fresh))
    assert calls == [1] and not stage.busy and differs(shot(stage), blank()).any() == rebuilds


def test_a_call_that_switches_worlds_leaves_the_rest_for_when_ours_is_back(stage, world):
    victim = orc(1)
    stage.update(0)
    with fresh_world() as other:
        esper.create_entity(Position(3, 3))
        esper.switch_world(world)
        stage.timeline.play(cues.Call(lambda: esper.switch_world(other)), cues.Shatter(victim))
        stage.update(0.01)
    stage.update(0.01)
    assert stage.busy and differs(shot(stage), blank())[32:48, 16:32].any()


@pytest.mark.parametrize("opacity", [1, 0.6])
@pytest.mark.parametrize("worn", [(), (looks.Recolor("ice", 0.5), looks.Recolor("fire", 0.5), looks.Tint("red", 0.2))])
def test_a_flash_overexposes_the_sprite_alone_and_leaves_no_trace(stage, worn, opacity):
    target = orc(1, 1, wearing := Wearing((*worn, looks.Fade(opacity))))
    stage.update(1)
    is_sprite = differs(shot(stage), blank())
    wearing.worn += (looks.Outline("green"),)
    stage.update(0)
    plain = shot(stage)
    stage.timeline.play(cues.Flash(target, "white"))
    for seconds, amount in ((0.04, 0.85), (0.06, 0.425)):
        stage.update(seconds)
        behind = blank() * (1 - opacity)
        lit = np.minimum(behind + (plain - behind) * (1 + 1.6 * amount) + 255 * 0.14 * amount * opacity, 255)
        assert np.abs(shot(stage) - np.where(is_sprite[..., np.newaxis], lit, plain)).max() <= 3
    stage.update(0.05)
    assert_same(shot(stage), plain)
