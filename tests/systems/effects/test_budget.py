"""Which effects show in full, and which step back."""

import itertools
import math
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from support import EFFECTS, Hexed, differs, orc, shot

from rampfire.components import Aura, Burning, Effect, Frozen, RampfireError, looks
from rampfire.tools.testing import assert_same, step


def status(name, importance, color, clutter=0.5):
    """In full it is a large dot, and quietly a small one, in a place of its own."""

    def dot(size):
        return lambda self: [looks.Overlay("solid", color=color, size=(size, size), offset=(importance - 2, 1.2))]

    body = {"describe": dot(0.8), "describe_quietly": dot(0.2), "importance": importance, "clutter": clutter}
    return dataclass(type(name, (Effect,), body))


Low, Middle, High = status("Low", 1, "red"), status("Middle", 2, "lime"), status("High", 3, "blue")


def sizes(stage):
    pixels = shot(stage, (96, 96))[50:, :, :3]
    counts = [(pixels == color).all(axis=-1).sum() for color in np.eye(3) * 255]
    return ["none" if not it else "quiet" if it < 30 else "full" for it in counts]


@pytest.mark.parametrize("order", list(itertools.permutations([Low, Middle, High])))
def test_the_least_important_steps_back_whatever_the_order(stage, order):
    entity = orc(2)
    for kind in order:
        esper.add_component(entity, kind())
        stage.update(0.1)
    stage.update(1)
    assert sizes(stage) == ["quiet", "full", "full"]
    esper.remove_component(entity, Middle)
    stage.update(0.3)
    assert sizes(stage) == ["full", "none", "full"]


def test_explain_tells_the_rule(effects):
    entity = orc(2, 2, Low(), Middle(), High(), Hexed())
    effects.process(1)
    steps = effects.explain(entity)
    assert [(it.effect, it.look.size[0]) for it in steps if it.outcome == "left_out"] == [("Low", 0.8)]
    quiet, loud = (it.reason for it in steps if it.effect == "Low")
    assert "quiet form" in quiet and "budget has gone to High, Middle" in loud


def test_a_host_can_ask_for_everything_in_full(make_stage):
    stage = make_stage(budget=math.inf)
    orc(2, 2, Low(), Middle(), High())
    stage.update(1)
    assert sizes(stage) == ["full"] * 3
    stage.effects.budget = 0.5
    stage.update(0)
    assert sizes(stage) == ["quiet", "quiet", "full"]
    with pytest.raises(RampfireError, match="budget"):
        stage.effects.budget = -1


def test_forms_fade_into_each_other_at_the_right_time_at_any_rate(make_stage):
    def film(rate):
        esper.clear_database()
        stage, entity = make_stage(), orc(2, 2, Low(), Middle())
        step(stage, 0.5, rate)
        esper.add_component(entity, High(seconds=0.71))
        return np.array([(step(stage, 1 / 6, rate), shot(stage, (96, 96)))[1] for _ in range(7)])

    frames = film(6)
    assert_same(frames, film(144))
    corner = frames[:, 54, 20, 0]
    assert corner[1:4].tolist() == [20] * 3 and corner[6] == 255 and 20 < corner[0] < 255 and 20 < corner[4] < 255


def test_one_that_steps_back_keeps_its_hold_its_light_and_its_icon(effects):
    worn = [looks.Hold(), looks.Light(), looks.Icon("heart"), looks.Tint("red")]
    loud, plain = (
        type("Mine", (Effect,), {"describe": lambda self, it=it: it, "clutter": 2}) for it in (worn, worn[3:])
    )
    entities = orc(0, 0, loud()), orc(1, 1, plain())
    effects.process(1)
    kept = [
        {type(it.look).__name__ for it in effects.explain(entity) if "quiet form" in it.reason} for entity in entities
    ]
    assert kept == [{"Hold", "Light", "Icon"}, {"Icon"}]


def test_any_two_built_in_statuses_show_in_full_and_so_do_the_first_three():
    assert max(it.clutter for it in EFFECTS) <= 0.5
    assert Burning.clutter + Frozen.clutter + Aura.clutter <= 1
    ranks = [it.importance for it in EFFECTS if it.clutter]
    assert len(set(ranks)) == len(ranks) >= 30


@pytest.mark.parametrize("kind", [it for it in EFFECTS if it.clutter], ids=lambda it: it.__name__)
def test_every_status_still_shows_when_it_has_stepped_back(make_stage, kind):
    stage, entity = make_stage(budget=0), orc(1.5, 1.5)
    stage.update(1)
    plain = shot(stage)
    esper.add_component(entity, kind())
    stage.update(1)
    assert differs(shot(stage), plain).sum() >= 12
