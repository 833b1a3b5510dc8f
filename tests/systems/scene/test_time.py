"""Law 1: a picture is computed from state, the times of its changes, the clock and a seed."""

import math
import random

import esper
import numpy as np
import pytest
from support import differs, every_effect, python, shot

from rampfire.components import Aura, Burning, Frozen, Position, RampfireError, Sprite, TileMap
from rampfire.systems.plan.layout import LOOP_SECONDS
from rampfire.tools.testing import assert_same, step


def orc(*effects, **sprite):
    return esper.create_entity(Position(1, 1), Sprite("orc", **sprite), *effects)


@every_effect
def test_a_moment_looks_the_same_at_any_update_rate(make_stage, effect):
    def film(rate):
        esper.clear_database()
        stage, frames = make_stage(), []
        level = TileMap(np.zeros((4, 4), int), ["floor"], visible=np.zeros((4, 4), bool))
        esper.create_entity(level)
        entity, other = orc(effect()), orc()
        changes = [
            lambda: level.visible[:3, :3].fill(True),
            lambda: stage.shatter(other),
            lambda: (level.explored.fill(True), stage.reveal(level.explored, (0, 0), 0.4)),
            lambda: esper.remove_component(entity, effect),
            lambda: esper.add_component(entity, effect(seconds=0.1)),
        ]
        for change in changes:
            change()
            step(stage, 1 / 6, rate)
            frames.append(shot(stage))
        return np.array(frames)

    in_one_step = film(6)
    assert_same(film(30), in_one_step)
    assert_same(film(144), in_one_step)


@every_effect
def test_effects_enter_and_leave_without_a_jump(stage, effect):
    entity = orc()
    stage.update(1)
    plain = shot(stage)
    esper.add_component(entity, effect())
    stage.update(0.001)
    assert effect.entrance_seconds == 0 or np.abs(shot(stage) - plain).max() <= 1
    stage.update(1)
    full = shot(stage)
    assert differs(full, plain).sum() > 3
    esper.remove_component(entity, effect)
    stage.update(0)
    assert_same(shot(stage), full)


@pytest.mark.parametrize("effect", [Burning, Aura])
def test_motion_is_as_smooth_after_days(stage, effect):
    def second_from(start):
        stage.clock.seek(start)
        return np.array([(stage.update(1 / 64), shot(stage, (128, 192), zoom=4))[1] for _ in range(24)])

    orc(effect())
    stage.update(1)
    # Both stretches cross the moment at which the GPU's time wraps.
    early, late = second_from(LOOP_SECONDS - 0.125), second_from(3000 * LOOP_SECONDS - 0.125)
    assert_same(late, early)
    assert differs(late[1:], late[:-1]).any(axis=(1, 2)).mean() > 0.8
    stage.clock.seek(LOOP_SECONDS - 1e-4)
    before = shot(stage)
    stage.clock.seek(LOOP_SECONDS + 1e-4)
    assert_same(shot(stage), before, within=1)


def test_the_clock_pauses_changes_speed_and_seeks(stage):
    orc(Burning(), Frozen(seconds=0.5))
    stage.update(0.125)
    early = shot(stage)
    stage.clock.paused = True
    stage.update(5)
    assert_same(shot(stage), early)

    stage.clock.paused, stage.clock.speed = False, 4
    stage.update(0.5)
    late = shot(stage)
    stage.clock.seek(0.125)
    assert_same(shot(stage), early)
    stage.clock.seek(2.125)
    assert_same(shot(stage), late)
    assert differs(early, late).any()


@pytest.mark.parametrize("delta_time", [math.nan, -1, None])
def test_bad_time_is_refused(stage, delta_time):
    with pytest.raises(RampfireError, match="delta_time"):
        stage.update(delta_time)


def test_seeds_come_from_the_stage_and_the_id_or_the_sprite(make_stage):
    def picture(stage_seed, entities_before, **sprite):
        esper.clear_database()
        for _ in range(entities_before):
            esper.create_entity()
        orc(Burning(), **sprite)
        stage = make_stage(seed=stage_seed)
        stage.update(1)
        return shot(stage)

    state = random.getstate(), np.random.get_state()[1].tolist()
    assert differs(picture(0, 0), picture(1, 0)).any()
    assert differs(picture(0, 0), picture(0, 1)).any()
    assert_same(picture(0, 0, seed=7), picture(0, 5, seed=7))
    assert (random.getstate(), np.random.get_state()[1].tolist()) == state


def test_every_process_draws_the_same(window, tmp_path):
    for hash_seed in "12":
        arguments = ["render", "orc", "--effect", "burning", "--burst", "shatter", "--progress", "0.1"]
        python("-m", "rampfire.tools.cli", *arguments, "-o", tmp_path / f"{hash_seed}.png", PYTHONHASHSEED=hash_seed)
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "2.png").read_bytes()
