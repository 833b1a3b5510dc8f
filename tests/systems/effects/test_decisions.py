"""EntityEffectSystem alone, with no GL."""

import gc
from dataclasses import dataclass

import esper
import pytest
from support import Hexed, Wearing, every_effect, python

from rampfire.components import Aura, Burning, Effect, Frozen, Position, Ramp, RampfireError, Sprite, looks
from rampfire.systems.effects import EntityEffectSystem


@pytest.fixture
def effects():
    return EntityEffectSystem()


def orc(*components):
    return esper.create_entity(Position(0, 0), Sprite("orc"), *components)


def names(effects, entity):
    return {step.effect for step in effects.explain(entity)}


@pytest.mark.parametrize(
    ("effect", "routes"),
    [
        (Frozen, {("in_place", True)}),
        (Burning, {("over", False)}),
        (Aura, {("behind", True), ("over", False)}),
        (Hexed, {("in_place", True), ("behind", True)}),
    ],
)
def test_routes(effects, effect, routes):
    entity = orc(effect())
    effects.process(0.1)
    steps = effects.explain(entity)
    assert {(step.route, step.uses_sprite) for step in steps} == routes
    assert all(step.effect == effect.__name__ and type(step.look).__name__ in step.reason for step in steps)


def test_the_route_comes_from_the_look_and_not_the_name(effects):
    impostor = type("Burning", (Effect,), {"describe": lambda self: [looks.Tint("red")]})
    entity = orc(impostor(), Wearing((looks.Overlay("flame", behind=True),)))
    effects.process(0.1)
    assert {step.effect: step.route for step in effects.explain(entity)} == {"Burning": "in_place", "Wearing": "behind"}


def test_frost_adds_nothing_to_draw(effects):
    orc(Frozen())
    effects.process(1)
    assert effects.plan.items.live.sum() == 1


def test_in_place_looks_go_by_stage_then_priority_then_name(effects):
    def kind(name, look, priority=0):
        return type(name, (Effect,), {"describe": lambda self: [look], "priority": priority})()

    tint = looks.Tint("red")
    entity = orc(kind("A", tint, 1), kind("C", tint), kind("Z", looks.Recolor("ice"), 9), kind("B", tint))
    effects.process(0)
    assert [step.effect for step in effects.explain(entity)] == ["Z", "B", "C", "A"]


def test_explain_says_why_nothing_is_drawn(effects):
    entity = esper.create_entity(Sprite("orc"), Frozen())
    effects.process(0)
    assert "needs a Position" in effects.explain(entity)[0].reason
    assert effects.explain(999) == []


def test_it_runs_as_a_processor(effects):
    esper.add_processor(effects)
    entity = orc(Burning())
    esper.process(0.1)
    assert names(effects, entity) == {"Burning"}


def test_deciding_imports_no_gl():
    script = """
import sys, esper
from rampfire.components import *
from rampfire.systems.effects import EntityEffectSystem
effects = EntityEffectSystem()
esper.create_entity(Position(0, 0), Sprite("orc"), Aura())
effects.process(0.1)
print(effects.explain(1)[0].route, "arcade" in sys.modules, "pyglet" in sys.modules)
"""
    assert python("-c", script).stdout.split() == ["behind", "False", "False"]


@every_effect
def test_an_effect_is_gone_within_its_exit(effects, effect):
    entity = orc(effect())
    effects.process(1)
    esper.remove_component(entity, effect)
    effects.process(0.05)
    assert names(effects, entity) == {effect.__name__}
    effects.process(0.25)
    assert names(effects, entity) == set()


def test_a_timed_effect_ends_but_its_component_stays_the_hosts(effects):
    entity = orc(fire := Burning(seconds=2))
    effects.process(1.9)
    assert names(effects, entity) == {"Burning"}
    effects.process(0.4)
    assert names(effects, entity) == set()
    assert esper.has_component(entity, Burning)

    fire.strength = 0.5
    effects.process(0.1)
    assert names(effects, entity) == set()
    fire.seconds = 2
    effects.process(1.9)
    assert names(effects, entity) == {"Burning"}
    esper.add_component(entity, Burning(strength=0.5, seconds=2))
    effects.process(1.9)
    assert names(effects, entity) == {"Burning"}
    effects.process(0.4)
    assert names(effects, entity) == set()


def test_subclasses_and_aliases_are_noticed_even_when_defined_late(effects):
    entity = orc()
    effects.process(0)

    @dataclass(slots=True)
    class Hellfire(Burning):
        ramp: str = "hellfire"

    esper.add_component(entity, Hellfire())
    esper.add_component(entity, Aura(), type_alias=Effect)
    effects.process(0)
    assert names(effects, entity) == {"Hellfire", "Aura"}


def test_a_class_in_place_of_an_instance_is_caught(effects):
    orc(Burning)
    with pytest.raises(RampfireError, match=r"Burning\(\)"):
        effects.process(0)


def test_an_unchanged_world_costs_no_work(effects):
    asked = []

    class Counting(Effect):
        def describe(self):
            asked.append(self)
            return [looks.Tint("red")]

    entities = [orc(Counting()) for _ in range(50)]
    effects.process(1)
    asked.clear()
    versions = effects.plan.items.version, effects.plan.bodies.version
    effects.process(1)
    assert (effects.plan.items.version, effects.plan.bodies.version) == versions

    esper.component_for_entity(entities[0], Position).x = 3
    esper.add_component(entities[1], Burning())
    effects.process(1)
    assert len(asked) == 1


def test_another_worlds_entities_are_left_alone(effects, world):
    entity = orc(Burning())
    effects.process(0.1)
    esper.switch_world("elsewhere")
    assert orc(Frozen()) == entity
    effects.process(0.1)
    assert esper.current_world == "elsewhere"
    assert names(effects, entity) == {"Burning"}
    esper.switch_world(world)
    esper.delete_world("elsewhere")


def test_one_bad_entity_holds_up_no_other_and_can_be_mended(effects):
    bad, good = esper.create_entity(Position(), sprite := Sprite("orcc"), Frozen()), orc(Burning())
    for _ in range(2):
        with pytest.raises(RampfireError, match="unknown image 'orcc'; did you mean 'orc'"):
            effects.process(0.1)
    assert names(effects, good) == {"Burning"}
    sprite.image = "orc"
    effects.process(0.1)
    assert names(effects, bad) == {"Frozen"}


def test_an_unknown_ramp_suggests_the_nearest(effects):
    with pytest.raises(RampfireError, match="did you mean 'hellfire'"):
        effects.scene.preload([Frozen, Burning(ramp="helfire")])


def test_the_257th_ramp_is_refused_and_rows_are_reclaimed(effects):
    def wearing(number):
        return esper.create_entity(Position(), Sprite("orc", ramp=Ramp.from_stops([(number % 256, number // 256, 0)])))

    entities = [wearing(number) for number in range(256)]
    effects.process(0)
    wearing(0)
    extra = wearing(256)
    with pytest.raises(RampfireError, match="257 ramps are in use at once"):
        effects.process(0)

    esper.delete_entity(extra)
    for number, entity in enumerate(entities[1:], 300):
        wearing(number)
        esper.delete_entity(entity)
    effects.process(0)
    assert len(effects.plan.ramp_rows(effects.plan.drawn_ramps())) == 256


def test_a_dropped_system_stops_listening():
    gc.collect()
    before = len(Position.readers)
    effects = EntityEffectSystem()
    assert len(Position.readers) == before + 1
    del effects
    gc.collect()
    assert len(Position.readers) == before


def test_a_hosts_component_can_be_bound_to_an_effect(effects):
    class Sick:
        pass

    entity = orc(Sick())
    effects.process(0.1)
    effects.scene.bind(Sick, hexed := Hexed())
    effects.process(0.1)
    hexed.strength = 0.5
    effects.scene.bind(Sick, Aura())
    effects.process(0.1)
    assert effects.explain(entity)[-1].look.amount == 0.25
    assert names(effects, entity) == {"Hexed", "Aura"}
    esper.remove_component(entity, Sick)
    effects.process(0.3)
    assert names(effects, entity) == set()
