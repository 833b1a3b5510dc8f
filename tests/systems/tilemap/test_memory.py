"""Law 6 for the map: out of sight, it shows what was last seen there."""

import esper
import numpy as np
import pytest
from support import ROOT, differs, luma, orc, shot

from rampfire.components import Position, RampfireError, Sprite, Tile, TileLayer, TileMap, cues
from rampfire.tools.testing import assert_same

SIZE = (128, 64)
PALETTE = ["floor", Tile("lava", frame=0, light="red", edges="organic"), Tile("wall", opaque=True, raised=True)]


def new_level(shape=(4, 8)):
    layers = [TileLayer(np.zeros(shape, int), [None, "carpet"], above=it) for it in (False, True)]
    level = TileMap(np.zeros(shape, int), PALETTE, layers=layers, ambient="#a0a0c0")
    level.explored[:] = True
    return level


def look_away(stage, level):
    level.visible[:, 4:] = False
    stage.update(1)


@pytest.fixture
def room(stage):
    """A map and a chest that have been seen, and whose right half is now out of sight."""
    esper.create_entity(level := new_level())
    chest = esper.create_entity(Position(6, 1), Sprite("chest", remembered=True, flip_x=True, anchor="feet"))
    stage.update(1)
    look_away(stage, level)
    return level, chest


CHANGES = {
    "a tile": lambda level, chest: level.tiles.__setitem__((1, 4), 1),
    "a wall": lambda level, chest: level.tiles.__setitem__((2, 4), 2),
    "a layer": lambda level, chest: level.layers[0].tiles.__setitem__((2, 5), 1),
    "a roof": lambda level, chest: level.layers[1].tiles.__setitem__((2, 5), 1),
    "a new array": lambda level, chest: setattr(level, "tiles", (np.indices((4, 8))[1] > 5) * 2),
    "scenery deleted": lambda level, chest: esper.delete_entity(chest),
    "scenery deleted at once": lambda level, chest: esper.delete_entity(chest, immediate=True),
    "scenery opened": lambda level, chest: setattr(esper.component_for_entity(chest, Sprite), "frame", 1),
    "scenery tinted": lambda level, chest: setattr(esper.component_for_entity(chest, Sprite), "color", "red"),
    "scenery moved": lambda level, chest: setattr(esper.component_for_entity(chest, Position), "y", 2),
    "scenery added": lambda level, chest: esper.create_entity(Position(5, 3), Sprite("pillar", remembered=True)),
}
every_change = pytest.mark.parametrize("change", CHANGES)


def as_it_is(make_stage):
    """What a stage that has no memory shows."""
    fresh = make_stage()
    fresh.update(1)
    return shot(fresh, SIZE)


@every_change
@pytest.mark.parametrize("way", ["looks", "is told", "is told of some tiles"])
def test_a_change_shows_only_once_the_player_learns_of_it(stage, make_stage, room, change, way):
    level, before = room[0], shot(stage, SIZE)
    CHANGES[change](*room)
    stage.update(1)
    assert_same(shot(stage, SIZE), before)
    if way == "looks":
        level.visible[:] = True
        stage.update(0)
        look_away(stage, level)
    else:
        stage.memory.learn(None if way == "is told" else ~level.visible)
        stage.update(0)
    assert differs(shot(stage, SIZE), before).any()
    assert_same(shot(stage, SIZE), as_it_is(make_stage))


@every_change
def test_a_change_in_the_very_update_that_hides_it_is_not_seen(stage, room, change):
    level, before = room[0], shot(stage, SIZE)
    level.visible[:] = True
    stage.update(1)
    CHANGES[change](*room)
    look_away(stage, level)
    assert_same(shot(stage, SIZE), before)


def test_scenery_that_shatters_out_of_sight_stays(stage, room):
    before = shot(stage, SIZE)
    stage.timeline.play(cues.Shatter(room[1]))
    esper.delete_entity(room[1])
    for _ in range(3):
        stage.update(0.2)
        assert_same(shot(stage, SIZE), before)


def test_one_tile_can_be_told_of_and_ground_is_learned_as_it_is_when_it_is_explored(stage, room):
    level, before = room[0], shot(stage, SIZE)
    level.layers[0].tiles[:, 7] = 1
    stage.memory.learn((7, 2))
    stage.update(0)
    assert {*map(tuple, np.argwhere(differs(shot(stage, SIZE), before)) // 16)} == {(2, 7)}
    for level.explored[0, 7] in (False, True):
        stage.update(1)
    assert differs(shot(stage, SIZE), before)[8, 120]


def test_a_huge_field_of_view_is_remembered_as_it_goes(stage):
    esper.create_entity(level := new_level((300, 300)))
    stage.update(0)
    level.tiles[1, 6] = 1
    look_away(stage, level)
    seen = shot(stage, SIZE)
    level.tiles[1, 6] = 0
    stage.update(0)
    assert_same(shot(stage, SIZE), seen)
    assert seen[24, 104, 0] > 1.5 * seen[24, 104, 2]


def test_a_level_is_remembered_when_the_player_comes_back(stage, room):
    level = room[0]
    esper.clear_database()
    esper.create_entity(level)
    stage.update(1)
    before = shot(stage, SIZE)
    esper.clear_database()
    stage.update(0)
    level.tiles[1, 6] = 1
    esper.create_entity(level)
    stage.update(1)
    assert_same(shot(stage, SIZE), before)


def change_all(room):
    for name in ("a tile", "a layer", "scenery opened", "scenery added"):
        CHANGES[name](*room)


@pytest.mark.parametrize("sample", [None, "memory-1.npz"])
def test_memory_is_saved_and_restored(stage, make_stage, room, sample):
    before = shot(stage, SIZE)
    change_all(room)
    stage.update(1)
    loaded = make_stage()
    loaded.memory.restore((ROOT / "tests" / "formats" / sample).read_bytes() if sample else stage.memory.save())
    loaded.update(1)
    assert_same(shot(loaded, SIZE), before, within=1)
    room[0].visible[:] = True
    loaded.update(1)
    assert_same(shot(loaded, SIZE), as_it_is(make_stage))


def test_scenery_is_remembered_on_a_return_if_the_memory_is_restored(stage, room):
    (level, _), before = room, shot(stage, SIZE)
    change_all(room)
    stage.update(1)
    saved, things = stage.memory.save(), [esper.components_for_entity(it) for it, _ in esper.get_component(Sprite)]
    esper.clear_database()
    esper.create_entity(new_level((5, 5)))
    stage.update(1)
    esper.clear_database()
    for components in ([level], *things):
        esper.create_entity(*components)
    stage.memory.restore(saved)
    stage.update(1)
    assert_same(shot(stage, SIZE), before, within=1)


def test_a_memory_that_unpacks_to_too_much_is_refused(stage, room, monkeypatch):
    monkeypatch.setattr("rampfire.systems.scene.archives.MAX_BYTES", 100)
    with pytest.raises(RampfireError, match="unpacks to over"):
        stage.memory.restore(stage.memory.save())


def test_a_bad_memory_is_refused(stage, room):
    change_all(room)
    stage.update(0)
    saved, random = stage.memory.save(), np.random.default_rng(0)
    for bad in (b"", saved[:200], "text"):
        with pytest.raises(RampfireError, match="not a memory"):
            stage.memory.restore(bad)
    refused = 0
    for place in random.integers(0, len(saved), 150).tolist():
        try:
            stage.memory.restore(saved[:place] + bytes([saved[place] ^ 0x55]) + saved[place + 1 :])
            stage.update(0)
        except RampfireError:
            refused += 1
    assert refused > 50
    room[0].layers = ()
    stage.memory.restore(saved)
    with pytest.raises(RampfireError, match="other layers"):
        stage.update(0)


def test_a_minimap_shows_what_the_player_knows(stage, arcade, room):
    from rampfire.systems.widgets import Minimap

    level, player = room[0], orc(1, 1)
    orc(2, 3), orc(6, 3)
    level.tiles[:, 0], level.explored[:, 7] = 2, False
    minimap = Minimap(arcade.LBWH(0, 0, 32, 16), stage, player, background="black")
    stage.update(1)
    tiles = shot(minimap, (32, 16))[::4, ::4]
    assert tiles[1, 1, :3].tolist() == [255, 255, 255] and tiles[3, 2, :3].tolist() == [255, 88, 72]
    wall, seen, remembered, unseen = luma(tiles[0, [0, 2, 5, 7]])
    assert wall > 1.5 * seen > 2 * remembered > 60 and unseen == 0 and (tiles[3, 6] == tiles[0, 5]).all()
    level.tiles[0, 5] = 1
    stage.update(1)
    assert_same(shot(minimap, (32, 16))[::4, ::4], tiles)


def test_a_minimap_takes_the_players_comfort(stage, arcade):
    from rampfire.systems.widgets import Minimap

    assert Minimap(arcade.LBWH(0, 0, 32, 16), stage, comfort=stage.comfort).comfort is stage.comfort


def test_remembered_scenery_keeps_its_tile_on_a_stage_with_larger_tiles(stage, make_stage, room):
    chest = esper.components_for_entity(room[1])
    esper.delete_entity(room[1], immediate=True)
    stage.update(1)
    loaded = make_stage(tile_size=32)
    loaded.memory.restore(stage.memory.save())
    loaded.update(1)
    restored = shot(loaded, (256, 128))
    esper.create_entity(*chest)
    (fresh := make_stage(tile_size=32)).update(1)
    assert_same(restored, shot(fresh, (256, 128)), within=1)


@pytest.mark.parametrize("where", [(np.nan, 1), (np.inf, 0), ("a", "b"), (None, 1), "ab", (1, 2, 3), [["a"]]])
def test_a_bad_tile_to_learn_is_refused_on_that_line(stage, where):
    with pytest.raises(RampfireError, match="tile to learn"):
        stage.memory.learn(where)
