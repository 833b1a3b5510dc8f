"""What a scene keeps and lets go of: the time of timed effects, files after a `chdir`, names, and ramp rows."""

import copy
import gc
import pickle
import weakref

import esper
import numpy as np
import pytest
from support import Wearing, as_image, blank, differs, noise, orc, random_ramp, shot

from rampfire.components import Burning, Position, Ramp, RampBlend, RampfireError, Sprite, Tile, TileMap, cues, looks
from rampfire.tools.testing import assert_same

LOADS = [copy.deepcopy, *(lambda it, way=way: pickle.loads(pickle.dumps(it, way)) for way in (0, 2, 5))]


def is_burning(stage, entity):
    return "Burning" in {step.effect for step in stage.explain(entity)}


@pytest.mark.parametrize("load", LOADS)
@pytest.mark.parametrize("age", [0.2, 1.5, 5])
def test_a_timed_effect_is_loaded_with_the_time_that_it_had_left(stage, make_stage, load, age):
    stage.update(7)
    orc(0, 2, fire := Burning(seconds=2)), orc(1, 2, fire)
    stage.update(age)
    loaded = load(load(fire))
    assert loaded == fire == Burning(seconds=2) and vars(loaded) == vars(Burning(seconds=2))

    esper.clear_database()
    later, entities = make_stage(), [orc(0, 2, loaded), orc(1, 2, loaded)]
    for seconds, is_left in ((0, age < 2), (max(1.9 - age, 0), age < 2), (0.4, False)):
        later.update(seconds)
        assert [is_burning(later, it) for it in entities] == [is_left] * 2
    loaded.seconds = 2
    later.update(1.9)
    assert is_burning(later, entities[0])


def test_a_timed_effect_that_is_copied_or_added_again_starts_over(stage):
    first = orc(0, 2, fire := Burning(seconds=0.5))
    stage.update(1)
    others = [orc(1, 2, copy.copy(fire)), orc(2, 2, fire)]
    stage.update(0.4)
    assert not is_burning(stage, first) and all(is_burning(stage, it) for it in others)


@pytest.mark.parametrize("has_namesakes", [False, True])
def test_what_was_loaded_by_a_relative_path_outlasts_a_chdir(stage, tmp_path, monkeypatch, has_namesakes):
    for seed, folder in enumerate([tmp_path, tmp_path / "other"]):
        folder.mkdir(exist_ok=True)
        if has_namesakes or not seed:
            as_image(noise(seed=seed)).save(folder / "art.png")
            (folder / "ramp.hex").write_text(f"102030\n{'ff00' if seed else '00ff'}40")
    monkeypatch.chdir(tmp_path)
    overlay = looks.Overlay("art.png", ramp="ramp.hex", offset=(1, 0))
    esper.create_entity(Position(0, 0), sprite := Sprite("art.png"), worn := Wearing((overlay,)))
    stage.update(1)
    before = shot(stage)

    monkeypatch.chdir(tmp_path / "other")
    worn.worn, sprite.seed = (overlay, looks.Tint("red", 0)), 5
    esper.create_entity(Position(0, 1), Sprite("art.png"))
    stage.update(1)
    assert_same(shot(stage)[:16], before[:16])
    assert_same(shot(stage)[16:32, :16], noise(seed=int(has_namesakes)))


def test_a_name_can_be_taken_back_which_frees_its_pixels(stage):
    entity = orc(1, 1)
    stage.update(0)
    plain = shot(stage)
    for name in ("orc", "portrait"):
        stage.images.add(name, as_image(noise()))
    stage.ramps.add("fire", ["blue", "white"])
    stage.prepare(Wearing((looks.Overlay("portrait"),)))
    pictures = [weakref.ref(stage.images.get(name)) for name in ("orc", "portrait")]
    stage.update(0)
    assert differs(shot(stage), plain).any()

    for name in ("orc", "portrait"):
        stage.images.remove(name)
    stage.ramps.remove("fire")
    stage.update(0)
    assert_same(shot(stage), plain)
    gc.collect()
    assert [it() for it in pictures] == [None, None] and stage.ramps.get("fire").table[128, 2] < 128
    for remove in (stage.images.remove, stage.ramps.remove):
        for name in ("orc", "fire", "portrait"):
            with pytest.raises(RampfireError, match="unknown added"):
                remove(name)
    esper.component_for_entity(entity, Sprite).image = "portrait"
    with pytest.raises(RampfireError, match="unknown image 'portrait'"):
        stage.update(0)


def test_the_amount_of_a_blend_takes_no_ramp_row(stage):
    one, other, amounts = random_ramp(1), random_ramp(2), np.linspace(0, 1, 1024)
    stage.images.add("dot", as_image(np.full((1, 1, 3), 77)))
    for place, amount in enumerate(amounts):
        position = Position(*((np.array(divmod(place, 32)[::-1]) + 0.5) / 16 - 0.5))
        esper.create_entity(position, Sprite("dot", ramp=RampBlend(one, other, amount)))
    stage.timeline.play(cues.Missile((0, 3), (9, 3)))
    stage.update(0.05)
    expected = one.table[77] + np.outer(amounts, other.table[77] - one.table[77].astype(float))
    assert_same(shot(stage)[:32, :32], expected.reshape(32, 32, 4), within=0.51)


@pytest.mark.parametrize("how", ["not visible", "clear", "out of sight", "shattered", "a tile that is not on the map"])
def test_what_is_not_drawn_takes_no_ramp_row(stage, how):
    ramps = [Ramp.from_stops([(number % 256, number // 256, 9)]) for number in range(300)]
    palette = [None, *(Tile("solid", ramp) for ramp in ramps if "tile" in how)]
    esper.create_entity(level := TileMap(np.zeros((4, 4), int), palette))
    level.visible[0, 0] = how != "out of sight"
    options = {"visible": how != "not visible", "color": "#fff0" if how == "clear" else "white"}
    sprites = [Sprite("solid", ramp=ramp, scale=4, **options) for ramp in ramps if "tile" not in how]
    entities = [esper.create_entity(Position(0, 0), sprite) for sprite in sprites]
    for entity in entities if how == "shattered" else ():
        stage.shatter(entity, 0)
    stage.update(1)
    assert_same(shot(stage), blank())

    level.tiles[2, 2] = len(palette) - 1
    esper.create_entity(Position(2, 2), Sprite("solid", ramp=ramps[-1], visible="tile" not in how))
    stage.update(1)
    assert shot(stage)[40, 40].tolist() == [43, 1, 9, 255]
