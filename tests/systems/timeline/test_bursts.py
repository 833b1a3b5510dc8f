"""Shatter and summon, with law 5: ends are exact."""

import math

import esper
import numpy as np
import pytest
from support import Hexed, Wearing, as_image, blank, differs, every_effect, noise, shot

from rampfire.components import Burning, Frozen, Position, RampfireError, Sprite, TileMap, looks
from rampfire.systems.timeline.burst_styles import STYLES
from rampfire.tools.testing import assert_same


def orc(*effects, **sprite):
    return esper.create_entity(Position(1.5, 1.5), Sprite("orc", **sprite), *effects)


def at(stage, burst, progress):
    burst.progress = progress
    return shot(stage)


@every_effect
def test_ends_are_exact_and_summon_is_shatter_backward(stage, effect):
    entity = orc(effect())
    stage.update(1)
    whole = shot(stage)
    steps = [0, 0.001, 0.125, 0.5, 0.75, 0.999, 1]
    shatter = stage.shatter(entity)
    apart = [at(stage, shatter, progress) for progress in steps]
    summon = stage.summon(entity)
    together = [at(stage, summon, 1 - progress) for progress in reversed(steps)]

    assert_same(np.array(together[::-1]), np.array(apart))
    assert_same(apart[0], whole)
    assert_same(apart[-1], blank())
    assert np.abs(apart[1] - whole)[24:40, 24:40].mean() < 2.55
    assert np.abs(apart[-2] - blank())[24:40, 24:40].mean() < 2.55
    assert differs(apart[3], blank()).sum() > 30 and differs(apart[3], whole).sum() > 100


@pytest.mark.parametrize("shard_px", [1, 2, 3, 5, 40])
@pytest.mark.parametrize("sprite", [{}, {"angle": 90, "flip_x": True}, {"scale": 2}])
def test_the_shards_tile_the_sprite_exactly(stage, shard_px, sprite):
    stage.images.add("odd", as_image(noise(14, 22, alpha=None)))
    entity = esper.create_entity(Position(1.5, 1.5), Sprite("odd", **sprite))
    stage.update(0)
    whole = shot(stage)
    assert_same(at(stage, stage.shatter(entity, shard_px=shard_px), 0.0001), whole)


def test_shards_are_the_bodys_pixels_as_they_looked_and_outlive_it(stage):
    entity = orc(Frozen())
    stage.update(1)
    whole = shot(stage)
    stage.shatter(entity, seconds=1)
    esper.remove_component(entity, Frozen)
    esper.delete_entity(entity, immediate=True)
    stage.update(0.2)
    frame = shot(stage)
    assert set(map(tuple, frame.reshape(-1, 4))) <= set(map(tuple, whole.reshape(-1, 4)))
    assert differs(frame, blank())[:, :24].any() and differs(frame, blank())[:, 40:].any()


@pytest.mark.parametrize("immediate", [False, True])
def test_a_body_can_shatter_just_after_its_deletion(stage, immediate):
    entity = orc()
    stage.update(0)
    whole = shot(stage)
    esper.delete_entity(entity, immediate=immediate)
    stage.shatter(entity)
    stage.update(0)
    assert_same(shot(stage), whole)


def test_a_burst_sees_changes_that_no_update_has(stage):
    entity = orc()
    stage.update(0)
    whole = shot(stage)
    esper.component_for_entity(entity, Position).x += 1
    stage.shatter(entity)
    assert_same(shot(stage), np.roll(whole, 16, axis=1))


def test_a_body_that_lives_between_two_updates_leaves_nothing_behind(stage):
    stage.shatter(entity := orc())
    esper.delete_entity(entity, immediate=True)
    stage.update(1)
    assert not stage.effects.plan.bodies.live.any()


def test_a_shattered_body_stays_hidden_until_it_is_summoned(stage):
    entity = orc()
    stage.update(0)
    whole = shot(stage)
    stage.shatter(entity)
    stage.update(2)
    esper.add_component(entity, Sprite("orc"))
    esper.add_component(entity, Position(1.5, 1.5))
    stage.update(2)
    assert_same(shot(stage), blank())
    stage.summon(entity)
    stage.update(0.8)
    assert_same(shot(stage), whole)


def test_a_summon_follows_its_body_and_can_be_turned_around(stage):
    entity = orc()
    stage.summon(entity, seconds=1)
    stage.update(0.75)
    gathering = shot(stage, (96, 64))
    esper.component_for_entity(entity, Position).x += 1
    stage.update(0)
    assert_same(shot(stage, (96, 64)), np.roll(gathering, 16, axis=1))
    stage.shatter(entity)
    assert_same(shot(stage, (96, 64)), np.roll(gathering, 16, axis=1))


@pytest.mark.parametrize("burst", ["summon", "shatter"])
@pytest.mark.parametrize("ending", ["time", "settle", "deletion", "another burst"])
def test_on_done_fires_once_however_a_burst_ends(stage, burst, ending):
    entity, calls = orc(), []
    getattr(stage, burst)(entity, seconds=1, on_done=lambda: calls.append(orc()))
    stage.update(0.9)
    assert stage.busy and not calls
    match ending:
        case "settle":
            stage.settle()
            assert calls and not stage.busy
        case "deletion":
            esper.delete_entity(entity)
        case "another burst":
            stage.summon(entity, seconds=0)
    stage.update(0.1)
    assert not stage.busy
    stage.update(1)
    assert len(calls) == 1


def test_settle_finishes_entrances_without_moving_the_clock(stage):
    orc(Hexed())
    stage.settle()
    settled = shot(stage)
    assert stage.clock.now == 0
    stage.update(1)
    assert_same(shot(stage), settled)


@pytest.mark.parametrize("options", [{"seconds": math.nan}, {"seconds": -1}, {"shard_px": 0}, {"shard_px": math.nan}])
def test_a_bad_burst_is_refused_and_hides_nothing(stage, options):
    entity = orc()
    with pytest.raises(RampfireError, match=next(iter(options))):
        stage.shatter(entity, **options)
    stage.update(0)
    assert differs(shot(stage), blank()).any()


def test_a_burst_needs_a_body(stage):
    with pytest.raises(RampfireError, match="entity 1 has no body"):
        stage.summon(esper.create_entity(Position()))


def test_shards_end_with_their_map_and_those_on_the_next_do_not(stage):
    def level():
        return esper.create_entity(TileMap(np.zeros((4, 4), int), [None]))

    first = level()
    stage.update(0)
    old = stage.shatter(orc())
    stage.update(0.1)
    esper.delete_entity(first)
    level()
    new = stage.shatter(orc())
    stage.update(0.2)
    assert (old.progress, new.progress) == (1, 0.25)


def test_asking_busy_goes_by_the_newest_sight_and_changes_no_picture(stage):
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), ["floor"]))
    stage.shatter(orc())
    stage.update(0.1)
    before = shot(stage)
    assert stage.busy
    level.visible[:] = False
    assert not stage.busy
    assert_same(shot(stage), before)


@pytest.mark.parametrize("has_next_map", [False, True])
def test_shards_outlive_a_cleared_world_but_never_fall_on_the_next_map(stage, has_next_map):
    done = []
    stage.shatter(orc(), on_done=lambda: done.append(True))
    stage.update(0.1)
    esper.clear_database()
    if has_next_map:
        esper.create_entity(TileMap(np.zeros((4, 4), int), [None]))
    stage.update(0.1)
    assert differs(shot(stage), blank()).any() != has_next_map
    assert bool(done) == has_next_map

    stage.shatter(orc())
    stage.update(0.1)
    assert stage.busy and differs(shot(stage), blank()).any()


@pytest.mark.parametrize("style", ["burst", "ice", "ash"])
def test_a_great_burst_starts_exactly_as_its_body_among_other_items(stage, style):
    stage.images.add("giant", as_image(noise(181, 200, alpha=None)))
    esper.create_entity(Position(4, 9), Sprite("orc"), Burning())
    giant = esper.create_entity(Position(5, 5.5), Sprite("giant"))
    esper.create_entity(Position(4, 2), Sprite("orc"), Wearing((looks.Emitter(count=5000, spread=(3, 3)),)))
    stage.update(1)
    whole = shot(stage, (160, 160))
    stage.shatter(giant, style=style, shard_px=2).progress = 1e-5
    assert_same(shot(stage, (160, 160)), whole)


@pytest.mark.parametrize("style", STYLES)
def test_a_large_body_starts_whole_in_every_style(stage, style):
    stage.images.add("giant", as_image(noise(192, 192)))
    giant = esper.create_entity(Position(5.5, 5.5), Sprite("giant"))
    stage.update(0)
    whole = shot(stage, (192, 192))
    stage.shatter(giant, style=style).progress = 0.001
    assert np.abs(shot(stage, (192, 192)) - whole).mean() < 2.55


@pytest.mark.parametrize(("side", "shard_px"), [(16, 2), (32, 2), (48, 4), (128, 10)])
def test_a_large_figure_breaks_into_larger_shards(stage, side, shard_px):
    def halfway(**options):
        esper.clear_database()
        entity = esper.create_entity(Position(1.5, 1.5), Sprite("noise", seed=1))
        stage.update(0)
        picture = at(stage, stage.shatter(entity, **options), 0.3)
        stage.settle()
        return picture

    stage.images.add("noise", as_image(noise(side, side)))
    assert_same(halfway(), halfway(shard_px=shard_px))
    assert differs(halfway(), halfway(shard_px=shard_px + 1)).any()
