"""Laws 2 and 3: effects combine, and the next update notices every change."""

import itertools
import random

import esper
import numpy as np
import pytest
from support import EFFECTS, Hexed, Wearing, as_image, blank, differs, every_effect, noise, shot

from rampfire.components import (
    Aura,
    Burning,
    Frozen,
    Position,
    RampfireError,
    Recolored,
    Shadow,
    Sprite,
    TileMap,
    looks,
)
from rampfire.tools.testing import assert_same


def orc(*effects, at=(1, 1)):
    return esper.create_entity(Position(*at), Sprite("orc", seed=1), *effects)


@pytest.mark.slow
def test_the_order_of_adding_does_not_matter_and_none_cancels_another(stage):
    def picture(effects):
        esper.clear_database()
        entity = orc()
        stage.clock.seek(0)
        for effect in effects:
            esper.add_component(entity, effect())
            stage.update(0)
        stage.update(1)
        return shot(stage, (96, 112), zoom=2)

    alone = {effect: picture([effect]) for effect in EFFECTS}
    for pair in itertools.combinations(EFFECTS, 2):
        both = picture(pair)
        assert_same(picture(pair[::-1]), both)
        # Another decal may well cover a shadow, and a later ramp an earlier one.
        assert {Shadow, Recolored} & set(pair) or all(differs(alone[effect], both).any() for effect in pair), pair


@every_effect
def test_an_effect_reaches_no_twin_and_leaves_no_trace(stage, effect):
    entity = orc()
    orc(at=(7, 1))
    stage.update(1)
    plain = shot(stage, (144, 64))
    esper.add_component(entity, effect())
    stage.update(1)
    assert_same(shot(stage, (144, 64))[:, 96:], plain[:, 96:])
    esper.remove_component(entity, effect)
    stage.update(0.3)
    assert_same(shot(stage, (144, 64)), plain)


@pytest.mark.parametrize(
    "delete",
    [esper.delete_entity, lambda it: esper.delete_entity(it, immediate=True), lambda _: esper.clear_database()],
)
def test_a_deleted_entity_is_gone_at_once(stage, delete):
    entity = orc(Burning(), Aura())
    stage.update(1)
    delete(entity)
    stage.update(0)
    assert_same(shot(stage), blank())


@pytest.mark.parametrize("kept", [0, 1, 2])
def test_a_reused_id_inherits_nothing_even_with_the_same_components(stage, kept):
    components = [Sprite("orc"), Position(1, 1)]
    entity = esper.create_entity(*components)
    stage.update(0)
    plain = shot(stage)
    esper.add_component(entity, Frozen())
    stage.shatter(entity, seconds=0)
    stage.update(1)
    esper.clear_database()
    assert esper.create_entity(*components[:kept], *[Sprite("orc"), Position(1, 1)][kept:]) == entity
    stage.update(0)
    assert_same(shot(stage), plain)


def test_a_broken_effect_harms_nothing_else_and_goes_with_its_component(stage):
    entity, calls = orc(Frozen()), []
    stage.update(1)
    frozen = shot(stage)
    stage.summon(orc(at=(9, 9)), seconds=0.1, on_done=lambda: calls.append(1))
    esper.add_component(entity, Burning(ramp="fier", seconds=0.1))
    with pytest.raises(RampfireError, match="did you mean 'fire'"):
        stage.update(0.2)
    assert calls
    assert_same(shot(stage), frozen)
    esper.remove_component(entity, Burning)
    stage.update(0)


def test_a_component_replaced_by_its_equal_is_still_followed(stage):
    entity = orc()
    stage.update(0)
    esper.add_component(entity, position := Position(1, 1))
    stage.update(0)
    position.x = 99
    stage.update(0)
    assert_same(shot(stage), blank())


def test_a_shared_component_changes_all_its_entities(stage):
    frost = Frozen(strength=0)
    orc(frost, at=(0, 0))
    orc(frost, at=(2, 0))
    stage.update(1)
    plain = shot(stage)
    frost.strength = 1
    stage.update(0)
    frame = shot(stage)
    assert differs(frame, plain).any()
    assert_same(frame[:, :32], frame[:, 32:])


@pytest.mark.parametrize("seed", range(6))
def test_after_any_changes_the_picture_is_what_a_new_stage_draws(make_stage, seed):
    rng, stage = random.Random(seed), make_stage()
    kinds = [Burning, Frozen, Aura, Hexed]

    def create():
        position = Position(rng.uniform(0, 3), rng.randrange(4))
        esper.create_entity(position, Sprite(rng.choice(["orc", "rat"])), rng.choice(kinds)())

    def write(kind, name, value):
        return lambda entity: setattr(esper.try_component(entity, kind) or Position(), name, value())

    def repaint(_):
        for _, level in esper.get_component(TileMap):
            grid = rng.choice([level.tiles, level.visible, level.explored])
            grid[rng.randrange(4), rng.randrange(4)] = rng.randrange(2)

    def start_over(_):
        esper.clear_database()
        esper.create_entity(TileMap(np.zeros((4, 4), int), ["floor", "wall"]))

    changes = [
        *[lambda _: create(), repaint] * 3,
        lambda entity: esper.add_component(entity, rng.choice(kinds)(strength=rng.random())),
        lambda entity: esper.add_component(entity, Position(rng.randrange(4), 2)),
        lambda entity: esper.add_component(entity, Sprite("wolf", remembered=True)),
        lambda entity: esper.try_remove_component(entity, rng.choice([*kinds, Position, Sprite])),
        lambda entity: esper.delete_entity(entity, immediate=rng.random() < 0.5),
        lambda _: esper.clear_dead_entities(),
        lambda entity: rng.random() < 0.2 and start_over(entity),
        write(Position, "y", lambda: rng.uniform(0, 3)),
        write(Sprite, "image", lambda: rng.choice(["bat", "slime"])),
        write(Sprite, "angle", lambda: rng.uniform(0, 360)),
        write(Sprite, "color", lambda: rng.choice(["red", "#ffffff80"])),
        write(Sprite, "layer", lambda: rng.randrange(3)),
        write(Sprite, "scale", lambda: rng.choice([1, 2])),
        write(Burning, "ramp", lambda: rng.choice(["fire", "hellfire"])),
        write(Frozen, "strength", rng.random),
    ]
    start_over(None)
    for _ in range(12):
        for _ in range(12):
            create() if rng.random() < 0.2 else None
            living = [entity for entity, _ in esper.get_component(Sprite) if esper.entity_exists(entity)]
            if living:
                rng.choice(changes)(rng.choice(living))
            if rng.random() < 0.5:
                stage.update(rng.uniform(0, 0.2))
                shot(stage)
        stage.update(0.3)
        fresh = make_stage()
        fresh.update(stage.clock.now)
        assert_same(shot(stage), shot(fresh))
        fresh.close()


@pytest.mark.parametrize("fault", ["an image's own ramp", "no memory for a drawing"])
def test_a_look_that_cannot_be_drawn_holds_up_nothing_and_is_named_until_mended(stage, monkeypatch, fault):
    if fault == "no memory for a drawing":
        monkeypatch.setattr("rampfire.systems.effects.fitting.draw", lambda *_: np.zeros(1 << 60, np.uint8))
        look = looks.Overlay("heart")
    else:
        stage.images.add("badge", as_image(noise()), ramp="fyre")
        look = looks.Overlay("badge")
    bad = [esper.create_entity(Position(x, 0), Sprite("orc"), Wearing((look,)), Frozen(seconds=0.5)) for x in range(3)]
    esper.create_entity(Position(1, 2), Sprite("orc"))
    for _ in range(3):
        with pytest.raises((RampfireError, MemoryError)) as failure:
            stage.update(0.4)
        assert failure.value.__notes__ == [f"while showing entity {bad[0]}"]
        assert differs(shot(stage), blank())[32:48].any()
    if fault == "an image's own ramp":
        assert_same(shot(stage)[:16, 16:32], shot(stage)[32:48, 16:32])

    monkeypatch.undo()
    stage.ramps.add("fyre", ["black", "red"])
    stage.update(1)
    mended = shot(stage)
    for entity in bad:
        esper.remove_component(entity, Frozen)
        esper.add_component(entity, Sprite("orc"))
    stage.update(1)
    assert_same(mended, shot(stage))
