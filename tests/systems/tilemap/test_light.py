"""Colored light, tile variants, fire and gas."""

import esper
import numpy as np
import pytest
from support import as_image, differs, shot

from rampfire.components import Aura, Burning, Gas, GroundFire, Light, Position, RampfireError, Sprite, Tile, TileMap
from rampfire.tools.testing import assert_same, step

SIZE = (15 * 16, 9 * 16)


@pytest.fixture
def level(stage):
    """Gray ground, with a wall down column 7."""
    stage.images.add("gray", as_image(np.full((16, 16, 3), 100)))
    tiles = np.zeros((9, 15), int)
    tiles[:, 7] = 1
    esper.create_entity(
        level := TileMap(tiles, ["gray", Tile("gray", opaque=True), Tile("gray", light="red")], ambient="black")
    )
    return level


def tiles_of(stage, seconds=1):
    """The color at each tile's center."""
    stage.update(seconds)
    return shot(stage, SIZE)[8::16, 8::16, :3]


def lamp(x, y, *arguments, **options):
    return esper.create_entity(Position(x, y), Light(*arguments, **options))


def test_lights_add_by_color_over_the_ambient_and_fall_off_to_nothing(stage, level):
    level.ambient = "#000080"
    lamp(2, 4, "red", 4, intensity=0.8)
    lamp(4, 4, "lime", 2, intensity=0.5)
    y, x = np.indices(level.tiles.shape)
    near = [np.maximum(1 - np.hypot(x + 1 / 32 - at, y + 1 / 32 - 4) / reach, 0) for at, reach in ((2, 4), (4, 2))]
    red, green = (it * it * (2 - it) for it in near)
    assert_same(tiles_of(stage), np.dstack([80 * red, 50 * green, np.full(x.shape, 50)]), within=6)


def test_light_passes_full_with_a_soft_knee(stage, level):
    entity, peaks = lamp(3, 4, "white"), []
    for esper.component_for_entity(entity, Light).intensity in (1, 2, 3, 4):
        peaks.append(tiles_of(stage)[4, 3, 0])
    assert 90 < peaks[0] <= 105 and (np.diff(peaks) > 0).all() and (np.diff(peaks, 2) < 0).all()


def test_a_lamp_shows_more_on_dark_art_than_its_color_alone_would_let_it(stage):
    stage.images.add("dark", as_image(np.full((16, 16, 4), (30, 30, 30, 255))))
    esper.create_entity(TileMap(np.zeros((9, 15), int), ["dark"], ambient="#404040"))
    unlit = tiles_of(stage)[4, 3]
    lamp(3, 4, "red", intensity=0.6)
    red, green, blue = tiles_of(stage)[4, 3] - unlit
    assert red > 1.5 * 0.6 * 30 and green == blue == 0


def test_a_wall_takes_light_and_passes_none_until_it_is_opened_in_place(stage, level):
    lamp(5.4, 4, "white", 8)
    assert tiles_of(stage)[4, 7].min() > 30 and shot(stage, SIZE)[:, 8 * 16 :, :3].max() == 0
    level.tiles[4, 7] = 0
    lit = tiles_of(stage, 0)
    assert lit[4, 10].min() > 10 and lit[8, 8].max() == 0


@pytest.mark.parametrize("effect", [Burning, Aura, Light])
def test_creatures_shine_but_never_from_out_of_sight(stage, level, effect):
    entity = esper.create_entity(Position(3, 4), Sprite("rat"), effect())
    assert tiles_of(stage)[4, 5].max() > 10
    level.visible[4, 3] = False
    assert tiles_of(stage, 0)[:, 5:].max() == 0
    assert {step.outcome for step in stage.explain(entity)} == {"left_out"}


def test_scenery_shines_from_out_of_sight_and_an_unlit_map_says_why_not(stage, level):
    entity = esper.create_entity(Position(3, 4), Sprite("sconce", remembered=True), Light())
    level.visible[4, 3] = False
    assert tiles_of(stage)[4, 5].max() > 10 and stage.explain(entity)[0].outcome == "drawn"
    level.ambient = None
    assert (tiles_of(stage)[:, 5:] == 100).all() and "ambient" in stage.explain(entity)[0].reason


def test_a_creature_stands_out_in_the_dark_and_scenery_does_not(stage, level):
    esper.create_entity(Position(1, 1), Sprite("gray"))
    esper.create_entity(Position(3, 1), Sprite("gray", remembered=True))
    assert tiles_of(stage)[1, [1, 2, 3], 0].tolist() == [80, 0, 0]


def test_only_the_lamp_that_changed_is_worked_out_again_and_leaves_no_trace(stage, make_stage, level):
    lamps = [lamp(x, y, (40 + 9 * x, 90, 20 * y), 2, flicker=0.5) for x in range(15) for y in (1, 7)]
    first = tiles_of(stage)
    field = stage.scene.ground.lighting.field
    before = field.pools_added
    assert differs(tiles_of(stage, 0.3), first).any() and field.pools_added == before
    for esper.component_for_entity(lamps[0], Position).x in (0.3, 1.7, 3.1):
        tiles_of(stage, 0.1)
    assert field.pools_added == before + 6
    level.tiles[0, 14] = 1
    tiles_of(stage, 0.1)
    assert before + 6 < field.pools_added < before + 16

    (fresh := make_stage()).images.add("gray", as_image(np.full((16, 16, 3), 100)))
    fresh.update(stage.clock.now)
    assert_same(shot(stage, SIZE), shot(fresh, SIZE))


def test_the_light_does_not_depend_on_the_camera(stage):
    random = np.random.default_rng(0)
    tiles = random.choice(3, (70, 70), p=(0.85, 0.1, 0.05))
    esper.create_entity(
        TileMap(tiles, ["floor", Tile("wall", opaque=True), Tile("lava", light="red")], ambient="#406080")
    )
    for x, y in random.uniform(-5, 75, (60, 2)).tolist():
        lamp(x, y, tiles=16)
    stage.update(1)
    whole = shot(stage, (70 * 16, 70 * 16))
    for x, y in ((0, 0), (500, 517), (530, 517), (1056, 1056)):
        assert_same(shot(stage, shift=(x, y)), whole[y : y + 64, x : x + 64], within=3)


def test_a_glowing_tile_lights_its_neighbors_but_not_through_a_wall(stage, level):
    level.tiles[4, 6] = 2
    lit = tiles_of(stage)[4, :, 0]
    assert lit[6] > lit[5] > lit[4] > 0 and lit[7] > 0 and lit[8] < 8


def test_variants_come_in_their_shares_and_stay_put(stage, tmp_path):
    from rampfire.components import Sheet

    as_image(np.array([[(255, 0, 0), (0, 255, 0), (0, 0, 255)]])).save(tmp_path / "three.png")
    esper.create_entity(
        TileMap(np.ones((100, 100), int), [None, Tile(Sheet(tmp_path / "three.png", 1), variants=(50, 45, 5))])
    )
    stage.update(0)
    whole = shot(stage, (100, 100), zoom=1 / 16)
    assert whole[..., :3].mean(axis=(0, 1)) / 255 == pytest.approx((0.5, 0.45, 0.05), abs=0.02)
    assert_same(shot(stage, (20, 20), zoom=1 / 16, shift=(640, 320)), whole[20:40, 40:60])


@pytest.mark.parametrize("liquid", ["water", "lava"])
def test_liquids_move_by_themselves(stage, liquid):
    esper.create_entity(TileMap(np.zeros((4, 4), int), [liquid]))
    stage.update(0)
    before = shot(stage)
    stage.update(0.5)
    assert differs(shot(stage), before).mean() > 0.2


@pytest.mark.parametrize("kind", [GroundFire, Gas])
def test_cover_eases_moves_keeps_to_sight_and_leaves_no_trace(stage, level, kind):
    level.ambient = "#404040"
    stage.update(1)
    plain = shot(stage, SIZE)
    entity = esper.create_entity(cover := kind(np.zeros(level.tiles.shape)))
    stage.update(1)
    cover.density[3:6, 2:5], cover.density[0, 0] = 1, np.nan
    stage.update(0)
    assert_same(shot(stage, SIZE), plain)
    step(stage, 0.5)
    covered = shot(stage, SIZE)
    assert (np.abs(covered - plain).max(-1) > 30)[48:96, 32:80].mean() > 0.3 and not differs(covered, plain)[
        :, 144:
    ].any()
    stage.update(0.2)
    assert differs(shot(stage, SIZE), covered).any()

    level.visible[3:6, 2:5] = False
    stage.update(1)
    unseen = shot(stage, SIZE)
    esper.delete_entity(entity)
    stage.update(0.3)
    assert_same(shot(stage, SIZE), unseen)
    level.visible[:] = True
    stage.update(1)
    assert_same(shot(stage, SIZE), plain)


def test_fire_is_under_a_body_and_gas_over_it(stage, level):
    level.ambient = None
    esper.create_entity(Position(3, 4), Sprite("gray"))
    for kind, is_over in ((GroundFire, False), (Gas, True)):
        esper.create_entity(kind(np.ones(level.tiles.shape, bool)))
        stage.update(1)
        assert (shot(stage, SIZE)[64:80, 48:64, :3] != 100).any() == is_over
    esper.create_entity(Gas(np.ones((2, 2))))
    with pytest.raises(RampfireError, match=r"density has shape \(2, 2\)"):
        stage.update(0)


def test_a_fire_with_an_unknown_ramp_takes_no_rows_while_it_waits_to_be_mended(stage, level):
    esper.create_entity(fire := GroundFire(np.ones(level.tiles.shape), ramp="fier"))
    for _ in range(3):
        with pytest.raises(RampfireError, match="unknown ramp 'fier'"):
            stage.update(0)
    fire.ramp = "fire"
    stage.update(0)
    assert len(stage.scene.plan.covers) == 1


@pytest.mark.parametrize("kind", [GroundFire, Gas])
def test_fire_and_gas_need_a_ramp(kind):
    with pytest.raises(RampfireError, match=f"{kind.__name__}.ramp must be a ramp"):
        kind(np.ones((2, 2)), ramp=None)
